#include "common/program/runner_link.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "common/program/outcome.h"

namespace hipcts {
namespace {

// A frame stays below PIPE_BUF, so that no other writer's bytes can land inside it.
constexpr std::size_t kFramePayload = 3900;

// A copy that stays ours when a test redirects the original or starts another program.
int private_copy(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 3); }

void append_escaped(std::string& line, const std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    // This stops at a null byte too, which is then escaped like the others.
    const std::size_t plain = std::strcspn(&text[at], "%=\t\n\r");
    line.append(text, at, plain);
    at += plain;
    if (at < text.size()) line += {'%', static_cast<char>(text[at++] + '@')};
  }
}

void die_when_closed(int commands) {
  pollfd hangup{commands, 0, 0};
  TEMP_FAILURE_RETRY(poll(&hangup, 1, -1));
  // The runner gives each worker a session. Elsewhere, the group may be someone else's.
  const bool owns_group = getpgrp() == getsid(0) || getpgrp() == getpid();
  kill(owns_group ? 0 : getpid(), SIGKILL);
}

}  // namespace

RunnerLink::RunnerLink(const std::string& token)
    : marker_("\x1e" + token),
      commands_(fdopen(private_copy(STDIN_FILENO), "r")),
      events_(private_copy(STDOUT_FILENO)) {
  if (commands_ == nullptr || events_ < 0 || std::freopen("/dev/null", "r", stdin) == nullptr) {
    throw HarnessError("a worker needs its standard input and output, and /dev/null");
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::thread(die_when_closed, fileno(commands_)).detach();
  // The runner's parent-death signal would end this process before it could end its children.
  prctl(PR_SET_PDEATHSIG, 0);
}

std::optional<std::string> RunnerLink::receive() {
  std::string line;
  for (int c = 0; (c = std::fgetc(commands_)) != EOF;) {
    if (c == '\n') return line;
    line += static_cast<char>(c);
  }
  return std::nullopt;
}

void RunnerLink::send(const std::string& event, const Fields& fields) {
  std::string line = event;
  for (const auto& [key, value] : fields) {
    line += '\t';
    append_escaped(line, key);
    line += '=';
    append_escaped(line, value);
  }
  const std::lock_guard lock(mutex_);
  std::fflush(stdout);
  for (std::size_t at = 0; at < line.size(); at += kFramePayload) {
    const char ending = at + kFramePayload < line.size() ? '+' : '.';
    const std::string frame = marker_ + ending + line.substr(at, kFramePayload) + '\n';
    if (TEMP_FAILURE_RETRY(write(events_, frame.data(), frame.size())) < 0) _exit(1);
  }
}

}  // namespace hipcts
