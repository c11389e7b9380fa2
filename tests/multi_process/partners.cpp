#include "tests/multi_process/partners.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "common/harness.h"
#include "common/program/fresh_process.h"

namespace hipcts {
namespace {

// Set for partners only: the descriptor of the meeting's memory.
constexpr const char* kMeetingVariable = "HIPCTS_MEETING";

Meeting& map_meeting(int file) {
  void* const address = mmap(nullptr, sizeof(Meeting), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (address == MAP_FAILED) throw HarnessError("cannot map memory to share with other processes");
  return *static_cast<Meeting*>(address);
}

// Offers a new meeting to the processes that start while it lives.
class Invitation {
 public:
  Invitation() {
    if (ftruncate(file_, sizeof(Meeting)) != 0) throw HarnessError("cannot make memory to share");
    meeting_ = &map_meeting(file_);
    setenv(kMeetingVariable, std::to_string(file_).c_str(), 1);
  }
  Invitation(const Invitation&) = delete;
  Invitation& operator=(const Invitation&) = delete;
  ~Invitation() {
    unsetenv(kMeetingVariable);
    munmap(meeting_, sizeof(Meeting));
    close(file_);
  }

  Meeting& meeting() const { return *meeting_; }

 private:
  int file_ = memfd_create("hipcts-meeting", 0);
  Meeting* meeting_ = nullptr;
};

void play(const Role& role, Meeting& meeting) {
  try {
    role(meeting);
  } catch (...) {
    meeting.abandoned = true;
    throw;
  }
}

}  // namespace

void Meeting::await(int count) const {
  // The others may still be starting HIP.
  eventually([&] { return steps >= count || abandoned; }, 5 * kPatience);
  if (steps < count) throw Failure(fmt::format("the other processes did not reach step {}", count));
}

void with_partners(int count, const Role& lead, const Role& partner) {
  if (const char* file = std::getenv(kMeetingVariable)) {
    play(partner, map_meeting(std::stoi(file)));
    return;
  }
  const Invitation invitation;
  const TestCase& test = *std::ranges::find(all_tests(), current_test_name(), &TestCase::full_name);
  std::vector<std::jthread> partners;
  partners.reserve(count);
  for (int i = 0; i < count; ++i) {
    partners.emplace_back([&] {
      run_in_fresh_process(test);
      if (testing::Test::HasFailure()) invitation.meeting().abandoned = true;
    });
  }
  play(lead, invitation.meeting());
}

}  // namespace hipcts
