#include "runner/expectations/drafts.h"

#include <map>
#include <sstream>

#include "runner/expectations/expectation.h"
#include "runner/results/causes.h"
#include "runner/support/toml_table.h"

namespace runner {
namespace {

void widen_to(const TestResult& test, Expectation& draft) {
  draft.tests.push_back(test.name);
  for (const WayToFail& way : ways_of(test)) {
    const auto is_same = [&way](const WayToFail& other) {
      return other.how == way.how && other.message.source() == way.message.source() &&
             other.unwritten == way.unwritten;
    };
    if (std::ranges::none_of(draft.fails, is_same)) draft.fails.push_back(way);
  }
}

Expectation draft_for(const TestResult& test, const Cause& cause, const Stack& stack) {
  Expectation draft = expect_again(test);
  draft.id = "draft-" + test.name;
  const std::string complaint = printable(replace_all(test.message.substr(0, 120), "\n", " "));
  const bool is_alone = cause.tests.size() == 1 || cause.function.empty();
  draft.summary = "Not reviewed: " + (is_alone ? "" : cause.title + ": ") + complaint;
  draft.evidence = "Not reviewed: seen with " + describe(stack);
  StackCondition& this_stack = draft.stacks.emplace_back();
  this_stack.platform = stack.platform;
  this_stack.runtime = release_of(stack.hip_version);
  return draft;
}

// The failures of one cause share an entry, but a flaky one must not let the others pass.
std::vector<Expectation> draft_expectations(const std::vector<Cause>& causes, const Stack& stack) {
  std::vector<Expectation> drafts;
  for (const Cause& cause : causes) {
    std::map<bool, Expectation> by_flakiness;
    for (const TestResult* test : cause.tests) {
      if (!is_unexpected_failure(test->status) || !test->ran() || test->name == kKeepsItsDevices) {
        continue;
      }
      Expectation& draft = by_flakiness[test->status == Status::flaky];
      if (draft.tests.empty()) {
        draft = draft_for(*test, cause, stack);
      } else {
        widen_to(*test, draft);
      }
      if (cause.is_basic_call()) break;
    }
    for (auto& [is_flaky, draft] : by_flakiness) drafts.push_back(std::move(draft));
  }
  return drafts;
}

std::string seal_of(const std::string& body) {
  return "\n# The next run replaces this file, unless it has been edited since " + digest_of(body) +
         ".\n";
}

std::string in_quotes(const std::string& text) {
  std::ostringstream stream;
  const bool is_one_line = text.find('\n') == std::string::npos;
  const auto style =
      is_one_line ? toml::format_flags::allow_literal_strings : toml::format_flags::none;
  stream << toml::toml_formatter(toml::value(text), style);
  return stream.str();
}

}  // namespace

// Written key by key, since toml++ would sort them and bury the id.
std::string drafts_toml(const Results& results) {
  const std::vector<Cause> causes = causes_of(results);
  const std::vector<Expectation> drafts = draft_expectations(causes, results.stack);
  if (drafts.empty()) return "";
  std::ostringstream out;
  out << "# Drafts. Find each cause, then rewrite summary and evidence, narrow the stacks, and "
         "pin\n"
      << "# the wrong values with `values`, `off_by` or `at_most`. Add `impact` and `basis`.\n";
  if (const Cause& first = causes.front(); first.is_basic_call()) {
    out << "# " << first_line_of(first.title, 200) << ". So "
        << counted(first.tests.size() - 1, "other failure") << " got no draft.\n";
  }
  out << "format = 1\n";
  for (const Expectation& draft : drafts) {
    out << "\n[[defect]]\nid = " << in_quotes(draft.id)
        << "\nsummary = " << in_quotes(draft.summary)
        << "\nevidence = " << in_quotes(draft.evidence) << "\ntests = [\n";
    for (const std::string& test : draft.tests) out << "  " << in_quotes(test) << ",\n";
    out << "]\n";
    const StackCondition& stack = draft.stacks.front();
    if (!stack.platform.empty() && !stack.runtime.text().empty()) {
      out << "stacks = [{ platform = " << in_quotes(stack.platform)
          << ", runtime = " << in_quotes(stack.runtime.text()) << " }]\n";
    }
    out << "fails = [\n";
    for (const WayToFail& way : draft.fails) {
      out << "  { how = " << in_quotes(name_of(way.how))
          << ", message = " << in_quotes(way.message.source())
          << (way.unwritten ? ", unwritten = true" : "") << " },\n";
    }
    out << "]\n" << (draft.intermittent ? "intermittent = true\n" : "");
  }
  return out.str() + seal_of(out.str());
}

bool are_unedited_drafts(const std::string& text) {
  const std::string body = text.substr(0, text.size() - std::min(text.size(), seal_of("").size()));
  return text == body + seal_of(body);
}

}  // namespace runner
