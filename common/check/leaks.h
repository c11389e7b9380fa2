#pragma once

#include <cstdint>
#include <functional>
#include <source_location>
#include <string>
#include <vector>

// Whether repeating something makes the process hold ever more. Cycles run in windows, and each
// resource is judged apart: it leaks if it grows in kWindowsToLeak windows before it has failed to
// in kWindowsToBeFlat. So a cache that fills, or a count that wavers, is no leak.
namespace hipcts {

inline constexpr unsigned kWindowsToLeak = 12;
inline constexpr unsigned kWindowsToBeFlat = 3;

// Gets its own number, from 0.
using Cycle = std::function<void(unsigned)>;

struct Gauge {
  std::string resource;  // "host heap"
  std::string unit;      // "bytes"
  std::function<std::int64_t()> read;
  std::int64_t least_growth = 1;  // in one window
  // Other processes move it too, so growth counts only if it then stands still for as long again.
  bool is_shared = false;
};

struct Leak {
  std::string resource;
  std::string unit;
  double per_cycle;  // in the median window
};

// Runs one window to warm up, and then as many as it takes to judge every gauge.
std::vector<Leak> find_leaks(const std::vector<Gauge>& gauges, unsigned window,
                             const std::function<void()>& cycle);

// Fails the test once for each of these that leaks: device memory, the host's heap, the rest of the
// address space (where pinned memory and reservations show), file descriptors and threads. Longer
// windows follow a slight growth of the heap alone, and at the exhaustive level any flat result.
void expect_no_leak(unsigned window, const Cycle& cycle,
                    std::source_location where = std::source_location::current());

// For a cycle as costly as a compilation, whose heap wavers by more than a small block. Each cycle
// is a window, and less than 4 KiB of heap in it goes unseen.
void expect_no_large_leak(const Cycle& cycle,
                          std::source_location where = std::source_location::current());

}  // namespace hipcts
