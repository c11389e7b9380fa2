#include "sim/machine/interruption.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace hipsim {
namespace {

// The interrupted thread may hold a lock that a dispatch needs, so the wait has an end.
constexpr int kLongestWaitInMilliseconds = 5000;

std::atomic<bool> interrupted = false;
std::atomic<int> running_dispatches = 0;
std::atomic<pid_t> catcher = 0;  // a forked child has the count, but none of the dispatches

void end_after_dispatches(int signal) {
  interrupted = true;
  for (int waited = 0;
       running_dispatches > 0 && getpid() == catcher && waited < kLongestWaitInMilliseconds;
       ++waited) {
    poll(nullptr, 0, 1);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void catch_interruptions() {
  catcher = getpid();
  running_dispatches = 0;
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_handler = end_after_dispatches;
    sigaction(signal, &action, nullptr);
  }
}

bool is_interrupted() { return interrupted.load(std::memory_order_relaxed); }

RunningDispatch::RunningDispatch() { ++running_dispatches; }

RunningDispatch::~RunningDispatch() { --running_dispatches; }

}  // namespace hipsim
