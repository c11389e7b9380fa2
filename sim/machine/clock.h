#pragma once

#include <cstdint>
#include <ctime>

namespace hipsim {

// The constant-rate counter behind packet timestamps and s_memrealtime.
inline constexpr std::uint64_t kWallClockHz = 100'000'000;
// The nominal shader clock behind s_memtime.
inline constexpr std::uint64_t kShaderClockHz = 1'000'000'000;

inline std::uint64_t host_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec;
}

inline std::uint64_t wall_clock_ticks() {
  return host_nanoseconds() / (1'000'000'000 / kWallClockHz);
}

}  // namespace hipsim
