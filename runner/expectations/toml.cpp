#include "runner/expectations/toml.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "runner/expectations/pattern.h"
#include "runner/support/files.h"

namespace runner {
namespace {

constexpr std::size_t kMaxExpectationsMebibytes = 4;

[[noreturn]] void refuse(const toml::source_region& where, const std::string& cause) {
  throw InvalidRun(*where.path + ":" + std::to_string(where.begin.line) + ": " + cause);
}

// A table whose keys are all known. Wherever a list is wanted, a single item will do.
class Table {
 public:
  Table(const toml::node& node, const Strings& keys) : table_(node.as_table()) {
    if (table_ == nullptr) refuse(node.source(), "expected a table of " + join(keys, ", "));
    for (const auto& [key, value] : *table_) {
      const std::string name(key.str());
      if (!contains(keys, name)) {
        refuse(value.source(), "unknown key '" + name + "'; the keys here are " + join(keys, ", "));
      }
    }
  }

  void require(const Strings& keys) const {
    for (const std::string& key : keys) {
      if (!table_->contains(key)) refuse(table_->source(), "'" + key + "' is missing");
    }
  }

  void check(const std::string& key, bool holds, const std::string& demand) const {
    if (!holds) refuse(table_->get(key)->source(), "'" + key + "' must be " + demand);
  }

  std::vector<const toml::node*> list(const std::string& key) const {
    const toml::node* node = table_->get(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node->as_array()) items.push_back(&item);
    check(key, !items.empty(), "left out or have an item");
    return items;
  }

  Strings texts(const std::string& key) const {
    Strings texts;
    for (const toml::node* item : list(key)) {
      texts.push_back(printable(item->value_or(std::string())));
      check(key, !texts.back().empty(), "text in quotes, and not empty");
    }
    return texts;
  }

  std::string text(const std::string& key) const {
    check(key, !(*table_)[key].is_array(), "one text, not a list");
    return join(texts(key), "");
  }

  std::string choice(const std::string& key, const Strings& choices) const {
    std::string chosen = lowercase(text(key));
    check(key, chosen.empty() || contains(choices, chosen), "one of " + join(choices, ", "));
    return chosen;
  }

  std::optional<bool> flag(const std::string& key) const {
    check(key, !table_->contains(key) || (*table_)[key].is_boolean(), "true or false");
    return (*table_)[key].value<bool>();
  }

  std::optional<double> positive_number(const std::string& key) const {
    const auto number = (*table_)[key].value<double>();
    check(key, !table_->contains(key) || number > 0.0, "a number above 0");
    return number;
  }

  // Gives the text to `parse`, and its complaint a place.
  template <typename Parse>
  void parse_text(const std::string& key, Parse parse) const {
    const std::string value = text(key);
    try {
      if (!value.empty()) parse(value);
    } catch (const InvalidRun& error) {
      refuse(table_->get(key)->source(), error.what());
    }
  }

 private:
  const toml::table* table_;
};

VersionRange read_range(const Table& table, const std::string& key) {
  VersionRange range;
  table.parse_text(key, [&range](const std::string& text) { range = VersionRange(text); });
  table.check(key, key == "compiler" || range.product().empty(), "numbers and comparisons only");
  return range;
}

StackCondition read_stack(const toml::node& node) {
  const Table table(node, {"platform", "header", "runtime", "compiler", "arch", "simulated"});
  StackCondition stack;
  stack.platform = table.choice("platform", {"amd", "nvidia"});
  stack.header = read_range(table, "header");
  stack.runtime = read_range(table, "runtime");
  stack.compiler = read_range(table, "compiler");
  for (const std::string& arch : table.texts("arch")) stack.arch.push_back(lowercase(arch));
  stack.simulated = table.flag("simulated");
  return stack;
}

WayToFail read_way_to_fail(const toml::node& node) {
  const Table table(node, {"how", "message"});
  table.require({"how"});
  WayToFail way{*status_named(table.choice("how", {"fail", "crash", "timeout"})),
                table.text("message")};
  if (way.how == Status::fail) table.require({"message"});
  table.parse_text("message", [](const std::string& pattern) { pattern_occurs(pattern, ""); });
  return way;
}

Expectation read_common_fields(const toml::node& node, const Table& table) {
  table.require({"id", "tests"});
  Expectation entry;
  entry.id = table.text("id");
  table.check("id", entry.id.find_first_of(" \t\n") == std::string::npos, "one word");
  entry.file = *node.source().path;
  entry.line = static_cast<int>(node.source().begin.line);
  entry.tests = table.texts("tests");
  entry.except = table.texts("except");
  for (const toml::node* stack : table.list("stacks")) entry.stacks.push_back(read_stack(*stack));
  return entry;
}

Expectation read_defect(const toml::node& node) {
  const Table table(node, {"id", "summary", "evidence", "tests", "except", "stacks", "fails",
                           "intermittent", "timeout", "input", "wrong", "right"});
  Expectation entry = read_common_fields(node, table);
  table.require({"summary", "evidence", "fails"});
  entry.summary = table.text("summary");
  entry.evidence = table.text("evidence");
  entry.input = table.text("input");
  entry.wrong = table.text("wrong");
  entry.right = table.text("right");
  for (const toml::node* way : table.list("fails")) entry.fails.push_back(read_way_to_fail(*way));
  entry.intermittent = table.flag("intermittent").value_or(false);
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

toml::table parse_file(const std::string& path) {
  try {
    return toml::parse(read_file(path, kMaxExpectationsMebibytes), path);
  } catch (const toml::parse_error& error) {
    refuse(error.source(), std::string(error.description()));
  }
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

std::vector<Expectation> read_expectations(const std::string& path) {
  const toml::table document = parse_file(path);
  if (const toml::node* format = document.get("format"); format && format->value<int>() != 1) {
    refuse(format->source(), "this hipcts-run reads only format = 1");
  }
  const Table table(document, {"format", "defect", "unsimulated"});
  std::vector<Expectation> entries;
  for (const toml::node* node : table.list("defect")) entries.push_back(read_defect(*node));
  for (const toml::node* node : table.list("unsimulated"))
    entries.push_back(read_unsimulated(*node));
  return entries;
}

// Written key by key, since toml++ would sort them and bury the id.
std::string drafts_to_toml(const std::vector<Expectation>& drafts) {
  std::ostringstream out;
  out << "# Drafts. Find each cause, then rewrite summary and evidence, and narrow the stacks.\n"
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
      out << "  { how = " << in_quotes(name_of(way.how)) << ", message = " << in_quotes(way.message)
          << " },\n";
    }
    out << "]\n" << (draft.intermittent ? "intermittent = true\n" : "");
  }
  return out.str();
}

}  // namespace runner
