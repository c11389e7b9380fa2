#include "sim/queue/thread.h"

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cfenv>
#include <csignal>
#include <cstdint>
#include <utility>

namespace hipsim {
namespace {

// The runtime spins while it waits for the GPU. With a shorter time slice than the spinning thread,
// ours takes the core as soon as it wakes. Linux before 6.12 ignores the request.
void ask_for_short_time_slices() {
  struct SchedulingAttributes {  // struct sched_attr, which only recent C libraries declare
    std::uint32_t size = sizeof(SchedulingAttributes);
    std::uint32_t policy = SCHED_OTHER;
    std::uint64_t flags = 0;
    std::int32_t nice = getpriority(PRIO_PROCESS, 0);
    std::uint32_t priority = 0;
    std::uint64_t runtime_nanoseconds = 100'000;
    std::uint64_t deadline = 0;
    std::uint64_t period = 0;
  } attributes;
  syscall(SYS_sched_setattr, 0, &attributes, 0);
  // Only a privileged process may also take most of a core that it shares with a spinning thread.
  setpriority(PRIO_PROCESS, 0, attributes.nice - 10);
}

}  // namespace

std::thread start_hardware_thread(const char* name, std::function<void()> body) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGPROF}) sigdelset(&blocked, fault);
  sigset_t previous;
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  std::thread thread([name, body = std::move(body)] {
    constexpr unsigned long kTimerSlackNanoseconds = 1000;
    prctl(PR_SET_NAME, name);
    prctl(PR_SET_TIMERSLACK, kTimerSlackNanoseconds);
    ask_for_short_time_slices();
    std::fesetenv(FE_DFL_ENV);
    body();
  });
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return thread;
}

}  // namespace hipsim
