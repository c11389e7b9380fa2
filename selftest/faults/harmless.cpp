#include "selftest/faults/harmless.h"

#include "runner/expectations/version_range.h"
#include "runner/support/toml_table.h"

namespace faults {

std::vector<Harmless> read_harmless(const std::string& runtime) {
  const toml::table document =
      runner::read_toml(runner::beside_program("../share/hipcts/harmless.toml"));
  std::vector<Harmless> list;
  for (const toml::node* node : runner::Table(document, {"format", "harmless"}).list("harmless")) {
    const runner::Table table(*node, {"faults", "reason", "runtime"});
    table.require({"faults", "reason"});
    runner::VersionRange releases;
    table.parse_text("runtime",
                     [&](const std::string& text) { releases = runner::VersionRange(text); });
    if (releases.holds_for(runtime)) list.push_back({table.texts("faults"), table.text("reason")});
  }
  return list;
}

std::string why_harmless(const std::vector<Harmless>& list, const std::string& fault) {
  for (const Harmless& entry : list) {
    if (runner::matches_any(entry.globs, fault)) return entry.reason;
  }
  return "";
}

}  // namespace faults
