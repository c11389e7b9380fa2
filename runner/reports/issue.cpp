#include "runner/reports/issue.h"

#include <fmt/format.h>

#include "runner/reports/defect_text.h"
#include "runner/reports/markdown.h"
#include "runner/results/secrets.h"

namespace runner {
namespace {

constexpr std::size_t kLinesOfFailure = 20;

std::string where_it_was_seen(const Stack& stack) {
  if (!stack.simulated) return fmt::format("on hardware: {} ({})", stack.device, stack.arch);
  return fmt::format(
      "only simulated: the unmodified stack ran over hipsim, a simulated {}, and not on a GPU",
      stack.arch);
}

std::string stack_section(const Stack& stack) {
  std::string text = "\n### Stack\n\n";
  text += markdown_item("HIP", fmt::format("runtime {}, headers {}, platform {}", stack.hip_version,
                                           stack.header_version, stack.platform));
  text += markdown_item("ROCr", stack.rocr);
  text += markdown_item("Compiler", stack.compiler);
  text += markdown_item("Device flags", stack.device_flags);
  text += markdown_item(
      "GPU", fmt::format("{}, {}", stack.device, stack.target.empty() ? stack.arch : stack.target));
  if (!stack.simulated) {
    text += markdown_item("Kernel", stack.kernel) + markdown_item("amdgpu", stack.amdgpu);
  }
  Strings settings;
  for (const auto& [name, value] : stack.environment) {
    if (is_known_setting(name)) settings.push_back(fmt::format("{}={}", name, value));
  }
  return text + markdown_item("Settings", code_spans(settings));
}

std::string failure_of(const TestResult& test) {
  std::string text = indented(test.message, "", kLinesOfFailure);
  for (const std::string& call : test.calls) text += "call: " + call + "\n";
  return markdown_block(
      text + indented(last_lines_of(test.output, kLinesOfFailure), "| ", kLinesOfFailure), "text");
}

std::string test_section(const TestResult& test) {
  std::string text =
      fmt::format("\n### Reproducer\n\nThe test `{}` of hipcts, a conformance suite for HIP{}:\n\n",
                  test.name, test.origin.source.empty() ? "" : " (`" + test.origin.source + "`)");
  if (!test.replay.empty()) text += markdown_block(test.replay, "sh") + "\n";
  return text + failure_of(test);
}

}  // namespace

std::string issue_about(const Finding& finding, const Results& results) {
  const Defect& defect = finding.defect;
  std::string text = fmt::format("## {}\n\n", markdown_text(defect.summary));
  for (const std::string& promise : promises_of(finding)) text += markdown_item("Promise", promise);
  text += markdown_item("Input", defect.input) + markdown_item("Got", defect.wrong) +
          markdown_item("Want", defect.right) +
          markdown_item("Impact", defect.impact.empty() ? "" : impact_and_basis_of(defect)) +
          markdown_item("Workaround", defect.workaround);
  text += markdown_item("Seen", finding.state == State::showed ? where_it_was_seen(results.stack)
                                : finding.state == State::absent
                                    ? "NOT on the stack below, where its tests passed"
                                    : "NOT on the stack below, where none of its tests could tell");
  if (!defect.reproducer.empty()) {
    text +=
        fmt::format("\n### Reproducer\n\nSave it as `{}.hip`. Its first line is the command.\n\n{}",
                    finding.id, markdown_block(defect.reproducer, "cpp"));
  } else if (!finding.tests.empty()) {
    text += test_section(*finding.tests.front());
  }
  text += "\n### Cause\n\n" +
          markdown_item("At fault, in the newest release that has it", defect.at_fault) +
          markdown_item("Evidence", defect.evidence) + markdown_item("Releases", defect.releases);
  return text + stack_section(results.stack);
}

std::string issue_about(const TestResult& test, const Results& results) {
  const std::string subject = test.covers.empty() ? "" : code_spans(test.covers) + ": ";
  const char* verb = test.outcome == Status::crash     ? "crashes"
                     : test.outcome == Status::timeout ? "hangs"
                                                       : "fails";
  std::string text = fmt::format("## {}`{}` {}\n\n", markdown_text(subject), test.name, verb);
  text += markdown_item("Promise", test.origin.promise_in_words());
  text += markdown_item("Seen", where_it_was_seen(results.stack));
  text += markdown_item("Cause",
                        results.has(kBasicCallsWork) && test.name != kBasicCallsWork
                            ? fmt::format("may follow from `{}`, which failed too", kBasicCallsWork)
                            : "not traced yet");
  return text + test_section(test) + stack_section(results.stack);
}

}  // namespace runner
