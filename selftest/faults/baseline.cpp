#include "selftest/faults/baseline.h"

#include <filesystem>
#include <fstream>

#include "runner/execution/process.h"
#include "runner/results/json.h"
#include "runner/support/error.h"

namespace faults {
namespace {

void run_traced(const Setup& setup, const std::string& traces) {
  Strings command =
      runner_command(setup, setup.out, {"HIPCTS_TRACE=" + traces, "HIPSIM_TRACE=" + traces});
  command.insert(command.end(), setup.selection.begin(), setup.selection.end());
  runner::Process run(command);
  for (std::string output; run.read(output); output.clear()) runner::say(output);
  if (!run.ended_well()) throw runner::InvalidRun("the run without faults did not end well");
}

// What comes before a process's first test, or from a program without tests, goes to `otherwise`.
void read_trace(const std::filesystem::path& path, Baseline& baseline, TracedTest& otherwise) {
  std::ifstream file(path);
  TracedTest* test = &otherwise;
  for (std::string kind, name; file >> kind >> name;) {
    if (kind == "test") {
      test = baseline.contains(name) ? &baseline[name] : &otherwise;
    } else {
      (kind == "call"      ? test->calls
       : kind == "runtime" ? test->runtime_faults
                           : test->machine_faults)
          .insert(name);
    }
  }
}

void read_traces(const std::filesystem::path& folder, Baseline& baseline, TracedTest& otherwise) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    read_trace(entry, baseline, otherwise);
  }
}

std::filesystem::path empty_folder(const Setup& setup, const std::string& name) {
  auto folder = std::filesystem::absolute(setup.out) / name;
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  return folder;
}

}  // namespace

TracedRun trace_suite(const Setup& setup) {
  const auto traces = empty_folder(setup, "traces");
  run_traced(setup, traces);

  const runner::Results results = runner::read_results(setup.out + "/results.json");
  Baseline baseline;
  for (const auto& result : results.tests) {
    TracedTest& test = baseline[result.name];
    test.covers = result.covers;
    test.passed = result.status == runner::Status::pass;
    test.is_known_failure = result.status == runner::Status::known;
    test.seconds = result.seconds;
  }
  TracedTest nobody;
  read_traces(traces, baseline, nobody);
  return {results.stack.hip_version, std::move(baseline)};
}

std::set<std::string> calls_when_alone(const Setup& setup, const std::string& test) {
  const auto traces = empty_folder(setup, "traces-alone");
  runner::Process run(
      suite_command(setup, {test}, {"HIPCTS_TRACE=" + traces.string(), "HIPCTS_TRACE_PROGRAMS=1"}));
  for (std::string output; run.read(output);) output.clear();
  Baseline alone{{test, {}}};
  read_traces(traces, alone, alone[test]);
  return alone[test].calls;
}

}  // namespace faults
