#pragma once

#include <string>

#include "runner/execution/process.h"
#include "runner/results/results.h"

namespace runner {

// A live line on a terminal, and plain lines in a log. Not thread-safe.
class Progress {
 public:
  Progress(const Results& so_far, bool verbose);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void finished(const TestResult& test);

  void found_broken_call(const TestResult& result) const;

  // Call it often.
  void tick(const Strings& running);

 private:
  std::string position() const;

  std::size_t total_;
  Tally tally_;
  bool verbose_;
  bool live_;
  Stopwatch since_start_;
  Stopwatch since_line_;
};

}  // namespace runner
