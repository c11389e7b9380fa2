#pragma once

#include <string>

#include "runner/results/results.h"
#include "runner/support/files.h"

namespace runner {

// results.json while a run is in progress: valid JSON after every test, and marked incomplete.
class Journal {
 public:
  Journal(std::string path, const Results& so_far);

  // Throws InvalidRun if the disk is full. The file stays valid.
  void append(const TestResult& test);

 private:
  std::string path_;
  Descriptor file_;
  std::size_t closing_at_;
  bool has_tests_;
};

}  // namespace runner
