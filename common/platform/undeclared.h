#pragma once

#include "common/platform/versions.h"

// C++17.
namespace hipcts {

enum class Platforms { amd, both };

// For a name that the headers lack. Skips the test if they are older than `major`.`minor` or of
// another platform, and otherwise fails it.
[[noreturn]] void end_test_for_undeclared(const char* name, Platforms platforms, int major,
                                          int minor);

// For a constant or a member that the headers have and an older runtime of AMD's would misread.
void require_runtime_for(const char* name, int major, int minor);

}  // namespace hipcts

// For the generated api/stand_ins.h. Arguments match "..." worse than anything else, so where a
// release has the function earlier than the table says, the real one wins.
#define HIPCTS_STAND_IN(Result, function, platforms, major, minor)                              \
  template <typename = void>                                                                    \
  Result function(...) {                                                                        \
    ::hipcts::end_test_for_undeclared(#function, ::hipcts::Platforms::platforms, major, minor); \
  }                                                                                             \
  static_assert(true)
