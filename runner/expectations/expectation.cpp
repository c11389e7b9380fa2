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

std::string reproducer_of(const Expectation& entry) {
  constexpr std::size_t kMaxMebibytes = 1;
  const auto path =
      reproducers_in(std::filesystem::path(entry.file).parent_path()) / (entry.id + ".hip");
  std::error_code no_such_file;
  const bool exists = entry.id.find('/') == std::string::npos &&
                      std::filesystem::is_regular_file(path, no_such_file);
  return exists ? printable(read_file(path, kMaxMebibytes)) : "";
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
         simulated.value_or(stack.simulated) == stack.simulated &&
         checked.value_or(stack.checked) == stack.checked;
}

std::string StackCondition::in_words() const {
  Strings parts;
  const auto add = [&parts](const std::string& name, const std::string& value) {
    if (!value.empty()) parts.push_back(fmt::format("{} `{}`", name, value));
  };
  add("platform", platform);
  add("headers", header.text());
  add("runtime", runtime.text());
  add("compiler", compiler.text());
  add("built with", join(device_flags, " "));
  add("built without", join(without_device_flags, "`, `"));
  add("architecture", join(arch, "`, `"));
  if (simulated) parts.emplace_back(*simulated ? "simulated" : "on hardware");
  if (checked) parts.emplace_back(*checked ? "with `--check`" : "without `--check`");
  return parts.empty() ? "all" : join(parts, ", ");
}

bool Expectation::applies_to(const Stack& stack) const {
  if (unsimulated && !stack.simulated) return false;
  return is_empty_or_any_holds(stacks, stack);
}

bool Expectation::applies_to_release(const Stack& release) const {
  return stacks.empty() || std::ranges::any_of(stacks, [&release](const StackCondition& one) {
           return (one.platform.empty() || one.platform == release.platform) &&
                  one.header.holds_for(release.header_version) &&
                  one.runtime.holds_for(release.hip_version) &&
                  (release.compiler.empty() || one.compiler.holds_for(release.compiler));
         });
}

bool Expectation::binds_on(const Stack& stack) const {
  // Any further flag may hide a defect, as --check may, so it makes the stack an unseen one.
  return seen.empty() || std::ranges::any_of(seen, [&stack](const StackCondition& one) {
           return one.holds_for(stack) && one.device_flags == flags_of(stack) &&
                  one.checked.value_or(false) == stack.checked;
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
      entry.reproducer = reproducer_of(entry);
      entries.push_back(std::move(entry));
    }
  }
  for (Expectation& entry : entries) {
    if (!entry.area.empty()) entry.seen = seen;
  }
  return entries;
}

std::optional<Stack> newest_release(const std::vector<Expectation>& entries) {
  static const Pattern kOneVersion("^[0-9]+(\\.[0-9]+)+$");
  std::optional<Stack> newest;
  if (entries.empty()) return newest;
  for (const StackCondition& seen : entries.front().seen) {
    const std::string& version = seen.runtime.text();
    if (seen.platform == "nvidia" || !kOneVersion.occurs_in(version)) continue;
    if (newest && !VersionRange(">" + newest->hip_version).holds_for(version)) continue;
    newest = Stack();
    newest->platform = "amd";
    newest->hip_version = version;
    newest->header_version = seen.header.text().empty() ? version : seen.header.text();
    newest->compiler = seen.compiler.text();
  }
  return newest;
}

std::filesystem::path reproducers_in(const std::filesystem::path& folder) {
  return folder / "reproducers";
}

Expectation expect_again(const TestResult& test) {
  Expectation entry;
  entry.tests = {test.name};
  entry.intermittent = test.status == Status::flaky;
  entry.fails = ways_of(test);
  return entry;
}

}  // namespace runner
