#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "common/program/outcome.h"

namespace hipcts {

// Collects the outcome of comparing many values, and reports it as one failure:
//   __popcll: 3 of 65536 results differ
//     [17] input 0x0000000100000000: got 0, want 1
// An expectation's `values` and `off_by` read these lines, so each says "got X" and "want Y".
class Differences {
 public:
  Differences(std::string_view subject, std::source_location where, std::size_t value_size = 8)
      : subject_(subject), where_(where), value_size_(value_size) {}

  // `describe` gives the text after the index.
  template <typename Describe>
  void add(std::uint64_t index, const Describe& describe) {
    if (count_one()) keep("[" + std::to_string(index) + "] " + describe());
  }

  // For `count` wrong results without an index, of which `lines` describe the first.
  void add_all(std::uint64_t count, const std::vector<std::string>& lines);

  // Counts `total` values as checked, and says whether none differed. Checking nothing is an error.
  bool report(std::uint64_t total) const;

 private:
  static constexpr std::uint64_t kMostShown = 8;
  // Says whether this one is to be described.
  bool count_one();
  void keep(const std::string& line);

  std::string subject_;
  std::source_location where_;
  std::size_t value_size_;
  WrongValues wrong_;
  std::uint64_t described_ = 0;
  std::uint64_t poisoned_ = 0;
  std::string shown_;
};

}  // namespace hipcts
