#include "runner/expectations/expectation.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "runner/expectations/toml.h"
#include "runner/support/files.h"

namespace runner {
namespace {

Strings toml_files_in(const std::string& folder) {
  std::error_code error;
  Strings files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (lowercase(entry.path().extension()) == ".toml" && !is_hidden) files.push_back(entry.path());
  }
  if (error) {
    throw InvalidRun(fmt::format("cannot read the expectations in {}: {} (see --expectations-dir)",
                                 folder, error.message()));
  }
  std::sort(files.begin(), files.end());
  return files;
}

bool is_empty_or_any_holds(const std::vector<StackCondition>& conditions, const Stack& stack) {
  const auto holds = [&stack](const StackCondition& one) { return one.holds_for(stack); };
  return conditions.empty() || std::any_of(conditions.begin(), conditions.end(), holds);
}

Strings flags_of(const Stack& stack) {
  return stack.device_flags.empty() ? Strings() : split(stack.device_flags, ' ');
}

}  // namespace

bool StackCondition::holds_for(const Stack& stack) const {
  const Strings flags = flags_of(stack);
  const auto is_given = [&flags](const std::string& flag) { return contains(flags, flag); };
  return (platform.empty() || platform == stack.platform) &&
         std::ranges::all_of(device_flags, is_given) &&
         std::ranges::none_of(without_device_flags, is_given) &&
         header.holds_for(stack.header_version) && runtime.holds_for(stack.hip_version) &&
         compiler.holds_for(stack.compiler) && (arch.empty() || matches_any(arch, stack.arch)) &&
         simulated.value_or(stack.simulated) == stack.simulated;
}

bool Expectation::applies_to(const Stack& stack) const {
  if (unsimulated && !stack.simulated) return false;
  return is_empty_or_any_holds(stacks, stack);
}

bool Expectation::binds_on(const Stack& stack) const {
  // Any further flag may hide a defect, so it makes the stack one that has not been seen.
  return seen.empty() || std::ranges::any_of(seen, [&stack](const StackCondition& one) {
           return one.holds_for(stack) && one.device_flags == flags_of(stack);
         });
}

bool Expectation::names(const std::string& test) const {
  return matches_any(tests, test) && !matches_any(except, test);
}

std::vector<Expectation> load_expectations(const ExpectationSources& sources) {
  Strings files = toml_files_in(
      sources.folder.empty() ? beside_program("../share/hipcts/expectations") : sources.folder);
  files.insert(files.end(), sources.files.begin(), sources.files.end());

  std::vector<Expectation> entries;
  std::map<std::string, std::string> places;
  std::set<std::string> real_paths;
  std::vector<StackCondition> seen;
  for (const std::string& file : files) {
    std::error_code no_real_path;  // a pipe has none
    const std::string real_path = std::filesystem::canonical(file, no_real_path);
    if (!no_real_path && !real_paths.insert(real_path).second) continue;
    ExpectationFile contents = read_expectations(file);
    const bool is_of_folder = !contains(sources.files, file);
    if (!is_of_folder && !contents.seen.empty()) {
      throw InvalidRun(file +
                       ": [[seen]] belongs in the folder of --expectations-dir, since the "
                       "entries given with --expectations always bind");
    }
    seen.insert(seen.end(), contents.seen.begin(), contents.seen.end());
    for (Expectation& entry : contents.entries) {
      if (const auto [first, added] = places.emplace(entry.id, entry.place()); !added) {
        throw InvalidRun(fmt::format("{}: the id '{}' is already used at {}", entry.place(),
                                     entry.id, first->second));
      }
      if (is_of_folder) entry.area = std::filesystem::path(file).stem().stem();
      entries.push_back(std::move(entry));
    }
  }
  for (Expectation& entry : entries) {
    if (!entry.area.empty()) entry.seen = seen;
  }
  return entries;
}

Expectation expect_again(const TestResult& test) {
  Expectation entry;
  entry.tests = {test.name};
  entry.intermittent = test.status == Status::flaky;
  entry.fails = ways_of(test);
  return entry;
}

}  // namespace runner
