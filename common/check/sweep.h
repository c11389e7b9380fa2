#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <mutex>
#include <source_location>
#include <string_view>

#include "common/check/device_function.h"

// Runs a device function of one 32-bit argument on all of its inputs, in constant memory. The
// device makes the inputs; each host core copies and checks chunks in a stream of its own.
namespace hipcts {

inline constexpr std::uint64_t kEvery32BitInput = std::uint64_t{1} << 32;

// Calls `check(first, results, count)` from many threads at once, for the results of the inputs
// with bit patterns first to first + count - 1, until 0 to total - 1 are covered.
using ChunkCheck = std::function<void(std::uint32_t first, const void* results, unsigned count)>;
void sweep_on_device(std::string_view name, std::size_t result_size, const ChunkCheck& check,
                     std::uint64_t total = kEvery32BitInput);

template <typename Input, typename Reference>
bool expect_matches_everywhere(std::string_view name, const Reference& reference,
                               std::uint64_t total = kEvery32BitInput,
                               std::source_location where = std::source_location::current()) {
  using Result = Stored<decltype(reference(Input{}))>;
  Differences differences(name, where, sizeof(Result));
  std::mutex mutex;
  const auto check = [&](std::uint32_t first, const void* results, unsigned count) {
    const auto* got = static_cast<const Result*>(results);
    for (unsigned i = 0; i < count; ++i) {
      const auto input = std::bit_cast<Input>(first + i);
      const Result want = reference(input);
      if (same_value(got[i], want)) continue;
      const std::lock_guard lock(mutex);
      differences.add(first + i, [&] {
        return "input " + show(input) + ": got " + show_result(got[i]) + ", want " + show(want);
      });
    }
  };
  sweep_on_device(name, sizeof(Result), check, total);
  return differences.report(total);
}

}  // namespace hipcts
