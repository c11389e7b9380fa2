#include "runner/expectations/toml.h"

#include <algorithm>
#include <sstream>

#include "runner/support/toml_table.h"

namespace runner {
namespace {

VersionRange read_range(const Table& table, const std::string& key) {
  VersionRange range;
  table.parse_text(key, [&range](const std::string& text) { range = VersionRange(text); });
  table.check(key, key == "compiler" || range.product().empty(), "numbers and comparisons only");
  return range;
}

Strings read_flags(const Table& table, const std::string& key) {
  Strings flags = table.texts(key);
  for (const std::string& flag : flags) {
    table.check(key, flag.find_first_of(" \t\n") == std::string::npos, "a list of single words");
  }
  return flags;
}

StackCondition read_stack(const toml::node& node) {
  const Table table(node, {"platform", "header", "runtime", "compiler", "device_flags",
                           "without_device_flags", "arch", "simulated", "checked"});
  StackCondition stack;
  stack.platform = table.choice("platform", {"amd", "nvidia"});
  stack.header = read_range(table, "header");
  stack.runtime = read_range(table, "runtime");
  stack.compiler = read_range(table, "compiler");
  stack.device_flags = read_flags(table, "device_flags");
  stack.without_device_flags = read_flags(table, "without_device_flags");
  for (const std::string& arch : table.texts("arch")) stack.arch.push_back(lowercase(arch));
  stack.simulated = table.flag("simulated");
  stack.checked = table.flag("checked");
  return stack;
}

Pattern read_pattern(const Table& table, const std::string& key) {
  Pattern pattern;
  table.parse_text(key, [&pattern](const std::string& text) { pattern = Pattern(text); });
  return pattern;
}

std::optional<Allowance> read_allowance(const Table& table, const std::string& key) {
  if (table.holds_number(key)) return Allowance{.amount = *table.positive_number(key)};
  std::optional<Allowance> allowance;
  table.parse_text(key, [&](const std::string& text) { allowance = Allowance::parse(text); });
  return allowance;
}

WayToFail read_way_to_fail(const toml::node& node) {
  const Table table(node, {"how", "message", "unwritten", "values", "off_by", "at_most"});
  table.require({"how"});
  WayToFail way{.how = *status_named(table.choice("how", {"fail", "crash", "timeout"})),
                .message = read_pattern(table, "message"),
                .unwritten = table.flag("unwritten").value_or(false),
                .values = read_pattern(table, "values"),
                .off_by = read_allowance(table, "off_by"),
                .at_most = read_allowance(table, "at_most")};
  if (way.how == Status::fail) table.require({"message"});
  table.check("how", way.how == Status::fail || !way.is_pinned(),
              "\"fail\" to have values, off_by or at_most");
  return way;
}

Expectation read_common_fields(const toml::node& node, const Table& table) {
  table.require({"id", "tests"});
  Expectation entry;
  entry.id = table.text("id");
  table.check("id", entry.id.find_first_of(" \t\n") == std::string::npos, "one word");
  entry.file = *node.source().path;
  entry.line = static_cast<int>(node.source().begin.line);
  entry.digest = digest_of((std::ostringstream() << *node.as_table()).str());
  entry.tests = table.texts("tests");
  entry.except = table.texts("except");
  for (const toml::node* stack : table.list("stacks")) entry.stacks.push_back(read_stack(*stack));
  return entry;
}

Strings names_of_impacts() {
  Strings names;
  for (const Impact& impact : kImpacts) {
    if (!impact.name.empty()) names.emplace_back(impact.name);
  }
  return names;
}

std::string releases_of(const Expectation& entry) {
  Strings stacks;
  for (const StackCondition& stack : entry.stacks) stacks.push_back(stack.in_words());
  return (stacks.empty() ? "all" : join(stacks, "; or ")) +
         (entry.intermittent ? " (not on every run)" : "");
}

Expectation read_defect(const toml::node& node) {
  const Table table(node, {"id", "summary", "evidence", "tests", "except", "stacks", "fails",
                           "intermittent", "timeout", "input", "wrong", "right", "impact", "basis",
                           "workaround", "affects", "at_fault"});
  Expectation entry = read_common_fields(node, table);
  table.require({"summary", "evidence", "fails"});
  entry.summary = table.text("summary");
  entry.evidence = table.text("evidence");
  entry.input = table.text("input");
  entry.wrong = table.text("wrong");
  entry.right = table.text("right");
  entry.impact = table.choice("impact", names_of_impacts());
  entry.basis = table.choice("basis", {"hip", "standard", "cuda"});
  entry.workaround = table.text("workaround");
  entry.at_fault = table.text("at_fault");
  entry.affects = table.texts("affects");
  for (const std::string& name : entry.affects) {
    table.check("affects", name.find_first_of(" \t\n,(") == std::string::npos,
                "a list of single names, such as [\"hipFree\", \"__hadd*\"]");
  }
  for (const toml::node* way : table.list("fails")) entry.fails.push_back(read_way_to_fail(*way));
  entry.intermittent = table.flag("intermittent").value_or(false);
  entry.releases = releases_of(entry);
  entry.timeout = table.positive_number("timeout");
  const bool may_hang =
      std::any_of(entry.fails.begin(), entry.fails.end(),
                  [](const WayToFail& way) { return way.how == Status::timeout; });
  table.check("timeout", !entry.timeout || may_hang, "left out unless 'fails' allows a timeout");
  return entry;
}

Expectation read_unsimulated(const toml::node& node) {
  const Table table(node, {"id", "reason", "tests", "except", "stacks"});
  Expectation entry = read_common_fields(node, table);
  table.require({"reason"});
  entry.unsimulated = true;
  entry.summary = table.text("reason");
  return entry;
}

}  // namespace

ExpectationFile read_expectations(const std::string& path) {
  const toml::table document = read_toml(path);
  const Table table(document, {"format", "defect", "unsimulated", "seen"});
  ExpectationFile file;
  for (const toml::node* node : table.list("defect")) file.entries.push_back(read_defect(*node));
  for (const toml::node* node : table.list("unsimulated"))
    file.entries.push_back(read_unsimulated(*node));
  for (const toml::node* node : table.list("seen")) file.seen.push_back(read_stack(*node));
  return file;
}

}  // namespace runner
