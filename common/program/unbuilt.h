#pragma once

#include <string>
#include <string_view>
#include <vector>

// What becomes of a test or kernel file that does not compile. The scripts in cmake/tolerant/ put
// calls of the two C functions in its place.
namespace hipcts {

// Adds the failing test Build.<file>, in the file's area. `file` is such as
// "tests/graph/nodes.cpp".
extern "C" bool hipcts_add_unbuilt_file(const char* file, const char* message);

// Notes a function that stands in for a symbol that the linker did not find.
extern "C" bool hipcts_add_stand_in(void (*function)());

// The body of each stand-in: ends the test.
extern "C" [[noreturn]] void hipcts_call_undefined(const char* symbol);

std::vector<std::string> unbuilt_files();

// For a name that a test looks up in vain. Fails the test if its area has unbuilt kernels.
void require_all_kernels_built(std::string_view name);

// Ends the test if `kernel` is only a stand-in, which the runtime would refuse for no fault of its
// own.
void require_built(const void* kernel);

// The first errors of a compiler's message, without the notes and include chains around them.
std::string first_errors_in(const std::string& message);

}  // namespace hipcts
