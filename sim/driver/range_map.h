#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace hipsim {

// Values attached to half-open ranges of addresses. Neighbours with equal values are joined.
template <typename Value>
class RangeMap {
 public:
  struct Range {
    std::uint64_t begin;
    std::uint64_t end;
    Value value;
  };

  const Range* find(std::uint64_t address) const {
    const auto found = by_end_.upper_bound(address);
    return found != by_end_.end() && found->second.begin <= address ? &found->second : nullptr;
  }

  // The parts of ranges that lie within [begin, end), in order.
  std::vector<Range> within(std::uint64_t begin, std::uint64_t end) const {
    std::vector<Range> parts;
    for (auto it = by_end_.upper_bound(begin); it != by_end_.end() && it->second.begin < end;
         ++it) {
      const Range& range = it->second;
      parts.push_back({std::max(range.begin, begin), std::min(range.end, end), range.value});
    }
    return parts;
  }

  // Returns whether there was anything to erase.
  bool erase(std::uint64_t begin, std::uint64_t end) {
    bool erased = false;
    for (auto it = by_end_.upper_bound(begin); it != by_end_.end() && it->second.begin < end;) {
      Range& range = it->second;
      erased = true;
      if (range.begin < begin) by_end_.emplace(begin, Range{range.begin, begin, range.value});
      if (range.end > end) {
        range.begin = end;
      } else {
        it = by_end_.erase(it);
      }
    }
    return erased;
  }

  void assign(std::uint64_t begin, std::uint64_t end, const Value& value) {
    if (const Range* before = find(begin - 1); before != nullptr && before->value == value) {
      begin = before->begin;
    }
    if (const Range* after = find(end); after != nullptr && after->value == value) end = after->end;
    erase(begin, end);
    by_end_.emplace(end, Range{begin, end, value});
  }

 private:
  std::map<std::uint64_t, Range> by_end_;
};

}  // namespace hipsim
