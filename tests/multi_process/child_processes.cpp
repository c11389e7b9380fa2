#include "tests/multi_process/child_processes.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "common/harness.h"
#include "common/program/fresh_process.h"

namespace hipcts {
namespace {

// Set for children only: the descriptor of the state's memory.
constexpr const char* kStateVariable = "HIPCTS_INTERPROCESS_STATE";

InterprocessState& map_state(int file) {
  void* const address =
      mmap(nullptr, sizeof(InterprocessState), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (address == MAP_FAILED) throw HarnessError("cannot map memory to share with other processes");
  return *static_cast<InterprocessState*>(address);
}

// A new state, which is inherited by the processes that start while it lives.
class InheritedState {
 public:
  InheritedState() {
    if (ftruncate(file_, sizeof(InterprocessState)) != 0)
      throw HarnessError("cannot make memory to share");
    state_ = &map_state(file_);
    setenv(kStateVariable, std::to_string(file_).c_str(), 1);
  }
  InheritedState(const InheritedState&) = delete;
  InheritedState& operator=(const InheritedState&) = delete;
  ~InheritedState() {
    unsetenv(kStateVariable);
    munmap(state_, sizeof(InterprocessState));
    close(file_);
  }

  InterprocessState& state() const { return *state_; }

 private:
  int file_ = memfd_create("hipcts-state", 0);
  InterprocessState* state_ = nullptr;
};

void run_body(const ProcessBody& body, InterprocessState& state) {
  try {
    body(state);
  } catch (...) {
    state.abandoned = true;
    throw;
  }
}

}  // namespace

void InterprocessState::await(int count) const {
  // The others may still be starting HIP.
  eventually([&] { return steps >= count || abandoned; }, 5 * kPatience);
  if (steps < count) throw Failure(fmt::format("the other processes did not reach step {}", count));
}

void with_child_processes(int count, const ProcessBody& parent, const ProcessBody& child) {
  if (const char* file = std::getenv(kStateVariable)) {
    run_body(child, map_state(std::stoi(file)));
    return;
  }
  const InheritedState inherited;
  const TestCase& test = *std::ranges::find(all_tests(), current_test_name(), &TestCase::full_name);
  std::vector<std::jthread> children;
  children.reserve(count);
  for (int i = 0; i < count; ++i) {
    children.emplace_back([&] {
      run_in_fresh_process(test);
      if (testing::Test::HasFailure()) inherited.state().abandoned = true;
    });
  }
  run_body(parent, inherited.state());
}

}  // namespace hipcts
