#include "runner/results/journal.h"

#include <fcntl.h>

#include <utility>

#include "runner/results/json.h"

namespace runner {

Journal::Journal(std::string path, const Results& so_far)
    : path_(std::move(path)), has_tests_(!so_far.tests.empty()) {
  const std::string text = to_json(so_far, /*with_verdicts=*/false);
  replace_file(path_, text);
  file_ = open_file(path_, O_WRONLY);
  closing_at_ = text.size() - kResultsClosing.size();
}

void Journal::append(const TestResult& test) {
  const std::string line = (has_tests_ ? ",\n" : "\n") + to_json(test);
  // Spaces claim the room first. If the disk is full, they leave the JSON as it was.
  write_at(file_, closing_at_ + kResultsClosing.size(), std::string(line.size(), ' '), path_);
  write_at(file_, closing_at_, line + std::string(kResultsClosing), path_);
  closing_at_ += line.size();
  has_tests_ = true;
}

}  // namespace runner
