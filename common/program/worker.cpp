#include "common/program/worker.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <sstream>

#include "common/program/command_line.h"
#include "common/program/execution.h"
#include "common/program/runner_link.h"

namespace hipcts {
namespace {

constexpr std::array kKindNames{"error", "time", "count"};

constexpr const char* kProtocolVersion = "2";

void list_tests(RunnerLink& link) {
  for (const TestCase& test : all_tests()) {
    const TestTraits& traits = test.traits;
    Fields fields{{"name", test.full_name()},        {"area", traits.area},
                  {"source", traits.source},         {"promise", traits.promise},
                  {"written_in", traits.written_in}, {"level", std::string(name_of(traits.level))}};
    if (traits.timeout_factor != 1) {
      fields.emplace_back("timeout_factor", std::to_string(traits.timeout_factor));
    }
    if (traits.fresh_process) fields.emplace_back("fresh_process", "1");
    if (traits.runs_alone) fields.emplace_back("runs_alone", "1");
    for (const std::string& name : traits.covers) fields.emplace_back("covers", name);
    for (const std::string& label : traits.labels) fields.emplace_back("label", label);
    link.send("test", fields);
  }
  link.send("done", {{"outcome", "pass"}});
}

void probe(RunnerLink& link, const Fixture& fixture) {
  try {
    Fields fields = describe_stack(fixture);
    add_environment(fields);
    link.send("stack", fields);
    link.send("done", {{"outcome", "pass"}});
  } catch (const std::exception& error) {
    link.send("failure", {{"text", error.what()}});
    link.send("done", {{"outcome", "fail"}});
  }
}

void send_note(RunnerLink& link, const Note& note) {
  Fields fields{{"text", note.text}};
  if (const WrongValues* values = note.wrong_values) {
    fields.emplace_back("wrong", std::to_string(values->count));
    fields.emplace_back("compared", std::to_string(values->compared));
    fields.emplace_back("unwritten", values->some_are_unwritten ? "1" : "");
    // In pieces, since the runner limits the size of an event.
    constexpr std::size_t kPiece = 1 << 18;
    for (std::size_t at = 0; at < values->lines.size(); at += kPiece) {
      link.send("wrong_values", {{"lines", values->lines.substr(at, kPiece)}});
    }
  }
  link.send(note.is_skip_reason ? "skip" : "failure", fields);
}

void identify(RunnerLink& link, const Fixture& fixture) {
  link.send("suite", describe_suite(fixture));
  link.send("done", {{"outcome", "pass"}});
}

void send_measurement(RunnerLink& link, const Measurement& measured) {
  link.send("measurement", {{"name", measured.name},
                            {"value", fmt::format("{}", measured.value)},
                            {"unit", measured.unit},
                            {"kind", kKindNames.at(static_cast<std::size_t>(measured.kind))},
                            {"detail", measured.detail}});
}

void run_test(RunnerLink& link, const std::string& name, const Fixture& fixture) {
  constexpr std::array kEndingNames{"pass", "skip", "fail"};
  const Ending ending = run_single(name, fixture);
  const TestRecord record = last_record();
  for (const Measurement& measured : record.measurements) send_measurement(link, measured);
  Fields fields{
      {"outcome", record.harness_error ? "error" : kEndingNames[static_cast<int>(ending)]},
      {"values_checked", std::to_string(record.values_checked)}};
  if (!record.left_out.empty()) fields.emplace_back("left_out", record.left_out);
  if (ending == Ending::fail) {
    for (const std::string& call : record.calls) fields.emplace_back("call", call);
  }
  if (record.retire) fields.emplace_back("retire", "1");
  link.send("done", fields);
  // A process that can't be trusted with a test may also hang in its exit handlers.
  if (record.retire) _exit(0);
}

}  // namespace

int serve_runner(const std::string& token, const Fixture& fixture) {
  // Never destroyed: a test's stray thread may still report a failure during exit.
  static RunnerLink& link = *new RunnerLink(token);
  divert_reports([](const Note& note) { send_note(link, note); });
  link.send("done", {{"outcome", "pass"},
                     {"protocol", kProtocolVersion},
                     {"architectures", fixture.architectures}});

  while (const auto line = link.receive()) {
    std::istringstream words(*line);
    std::string command;
    std::string name;
    std::uint64_t seed = 0;
    words >> command;
    if (command == "quit") break;
    if (command == "list") {
      list_tests(link);
    } else if (command == "identify") {
      identify(link, fixture);
    } else if (command == "probe") {
      probe(link, fixture);
    } else if (command == "run" && words >> name >> seed) {
      set_seed(seed);
      run_test(link, name, fixture);
    } else {
      throw HarnessError("unknown command from the runner: " + *line);
    }
  }
  return 0;
}

}  // namespace hipcts
