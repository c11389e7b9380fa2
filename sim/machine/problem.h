#pragma once

#include <array>
#include <string_view>

namespace hipsim {

// What `--check` looks for. `--strict` looks for missing waits too.
enum class Problem {
  out_of_bounds,
  use_after_free,
  shared_out_of_bounds,
  shared_uninitialised,
  shared_race,
  partial_barrier,
  missing_wait,
};

inline constexpr std::array<std::string_view, 7> kProblemNames{
    "out-of-bounds", "use-after-free",  "shared-out-of-bounds", "shared-uninitialised",
    "shared-race",   "partial-barrier", "missing-wait"};

struct Problems {
  static constexpr unsigned kAll = (1U << kProblemNames.size()) - 1;
  static constexpr unsigned bit_of(Problem problem) { return 1U << static_cast<int>(problem); }

  bool has(Problem problem) const { return (bits & bit_of(problem)) != 0; }

  unsigned bits = 0;
};

// How closely the compute units look at a program.
struct Scrutiny {
  bool checks_bounds() const {
    return checked.has(Problem::out_of_bounds) || checked.has(Problem::use_after_free);
  }

  bool strict = false;  // there are caches, and accesses take time
  Problems checked{};
};

inline constexpr int kProblemExitStatus = 87;

}  // namespace hipsim
