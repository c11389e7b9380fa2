#include "runner/execution/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace runner {
namespace {

// GoogleTest's "A*:B*-C*".
class NameFilter {
 public:
  explicit NameFilter(const std::string& filter) {
    const std::size_t dash = filter.find('-');
    wanted_ = split(dash == 0 ? "*" : filter.substr(0, dash), ':');
    if (dash != std::string::npos) unwanted_ = split(filter.substr(dash + 1), ':');
  }

  bool accepts(const std::string& name) const {
    return matches_any(wanted_, name) && !matches_any(unwanted_, name);
  }

 private:
  Strings wanted_;
  Strings unwanted_;
};

void check_areas_and_covers(const Tests& all, const RunOptions& options) {
  for (const std::string& area : options.areas) {
    const Strings areas = areas_of(all);
    if (contains(areas, area)) continue;
    throw InvalidRun(
        fmt::format("there is no area '{}'; the areas are {}", area, join(areas, ", ")));
  }
  for (const std::string& name : options.covers) {
    const auto covers_it = [&name](const TestInfo& test) { return contains(test.covers, name); };
    if (std::none_of(all.begin(), all.end(), covers_it)) {
      throw InvalidRun(fmt::format("no test covers '{}'", name));
    }
  }
}

Tests grouped_by_suite(const std::vector<const TestInfo*>& tests) {
  std::unordered_map<std::string, std::size_t> positions;
  std::vector<std::vector<const TestInfo*>> suites;
  for (const TestInfo* test : tests) {
    const auto [position, is_new] = positions.emplace(test->suite(), suites.size());
    if (is_new) suites.emplace_back();
    suites[position->second].push_back(test);
  }
  Tests grouped;
  for (const auto& suite : suites) {
    for (const TestInfo* test : suite) grouped.push_back(*test);
  }
  return grouped;
}

}  // namespace

Tests select_tests(const Tests& all, const RunOptions& options) {
  check_areas_and_covers(all, options);
  const NameFilter filter(options.filter);
  const auto is_asked_for = [&options](const std::string& name) {
    return contains(options.covers, name);
  };
  std::vector<const TestInfo*> selected;
  std::size_t above_level = 0;
  for (const TestInfo& test : all) {
    if (!filter.accepts(test.name)) continue;
    if (!options.areas.empty() && !contains(options.areas, test.area)) continue;
    if (!options.covers.empty() &&
        std::none_of(test.covers.begin(), test.covers.end(), is_asked_for)) {
      continue;
    }
    if (rank_of(test.level) <= rank_of(options.level)) {
      selected.push_back(&test);
    } else {
      ++above_level;
    }
  }
  if (!selected.empty()) return grouped_by_suite(selected);
  if (above_level != 0) {
    throw InvalidRun(fmt::format("nothing is selected at --level {}; a higher one has {}",
                                 options.level, counted(above_level, "matching test")));
  }
  throw InvalidRun(fmt::format(
      "nothing is selected: none of {} matches --filter '{}'{}", counted(all.size(), "test"),
      options.filter,
      options.areas.empty() && options.covers.empty() ? "" : " together with --area and --covers"));
}

Tests shard_of(const Tests& tests, Shard shard) {
  Tests part;
  for (std::size_t i = shard.index - 1; i < tests.size(); i += shard.count)
    part.push_back(tests[i]);
  if (part.empty()) {
    throw InvalidRun(fmt::format("nothing is selected: {} cannot fill {} shards",
                                 counted(tests.size(), "test"), shard.count));
  }
  return part;
}

Strings names_of(const Tests& tests) {
  Strings names;
  for (const TestInfo& test : tests) names.push_back(test.name);
  return names;
}

Strings areas_of(const Tests& tests) {
  std::set<std::string> areas;
  for (const TestInfo& test : tests) areas.insert(test.area);
  return {areas.begin(), areas.end()};
}

std::string digest_of(const Tests& tests) {
  std::uint64_t fnv1a = 0xcbf29ce484222325;
  for (const unsigned char byte : join(names_of(tests), "\n"))
    fnv1a = (fnv1a ^ byte) * 0x100000001b3;
  return fmt::format("{:016x}", fnv1a);
}

int rank_of(const std::string& level) {
  return static_cast<int>(std::find(kLevels.begin(), kLevels.end(), level) - kLevels.begin());
}

}  // namespace runner
