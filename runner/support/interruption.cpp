#include "runner/support/interruption.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <string>

namespace runner {
namespace {

std::atomic<int> caught_signal{0};

}  // namespace

void catch_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto previous = std::signal(number, [](int caught) { caught_signal = caught; });
    const bool under_nohup = number == SIGHUP && previous == SIG_IGN;
    if (under_nohup) std::signal(number, SIG_IGN);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
}

void throw_if_interrupted() {
  if (caught_signal != 0) {
    throw Interrupted(std::string("interrupted by SIG") + sigabbrev_np(caught_signal));
  }
}

}  // namespace runner
