#include "runner/execution/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "runner/results/causes.h"
#include "runner/support/terminal.h"

namespace runner {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";
constexpr double kSecondsBetweenLogLines = 10;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(const Results& so_far, bool verbose)
    : total_(so_far.selected),
      tally_(so_far.tests),
      verbose_(verbose),
      live_(writes_to_terminal() && !verbose) {}

Progress::~Progress() {
  if (live_) say(kEraseLine);
}

void Progress::finished(const TestResult& test) {
  tally_.add(test.status);
  if (!verbose_ && !is_unexpected(test.status)) return;
  const std::string status = fmt::format("{:<7}", name_of(test.status));
  const Strings defects = test.failed_through();
  say(fmt::format("{}{} {} {} ({:.2f} s){}\n", live_ ? kEraseLine : "", position(),
                  is_unexpected(test.status) ? colored(Color::red, status) : status, test.name,
                  test.seconds, defects.empty() ? "" : ": " + join(defects, ", ")));
}

void Progress::found_broken_call(const TestResult& result) const {
  say((live_ ? kEraseLine : "") + colored(Color::red, title_of_broken_call(result)) + "\n");
}

void Progress::tick(const Strings& running) {
  if (!live_ && since_line_.seconds() < kSecondsBetweenLogLines) return;
  since_line_ = {};
  const std::string line = fmt::format("{} {:.0f} s, {}; running {}", position(),
                                       since_start_.seconds(), tally_.str(), join(running, ", "));
  say(live_ ? kEraseLine + line.substr(0, terminal_width() - 1) : line + "\n");
}

std::string Progress::position() const {
  return fmt::format("[{:>{}}/{}]", tally_.total(), std::to_string(total_).size(), total_);
}

}  // namespace runner
