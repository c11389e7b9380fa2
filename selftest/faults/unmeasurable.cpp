#include "selftest/faults/unmeasurable.h"

#include "runner/expectations/version_range.h"
#include "runner/support/toml_table.h"

namespace faults {

std::vector<Unmeasurable> read_unmeasurable(const std::string& runtime) {
  const toml::table document =
      runner::read_toml(runner::beside_program("../share/hipcts/unmeasurable.toml"));
  std::vector<Unmeasurable> list;
  for (const toml::node* node :
       runner::Table(document, {"format", "unmeasurable"}).list("unmeasurable")) {
    const runner::Table table(*node, {"faults", "reason", "runtime"});
    table.require({"faults", "reason"});
    runner::VersionRange releases;
    table.parse_text("runtime",
                     [&](const std::string& text) { releases = runner::VersionRange(text); });
    if (releases.holds_for(runtime)) list.push_back({table.texts("faults"), table.text("reason")});
  }
  return list;
}

std::string why_unmeasurable(const std::vector<Unmeasurable>& list, const std::string& fault) {
  for (const Unmeasurable& entry : list) {
    if (runner::matches_any(entry.globs, fault)) return entry.reason;
  }
  return "";
}

}  // namespace faults
