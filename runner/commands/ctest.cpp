#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "runner/commands/commands.h"
#include "runner/execution/ctest_resources.h"
#include "runner/execution/devices.h"
#include "runner/execution/worker.h"

namespace runner {
namespace {

struct CtestEntry {
  std::string name;
  std::string filter;
  std::vector<const TestInfo*> tests;
};

std::string full_path(const std::string& path) {
  return path.empty() ? "" : std::filesystem::absolute(path).lexically_normal().string();
}

std::string cmake_word(const std::string& word) {
  std::string fence = "=";
  while ((word + "]").find("]" + fence + "]") != std::string::npos) fence += '=';
  return fmt::format("[{0}[{1}]{0}]", fence, word);
}

// Labels select whole entries, so tests share one only if they would have the same labels.
std::string variety_of(const TestInfo& test, const TestInfo& first_of_group) {
  std::string variety = test.area == first_of_group.area ? "" : ":" + test.area;
  if (test.level != kLevels.front()) variety += ":" + test.level;
  for (const std::string& label : test.labels) variety += ":" + label;
  return variety;
}

using SuiteSizes = std::map<std::string, std::size_t>;

std::string filter_for(const std::vector<const TestInfo*>& tests, const SuiteSizes& sizes,
                       const Tests& unbuilt) {
  std::map<std::string, Strings> suites;
  for (const TestInfo* test : tests) suites[test->suite()].push_back(test->name);
  Strings parts;
  for (const auto& [suite, names] : suites) {
    parts.push_back(names.size() == sizes.at(suite) ? suite + ".*" : join(names, ":"));
  }
  // A run takes in every unbuilt file unless it is told not to, and each belongs to one entry.
  Strings of_others;
  for (const TestInfo& test : unbuilt) {
    const auto is_it = [&test](const TestInfo* own) { return own->name == test.name; };
    if (std::ranges::none_of(tests, is_it)) of_others.push_back(test.name);
  }
  return join(parts, ":") + (of_others.empty() ? "" : "-" + join(of_others, ":"));
}

std::vector<CtestEntry> entries_for(const Tests& all, const Tests& selected, EntryPer unit) {
  SuiteSizes sizes;
  for (const TestInfo& test : all) ++sizes[test.suite()];
  Tests unbuilt;
  std::ranges::copy_if(all, std::back_inserter(unbuilt), &TestInfo::reports_unbuilt_file);
  std::map<std::string, std::vector<const TestInfo*>> groups;
  for (const TestInfo& test : selected) {
    groups[unit == EntryPer::test   ? test.name
           : unit == EntryPer::area ? test.area
                                    : test.suite()]
        .push_back(&test);
  }

  std::vector<CtestEntry> entries;
  for (const auto& [name, group] : groups) {
    std::map<std::string, std::vector<const TestInfo*>> parts;
    for (const TestInfo* test : group) parts[variety_of(*test, *group.front())].push_back(test);
    for (const auto& [variety, tests] : parts) {
      entries.push_back(
          {parts.size() == 1 ? name : name + variety, filter_for(tests, sizes, unbuilt), tests});
    }
  }
  return entries;
}

Strings command_for(const CtestEntry& entry, const RunOptions& options, const std::string& folder) {
  Strings words{std::filesystem::read_symlink("/proc/self/exe"), "--jobs=1"};
  const auto add = [&words](const std::string& flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
  };
  add("--filter", entry.filter);
  add("--out", folder + "/results/" + replace_all(replace_all(entry.name, "/", "-"), ":", "+"));
  add("--target", options.target);
  add("--arch", options.arch);
  add("--machine", options.machine);
  add("--allow", join(options.allowed, ","));
  add("--device", options.device ? std::to_string(*options.device) : "");
  add("--launcher", options.launcher);
  add("--suite", full_path(options.suite));
  add("--level", options.level);
  add("--seed", std::to_string(options.seed));
  add("--repeat", std::to_string(options.repeat));
  add("--timeout", fmt::format("{}", options.test_timeout()));
  add("--expectations-dir", full_path(options.expectations.folder));
  for (const std::string& file : options.expectations.files) add("--expectations", full_path(file));
  add("--baseline", full_path(options.baseline));
  if (options.strict) words.emplace_back("--strict");
  if (options.check) words.emplace_back("--check");
  if (options.fail_fast) words.emplace_back("--fail-fast");
  if (options.no_rerun) words.emplace_back("--no-rerun");
  if (options.always_rerun) words.emplace_back("--always-rerun");
  if (options.verbose) words.emplace_back("--verbose");
  if (!options.suite_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), options.suite_arguments.begin(), options.suite_arguments.end());
  return words;
}

// Only a backstop: the runner times each test, and may run it again alone.
double backstop_seconds(const CtestEntry& entry, const RunOptions& options) {
  constexpr double kSecondsToStart = 300;
  constexpr double kLongest = 1e6;
  double factors = 0;
  for (const TestInfo* test : entry.tests) factors += test->timeout_factor;
  const double seconds = options.test_timeout() * factors * (options.repeat + 1);
  return seconds == 0 ? kLongest : std::min(kLongest, std::ceil(seconds + kSecondsToStart));
}

std::string script_for(const CtestEntry& entry, const RunOptions& options,
                       const std::string& folder) {
  const TestInfo& typical = *entry.tests.front();
  const Strings labels = labels_of(typical, options.level);
  const std::string name = cmake_word(entry.name);
  std::string script = "add_test(" + name;
  for (const std::string& word : command_for(entry, options, folder))
    script += " " + cmake_word(word);
  return script + fmt::format(
                      ")\nset_tests_properties({} PROPERTIES LABELS {} TIMEOUT {:.0f} "
                      "SKIP_RETURN_CODE {}{}{})\n",
                      name, cmake_word(join(labels, ";")), backstop_seconds(entry, options),
                      static_cast<int>(kAllSkipped),
                      options.on_simulator() ? "" : " RESOURCE_GROUPS gpus:1",
                      typical.runs_alone ? " RUN_SERIAL TRUE" : "");
}

// Tells ctest which GPUs there are. Without any, each entry fails and says why.
std::string resources_script(Worker& worker, const Launch& launch, const std::string& folder) {
  std::vector<int> devices{first_device(launch.options())};
  Strings warnings;
  try {
    devices = usable_devices(launch, worker.probe(), warnings);
  } catch (const InvalidRun& error) {
    warnings.emplace_back(error.what());
  }
  for (const std::string& warning : warnings) say("warning: " + warning + "\n");
  const std::string path = folder + "/resources.json";
  replace_file(path, ctest_resources_json(devices));
  return fmt::format(
      "if(NOT CTEST_RESOURCE_SPEC_FILE)\n  set(CTEST_RESOURCE_SPEC_FILE {})\nendif()\n",
      cmake_word(path));
}

}  // namespace

ExitStatus ctest_command(const RunOptions& options, const std::string& folder, EntryPer unit) {
  const std::string root = full_path(folder);
  const std::string path = root + "/CTestTestfile.cmake";
  const std::string heading = "# Written by hipcts-run ctest.\n";
  if (std::filesystem::exists(path) && !read_file(path, 256).starts_with(heading)) {
    throw InvalidRun(path + " belongs to another project; choose another folder");
  }
  const Launch launch(options);
  Worker worker(launch, first_device(options));
  const Tests all = worker.list();
  const Tests selected = shard_of(select_tests(all, options), options.shard);
  const std::vector<CtestEntry> entries = entries_for(all, selected, unit);

  const Descriptor claim = claim_folder(root);
  std::string script = heading;
  if (!options.on_simulator()) script += resources_script(worker, launch, root);
  for (const CtestEntry& entry : entries) script += script_for(entry, options, root);
  replace_file(path, script);
  say(fmt::format("{} in {} ctest entries. Run them with: {}\n", counted(selected.size(), "test"),
                  entries.size(), shell_line({"ctest", "--test-dir", folder, "--no-tests=error"})));
  return kSuccess;
}

}  // namespace runner
