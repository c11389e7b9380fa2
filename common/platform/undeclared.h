#pragma once

// C++17.
namespace hipcts {

enum class Platforms { amd, both };

// For a name that the headers lack, or declare in another way than the test uses it. Skips the test
// if they are older than `major`.`minor` or of another platform, and otherwise fails it.
[[noreturn]] void end_test_for_undeclared(const char* name, Platforms platforms, int major,
                                          int minor);

// For a constant or a member that the headers have and an older runtime of AMD's would misread.
void require_runtime_for(const char* name, int major, int minor);

}  // namespace hipcts
