#include "runner/execution/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "runner/support/pattern.h"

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

  bool wants(const std::string& name) const { return matches_any(wanted_, name); }
  bool excludes(const std::string& name) const { return matches_any(unwanted_, name); }

 private:
  Strings wanted_;
  Strings unwanted_;
};

// As ctest's -L and -LE: each pattern is looked for in each label.
class LabelFilter {
 public:
  LabelFilter(const Tests& all, const RunOptions& options) {
    std::set<std::string> labels;
    for (const TestInfo& test : all) {
      for (const std::string& label : labels_of(test, kLevels.back())) labels.insert(label);
    }
    const auto matching = [&labels](const std::string& pattern) {
      const Pattern compiled(pattern);
      Strings found;
      std::copy_if(labels.begin(), labels.end(), std::back_inserter(found),
                   [&](const std::string& label) { return compiled.occurs_in(label); });
      if (!found.empty()) return found;
      throw InvalidRun(fmt::format("no label matches '{}'; the labels are {}", pattern,
                                   join({labels.begin(), labels.end()}, ", ")));
    };
    for (const std::string& pattern : options.labels) wanted_.push_back(matching(pattern));
    for (const std::string& pattern : options.excluded_labels)
      unwanted_.push_back(matching(pattern));
  }

  bool accepts(const Strings& labels) const {
    const auto has_one_of = [&labels](const Strings& some) {
      return std::ranges::find_first_of(labels, some) != labels.end();
    };
    return std::ranges::all_of(wanted_, has_one_of) && std::ranges::none_of(unwanted_, has_one_of);
  }

 private:
  std::vector<Strings> wanted_;
  std::vector<Strings> unwanted_;
};

bool covers_any(const TestInfo& test, const Strings& globs) {
  return std::ranges::any_of(test.covers,
                             [&](const auto& name) { return matches_any(globs, name); });
}

void check_areas_and_covers(const Tests& all, const RunOptions& options) {
  for (const std::string& area : options.areas) {
    const Strings areas = areas_of(all);
    if (contains(areas, area)) continue;
    throw InvalidRun(
        fmt::format("there is no area '{}'; the areas are {}", area, join(areas, ", ")));
  }
  for (const std::string& name : options.covers) {
    const Strings just_this{name};
    const auto covers_it = [&](const TestInfo& test) { return covers_any(test, just_this); };
    if (std::ranges::none_of(all, covers_it) &&
        std::ranges::none_of(all, &TestInfo::reports_unbuilt_file)) {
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

Tests select_tests(const Tests& all, const RunOptions& options, std::size_t* above_level) {
  check_areas_and_covers(all, options);
  const NameFilter filter(options.filter);
  const LabelFilter labels(all, options);
  const auto is_asked_for = [&](const TestInfo& test) {
    return filter.wants(test.name) &&
           (options.covers.empty() || covers_any(test, options.covers)) &&
           (options.only.empty() || matches_any(options.only, test.name));
  };
  std::vector<const TestInfo*> selected;
  std::size_t too_high = 0;
  for (const TestInfo& test : all) {
    if (filter.excludes(test.name) || !labels.accepts(labels_of(test, options.level))) continue;
    if (!options.areas.empty() && !contains(options.areas, test.area)) continue;
    // Nobody knows which names an unbuilt file held.
    if (!is_asked_for(test) && !test.reports_unbuilt_file()) continue;
    if (rank_of(test.level) <= rank_of(options.level)) {
      selected.push_back(&test);
    } else {
      ++too_high;
    }
  }
  if (above_level != nullptr) *above_level = too_high;
  // They come first, since they explain other failures.
  std::ranges::stable_partition(selected, &TestInfo::checks_basic_call);
  std::ranges::stable_partition(selected, &TestInfo::reports_unbuilt_file);
  if (!selected.empty()) {
    Tests tests = grouped_by_suite(selected);
    for (TestInfo& test : tests)
      test.is_asked_for = !test.reports_unbuilt_file() || is_asked_for(test);
    return tests;
  }
  if (too_high != 0) {
    throw InvalidRun(fmt::format("nothing is selected at --level {}; a higher one has {}",
                                 options.level, counted(too_high, "matching test")));
  }
  if (!options.only.empty()) {
    throw InvalidRun(
        fmt::format("nothing is selected: no test that failed in {} is in this program and matches "
                    "the other flags",
                    options.rerun_failed));
  }
  const bool is_narrowed = !options.areas.empty() || !options.covers.empty() ||
                           !options.labels.empty() || !options.excluded_labels.empty();
  throw InvalidRun(fmt::format(
      "nothing is selected: none of {} matches --filter '{}'{}", counted(all.size(), "test"),
      options.filter, is_narrowed ? " together with --area, --covers and the labels" : ""));
}

Strings labels_of(const TestInfo& test, const std::string& level) {
  Strings labels{"conformance", test.area};
  const int lowest = rank_of(test.level);
  labels.insert(labels.end(), kLevels.begin() + lowest,
                kLevels.begin() + std::max(lowest, rank_of(level)) + 1);
  labels.insert(labels.end(), test.labels.begin(), test.labels.end());
  return labels;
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

std::string digest_of(const Tests& tests) { return digest_of(join(names_of(tests), "\n")); }

int rank_of(const std::string& level) {
  return static_cast<int>(std::find(kLevels.begin(), kLevels.end(), level) - kLevels.begin());
}

}  // namespace runner
