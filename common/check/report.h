#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>

namespace hipcts {

// Fails the test and goes on.
void fail(std::string_view message, std::source_location where = std::source_location::current());

// "module/load.cpp:12"
std::string short_location(std::source_location where);

// Collects the outcome of comparing many values, and reports it as one failure:
//   __popcll: 3 of 65536 results differ
//     [17] input 0x0000000100000000: got 0, want 1
class Differences {
 public:
  Differences(std::string_view subject, std::source_location where)
      : subject_(subject), where_(where) {}

  // `describe` gives the text after the index, and is called for the first few only.
  template <typename Describe>
  void add(std::uint64_t index, const Describe& describe) {
    if (++count_ <= kMostShown) show(index, describe());
  }

  // Counts `total` values as checked, and says whether none differed. Checking nothing is an error.
  bool report(std::uint64_t total) const;

 private:
  static constexpr std::uint64_t kMostShown = 8;
  void show(std::uint64_t index, const std::string& description);

  std::string subject_;
  std::source_location where_;
  std::uint64_t count_ = 0;
  std::string lines_;
};

}  // namespace hipcts
