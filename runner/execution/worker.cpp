#include "runner/execution/worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runner/results/secrets.h"
#include "runner/support/interruption.h"

namespace runner {
namespace {

constexpr const char* kProtocolVersion = "2";
constexpr std::size_t kMaxOutputBytes = 32 << 10;
constexpr std::size_t kMaxFailureBytes = 16 << 10;
constexpr std::size_t kMaxFailures = 1000;
constexpr std::size_t kMaxBytesOfWrongValues = 256 << 20;
constexpr std::size_t kMaxMeasurements = 1000;
constexpr double kLeastSecondsToStart = 60;
constexpr std::string_view kSimulatorGap = "hipsim: not simulated: ";

Strings with_token(Strings command, const std::string& token) {
  command.push_back("--worker=" + token);
  return command;
}

int integer_of(const std::string& text) {
  return static_cast<int>(std::strtol(text.c_str(), nullptr, 10));
}

TestInfo test_from(const Event& event) {
  return {.name = event["name"],
          .area = event["area"],
          .level = event["level"],
          .origin = {event["source"], event["promise"], event["written_in"]},
          .covers = event.all("covers"),
          .labels = event.all("label"),
          .fresh_process = !event["fresh_process"].empty(),
          .runs_alone = !event["runs_alone"].empty(),
          .timeout_factor = std::max(1, integer_of(event["timeout_factor"]))};
}

Stack stack_from(const Event& event) {
  Stack stack;
  for (const auto& [name, member] : kStackTexts) stack.*member = event[name];
  stack.device_count = integer_of(event["device_count"]);
  for (const auto& [key, value] : event.fields) {
    const std::string name = key.substr(key.find('.') + 1);
    if (key.starts_with("environment.")) stack.environment[name] = stored_value(name, value);
    if (key.starts_with("firmware.")) {
      stack.firmware[name] += (stack.firmware[name].empty() ? "" : ", ") + value;
    }
    if (key.starts_with("library.")) {
      stack.libraries[name] = value;
      if (name.substr(name.rfind('/') + 1).starts_with("libhipsim.so")) stack.simulated = true;
    }
  }
  return stack;
}

std::uint64_t count_of(const std::string& text) { return std::strtoull(text.c_str(), nullptr, 10); }

// The lines of a comparison's wrong values come before its failure.
struct ComingValues {
  std::string lines;
  std::size_t bytes_so_far = 0;
};

void add_to(Attempt& attempt, const Event& event, ComingValues& coming) {
  if (event.kind == "wrong_values") {
    const std::string lines = event["lines"];
    attempt.lost_failures |= (coming.bytes_so_far += lines.size()) > kMaxBytesOfWrongValues;
    if (!attempt.lost_failures) coming.lines += lines;
  } else if (event.kind == "failure" && attempt.failures.size() == kMaxFailures) {
    attempt.lost_failures = true;
  } else if (event.kind == "failure") {
    attempt.failures.push_back({printable(clipped(event["text"], kMaxFailureBytes)),
                                count_of(event["wrong"]), count_of(event["compared"]),
                                !event["unwritten"].empty(), std::exchange(coming.lines, "")});
  } else if (event.kind == "skip") {
    attempt.cause = event["text"];
  } else if (event.kind == "measurement" && attempt.measurements.size() < kMaxMeasurements) {
    attempt.measurements.push_back({event["name"], std::strtod(event["value"].c_str(), nullptr),
                                    event["unit"], event["kind"], event["detail"]});
  } else if (event.kind == "done") {
    attempt.outcome = status_named(event["outcome"]).value_or(Status::error);
    attempt.values_checked = count_of(event["values_checked"]);
    attempt.left_out = event["left_out"];
    attempt.calls = event.all("call");
    if (attempt.outcome != Status::skip) attempt.cause.clear();
  }
}

// The line counts, not hipsim's exit status, which a launcher or the test's own child may hide.
void notice_simulator_gap(Attempt& attempt) {
  if (!has_failed(attempt.outcome)) return;
  const std::string text = attempt.output + "\n" + attempt.message();
  const std::size_t start = text.find(kSimulatorGap);
  if (start == std::string::npos) return;
  attempt.outcome = Status::error;
  attempt.cause = text.substr(start, text.find('\n', start) - start);
}

}  // namespace

Worker::Worker(const Launch& launch, int device, SimulatedMemory memory)
    : launch_(launch),
      device_(device),
      memory_(memory),
      process_(with_token(launch.command(device, launch.options().seed, memory), events_.token())) {
  const std::string command = launch.shown(launch.command(device, launch.options().seed, memory));
  ask("", "the test program did not start: " + command, [this](const Event& event) {
    architectures_ = split(event["architectures"], ' ');
    if (event["protocol"] != kProtocolVersion) {
      throw InvalidRun("the test program and hipcts-run come from different releases");
    }
  });
}

Tests Worker::list() {
  Tests tests;
  ask("list\n", "the test program did not list its tests", [&tests](const Event& event) {
    if (event.kind == "test") tests.push_back(test_from(event));
  });
  return tests;
}

Facts Worker::identify() {
  Facts facts;
  ask("identify\n", "the test program did not identify itself", [&facts](const Event& event) {
    if (event.kind == "suite") facts.insert(event.fields.begin(), event.fields.end());
  });
  return facts;
}

Stack Worker::probe() {
  Stack stack;
  ask("probe\n", fmt::format("device {} does not answer", device_), [&stack](const Event& event) {
    if (event.kind == "stack") stack = stack_from(event);
  });
  stack.simulated |= launch_.options().on_simulator();
  stack.checked = launch_.options().check;
  return stack;
}

Attempt Worker::run(const std::string& test, std::uint64_t seed, double timeout) {
  Attempt attempt = exchange(fmt::format("run {} {}\n", test, seed), timeout, [](const Event&) {});
  notice_simulator_gap(attempt);
  return attempt;
}

bool Worker::still_answers() {
  return usable_ && exchange("probe\n", patience(), [](const Event&) {}).outcome == Status::pass;
}

Attempt Worker::quit() {
  if (!usable_) return {};
  Attempt attempt = exchange("quit\n", patience(), [](const Event&) {});
  if (process_.ended_well()) return {};
  attempt.cause += " on its way out";
  notice_simulator_gap(attempt);
  return attempt;
}

// Sends a command, and collects what comes back until its answer, the process's end or the timeout.
Attempt Worker::exchange(const std::string& command, double timeout, const Listener& listen) {
  const Stopwatch stopwatch;
  process_.write(command);
  Attempt attempt;
  ComingValues coming;
  ClippedText output(kMaxOutputBytes);
  for (bool done = false; !done;) {
    std::string text;
    const std::optional<Event> event = events_.next(text);
    output.append(text);
    if (launch_.options().verbose) say(printable(text));
    if (event) {
      listen(*event);
      add_to(attempt, *event, coming);
      done = event->kind == "done";
      if (done && !(*event)["retire"].empty()) usable_ = false;
      continue;
    }
    throw_if_interrupted();
    if (!process_.read(events_.buffer())) {
      attempt.outcome = Status::crash;
      attempt.cause = process_.ending();
    } else if (timeout > 0 && stopwatch.seconds() > timeout) {
      process_.kill();
      attempt.outcome = Status::timeout;
      attempt.cause = fmt::format("the process was still running after {:g} s", timeout);
    } else {
      continue;
    }
    usable_ = false;
    done = true;
  }
  attempt.seconds = stopwatch.seconds();
  attempt.output = printable(launch_.secrets().removed_from(output.str()));
  return attempt;
}

void Worker::ask(const std::string& command, const std::string& on_failure,
                 const Listener& listen) {
  const Attempt answer = exchange(command, patience(), listen);
  if (answer.outcome == Status::pass) return;
  constexpr std::size_t kMaxLines = 40;
  std::string text = on_failure + "\n" + indented(answer.message(), "  ", kMaxLines) +
                     indented(answer.output, "  ", kMaxLines);
  text.pop_back();
  throw UnusableStack(text);
}

// Starting and ending HIP may take longer than a short --timeout gives a test.
double Worker::patience() const {
  const double timeout = launch_.options().test_timeout();
  return timeout == 0 ? 0 : std::clamp(timeout, kLeastSecondsToStart, 10 * kLeastSecondsToStart);
}

}  // namespace runner
