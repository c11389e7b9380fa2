#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/program/traits.h"

namespace hipcts {

struct Settings {
  Level level = Level::standard;
  std::uint64_t seed = 1;
  int device = 0;
  bool may_fault_device = false;
  bool may_exhaust_memory = false;
  bool core_dumps = false;

  // Whether tests with this label may run.
  bool allows(std::string_view label) const;
};

const Settings& settings();

// The amount of work that suits the level of this run.
template <typename T>
T by_level(T smoke, T standard, T exhaustive) {
  if (settings().level == Level::smoke) return smoke;
  return settings().level == Level::standard ? standard : exhaustive;
}

// A command-line flag that belongs to one area. Declare it at namespace scope. A value outside
// [min, max] is refused before any test runs.
class IntegerFlag {
 public:
  struct Spec {
    std::string name;  // "--haar-length"
    std::string description;
    std::int64_t fallback = 0;
    std::int64_t min = 0;
    std::int64_t max = 0;
  };

  explicit IntegerFlag(Spec spec);
  IntegerFlag(const IntegerFlag&) = delete;
  IntegerFlag& operator=(const IntegerFlag&) = delete;

  std::int64_t value() const { return value_; }

 private:
  mutable std::int64_t value_;  // the command line sets it, even in a const flag
};

}  // namespace hipcts
