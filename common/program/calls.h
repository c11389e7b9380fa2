#pragma once

#include <string>
#include <string_view>
#include <vector>

// The last few HIP calls before a test's first failure, which are shown with it. Any thread may
// note one.
namespace hipcts {

// Whether a test's body is running and has not failed yet, and covers `function` or saw it fail.
bool is_worth_noting(std::string_view function, bool failed);
void note_call(std::string text);

// `covered` must outlive every thread of the test.
void start_noting_calls(const std::vector<std::string>& covered);
void stop_noting_calls();
std::vector<std::string> take_noted_calls();

// While one exists, this thread's calls only set up or read back, and are noted only if they fail.
class HarnessCalls {
 public:
  HarnessCalls();
  HarnessCalls(const HarnessCalls&) = delete;
  HarnessCalls& operator=(const HarnessCalls&) = delete;
  ~HarnessCalls();
};

}  // namespace hipcts
