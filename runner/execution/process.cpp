#include "runner/execution/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <vector>

namespace runner {
namespace {

constexpr int kPollMilliseconds = 50;
constexpr double kSecondsToDie = 5;
constexpr int kShellSignalBase = 128;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("create", "a pipe");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

// Runs between fork and exec, where a threaded program must not allocate.
[[noreturn]] void become(char* const* argv, int input, int output) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  execvp(argv[0], argv);
  const std::array<const char*, 4> complaint{"cannot run ", argv[0], ": ", strerrordesc_np(errno)};
  for (const char* part : complaint) {
    if (::write(STDERR_FILENO, part, std::strlen(part)) < 0) break;
  }
  _exit(127);
}

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{}", name);
}

}  // namespace

Process::Process(Strings command) {
  std::vector<char*> argv;
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  Pipe input;
  Pipe output;
  pid_ = fork();
  if (pid_ < 0) throw_errno("start", command.front());
  if (pid_ == 0) become(argv.data(), input.reading.get(), output.writing.get());
  input_ = std::move(input.writing);
  output_ = std::move(output.reading);
}

void Process::write(std::string_view text) {
  // A process that has died shows in the next read.
  [[maybe_unused]] const ssize_t written = ::write(input_.get(), text.data(), text.size());
}

bool Process::read(std::string& buffer) {
  // Its children may keep the pipe open, so the end of the output is not the end of the process.
  if (!wait_status_ && has_exited()) kill();
  const bool is_open = output_.get() >= 0;
  pollfd readable{output_.get(), POLLIN, 0};
  const int patience = wait_status_ ? 0 : is_open ? kPollMilliseconds : 1;
  if (poll(&readable, 1, patience) <= 0) return !wait_status_;

  std::array<char, 1 << 16> block;
  const ssize_t count = ::read(output_.get(), block.data(), block.size());
  if (count > 0) buffer.append(block.data(), count);
  if (count == 0) output_ = Descriptor();
  return true;
}

// Leaves the process unreaped, so that its id still names its group.
bool Process::has_exited() const {
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void Process::kill() {
  if (wait_status_) return;
  ::kill(pid_, SIGKILL);
  ::kill(-pid_, SIGKILL);
  // A worker that its launcher moved to another group ends itself when its input closes.
  input_ = Descriptor();
  // A process that is stuck inside a driver may never die.
  int status = SIGKILL;
  for (const Stopwatch waited;
       waitpid(pid_, &status, WNOHANG) == 0 && waited.seconds() < kSecondsToDie;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  wait_status_ = status;
}

int Process::fatal_signal() const {
  if (WIFSIGNALED(*wait_status_)) return WTERMSIG(*wait_status_);
  // Launchers pass on a signal the way that shells do.
  const int number = WEXITSTATUS(*wait_status_) - kShellSignalBase;
  return number > 0 && number < SIGRTMIN ? number : 0;
}

std::optional<int> Process::exit_status() const {
  return fatal_signal() == 0 ? std::optional(WEXITSTATUS(*wait_status_)) : std::nullopt;
}

std::string Process::ending() const {
  if (fatal_signal() != 0) return "the process was killed by " + signal_name(fatal_signal());
  return fmt::format("the process exited with status {}", WEXITSTATUS(*wait_status_));
}

}  // namespace runner
