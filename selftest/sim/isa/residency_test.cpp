#include "sim/isa/dispatch/residency.h"

#include <gtest/gtest.h>

namespace hipsim {
namespace {

// Each GPU has four compute units.
TEST(Residency, IsBoundByTheScarcestResource) {
  const struct {
    std::string_view architecture;
    GroupNeeds needs;
    u32 groups;
  } rows[] = {
      {"gfx908", {}, 4 * 40},
      {"gfx908", {.waves = 2}, 4 * 16},
      {"gfx908", {.vector_registers = 28}, 4 * 36},
      {"gfx942", {.scalar_registers = 80}, 4 * 32},
      {"gfx942", {.scalar_registers = 88}, 4 * 28},
      {"gfx942", {.waves = 3, .vector_registers = 72}, 4 * 9},
      {"gfx942", {.waves = 16, .vector_registers = 136}, 0},
      {"gfx942", {.group_memory = 2052}, 4 * 25},
      {"gfx950", {.group_memory = 54'000}, 4 * 2},
      {"gfx950", {.group_memory = 53'760}, 4 * 3},
      {"gfx1030", {.vector_registers = 72, .scalar_registers = 128}, 4 * 24},
      {"gfx1201", {.vector_registers = 104}, 4 * 24},
      {"gfx1201", {.waves = 5}, 4 * 6},
      {"gfx1201", {.waves = 7, .spans_two_units = true}, 2 * 9},
      {"gfx1201", {.group_memory = 21'600, .spans_two_units = true}, 2 * 5},
  };
  for (const auto& [architecture, needs, groups] : rows) {
    EXPECT_EQ(resident_groups(*find_architecture(architecture), needs), groups)
        << architecture << ", " << needs.waves << " waves";
  }
}

}  // namespace
}  // namespace hipsim
