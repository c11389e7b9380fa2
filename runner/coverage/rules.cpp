#include "runner/coverage/rules.h"

#include "runner/support/toml_table.h"

namespace runner {
namespace {

std::vector<CoverageRule> read_rules(const Table& document, const std::string& key) {
  std::vector<CoverageRule> rules;
  for (const toml::node* node : document.list(key)) {
    const Table table(*node, {"names", "headers", "reason"});
    table.require({"reason"});
    rules.push_back({table.texts("names"), table.texts("headers"), table.text("reason")});
  }
  return rules;
}

}  // namespace

CoverageRules read_coverage_rules(const std::string& path) {
  const toml::table document = read_toml(path);
  const Table table(document, {"format", "runtime_headers", "not_api", "untested"});
  table.require({"runtime_headers"});
  return {table.texts("runtime_headers"), read_rules(table, "not_api"),
          read_rules(table, "untested")};
}

std::string reason_among(const std::vector<CoverageRule>& rules, const std::string& name,
                         const std::string& header) {
  for (const CoverageRule& rule : rules) {
    if (matches_any(rule.names, name) || matches_any(rule.headers, header)) return rule.reason;
  }
  return "";
}

}  // namespace runner
