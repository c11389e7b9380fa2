#include "common/program/command_line.h"

#include <CLI/CLI.hpp>
#include <map>
#include <utility>

#include "common/program/catalog.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

struct DeclaredFlag {
  IntegerFlag::Spec spec;
  std::int64_t* value;
};

std::vector<DeclaredFlag>& declared_flags() {
  static std::vector<DeclaredFlag> flags;
  return flags;
}

constinit Settings current_settings;

constexpr const char* kFaultsDevice = "faults_device";
constexpr const char* kExhaustsMemory = "exhausts_memory";

void allow(const std::vector<std::string>& labels) {
  for (const std::string& label : labels) {
    current_settings.may_fault_device |= label == kFaultsDevice || label == "all";
    current_settings.may_exhaust_memory |= label == kExhaustsMemory || label == "all";
  }
}

}  // namespace

bool Settings::allows(std::string_view label) const {
  if (label == kFaultsDevice) return may_fault_device;
  return label != kExhaustsMemory || may_exhaust_memory;
}

const Settings& settings() { return current_settings; }

void set_seed(std::uint64_t seed) { current_settings.seed = seed; }

IntegerFlag::IntegerFlag(Spec spec) : value_(spec.fallback) {
  declared_flags().push_back({std::move(spec), &value_});
}

CommandLine parse_command_line(int argc, char** argv) {
  std::map<std::string, Level> levels;
  for (const Level level : {Level::smoke, Level::standard, Level::exhaustive}) {
    levels.emplace(name_of(level), level);
  }
  std::string level(name_of(current_settings.level));
  const CLI::Range not_negative(std::int64_t{0}, std::int64_t{INT64_MAX});

  CommandLine line;
  CLI::App app("Conformance tests for HIP. Every --gtest_* flag works too.", "hipcts");
  app.option_defaults()->always_capture_default()->take_last();
  app.add_option("--level", level, "How much to test")->check(CLI::IsMember(levels));
  app.add_option("--seed", current_settings.seed, "Seed of all random inputs")->check(not_negative);
  app.add_option("--device", current_settings.device, "The HIP device to test")
      ->check(not_negative);
  app.add_option_function<std::vector<std::string>>(
         "--allow", allow, "Also run the tests that endanger a desktop or a shared machine")
      ->delimiter(',')
      ->take_all()
      ->transform(CLI::IsMember({kFaultsDevice, kExhaustsMemory, "all", "none"}, CLI::ignore_case));
  app.add_flag("--core-dumps", current_settings.core_dumps, "Let a crash leave a core dump");
  app.add_flag("--list", line.list, "List each test's area, level and covered names; needs no GPU");
  app.add_flag("--probe", line.probe, "Check that the device answers, and describe the stack");
  app.add_option("--worker", line.worker_token)->group("");
  app.add_option("--fresh-test", line.fresh_test)->group("");
  for (const auto& [spec, value] : declared_flags()) {
    app.add_option(spec.name, *value, spec.description)->check(CLI::Range(spec.min, spec.max));
  }

  try {
    app.parse(argc, argv);
    current_settings.level = levels.at(level);
  } catch (const CLI::ParseError& error) {
    line.exit_status = app.exit(error) == 0 ? 0 : kInvalidRunStatus;
  }
  return line;
}

std::vector<std::string> settings_as_arguments() {
  const Settings defaults;
  std::vector<std::string> arguments{"--seed=" + std::to_string(settings().seed)};
  if (settings().level != defaults.level) {
    arguments.push_back("--level=" + std::string(name_of(settings().level)));
  }
  if (settings().device != defaults.device) {
    arguments.push_back("--device=" + std::to_string(settings().device));
  }
  for (const std::string label : {kFaultsDevice, kExhaustsMemory}) {
    if (settings().allows(label)) arguments.push_back("--allow=" + label);
  }
  if (settings().core_dumps) arguments.emplace_back("--core-dumps");
  for (const auto& [spec, value] : declared_flags()) {
    if (*value != spec.fallback) arguments.push_back(spec.name + "=" + std::to_string(*value));
  }
  return arguments;
}

}  // namespace hipcts
