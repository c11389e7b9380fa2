#include "runner/expectations/drafts.h"

#include <map>
#include <sstream>

#include "runner/expectations/expectation.h"
#include "runner/support/toml_table.h"

namespace runner {
namespace {

std::vector<Expectation> draft_expectations(const Results& results) {
  StackCondition this_stack;
  this_stack.platform = results.stack.platform;
  this_stack.runtime = release_of(results.stack.hip_version);

  // Tests of one suite that failed in the same way share an entry.
  std::vector<Expectation> drafts;
  std::map<std::string, std::size_t> index_by_failure;
  for (const TestResult& test : results.tests) {
    if (!is_unexpected_failure(test.status) || !test.ran() || test.name == kKeepsItsDevices)
      continue;
    const std::string failure = test.name.substr(0, test.name.find('.') + 1) +
                                name_of(test.status) + name_of(test.outcome) +
                                join(test.signature, "\n");
    if (const auto [found, added] = index_by_failure.emplace(failure, drafts.size()); !added) {
      drafts[found->second].tests.push_back(test.name);
      continue;
    }
    Expectation& draft = drafts.emplace_back(expect_again(test));
    draft.id = "draft-" + test.name;
    draft.summary =
        "Not reviewed: " + printable(replace_all(test.message.substr(0, 120), "\n", " "));
    draft.evidence = "Not reviewed: seen with " + describe(results.stack);
    draft.stacks = {this_stack};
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
  const std::vector<Expectation> drafts = draft_expectations(results);
  if (drafts.empty()) return "";
  std::ostringstream out;
  out << "# Drafts. Find each cause, then rewrite summary and evidence, narrow the stacks, and "
         "pin\n"
      << "# the wrong values with `values`, `off_by` or `at_most`.\n"
      << "format = 1\n";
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
