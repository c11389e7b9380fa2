#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "sim/machine/sanitizer.h"
#include "sim/machine/settings.h"

namespace hipsim {
namespace {

namespace fs = std::filesystem;

// As in a shell.
constexpr int kCannotExecuteStatus = 126;
constexpr int kNotFoundStatus = 127;

// Appending keeps first whatever has to be, such as a sanitizer's library.
void append_to_list(const char* variable, const std::string& entry) {
  const char* old = std::getenv(variable);
  const std::string list = old == nullptr || *old == '\0' ? entry : old + (":" + entry);
  setenv(variable, list.c_str(), 1);
}

void preload_simulator(bool with_opengl) {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const fs::path library = prefix / HIPSIM_LIBRARY;
  const std::string path = library.string();
  if (!fs::exists(library)) throw std::runtime_error("the simulator is missing: " + path);
  if (path.find_first_of(":;") != std::string::npos) {
    throw std::runtime_error("a library cannot be preloaded from a path with ':' or ';': " + path);
  }
  append_to_list("ASAN_OPTIONS", kAddressSanitizerOption);
  if (with_opengl) append_to_list("LD_LIBRARY_PATH", library.parent_path() / "opengl");
  if (path.find(' ') == std::string::npos) {
    append_to_list("LD_PRELOAD", path);
  } else {
    // Spaces separate the entries of LD_PRELOAD, but not those of the search path.
    append_to_list("LD_LIBRARY_PATH", library.parent_path());
    append_to_list("LD_PRELOAD", library.filename());
  }
}

int execute(std::vector<std::string>& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments.front(), arguments.data());
  const int error = errno;
  std::cerr << "hipsim: cannot run " << command.front() << ": " << std::strerror(error) << '\n';
  return error == ENOENT ? kNotFoundStatus : kCannotExecuteStatus;
}

// Not a positional option, since CLI11 would read an argument such as [a,b] as a list.
std::vector<std::string> command_of(const CLI::App& app) {
  std::vector<std::string> words = app.remaining();
  if (!words.empty() && words.front() == "--") {
    words.erase(words.begin());
  } else if (!words.empty() && words.front().starts_with('-')) {
    throw CLI::ExtrasError({words.front()});
  }
  if (words.empty()) throw CLI::RequiredError("A command");
  return words;
}

Problems problems_to_report(bool checks, bool strict, const std::vector<std::string>& ignored) {
  Problems problems{checks ? Problems::kAll : strict ? Problems::bit_of(Problem::missing_wait) : 0};
  for (const std::string& name : ignored) {
    problems.bits &= ~(1U << (std::ranges::find(kProblemNames, name) - kProblemNames.begin()));
  }
  return problems;
}

int launch(int argc, char** argv) {
  std::vector<std::string> names;
  for (const Architecture& architecture : architectures()) names.emplace_back(architecture.name);
  std::vector<std::string> machine_names;
  for (const Machine& machine : machines()) machine_names.emplace_back(machine.name);
  Settings settings;
  std::string machine(settings.machine->name);
  std::string name(settings.architecture->name);
  bool with_opengl = false;
  bool checks = false;
  std::vector<std::string> ignored;
  std::vector<std::string> command;

  CLI::App app("Runs a HIP program on simulated AMD GPUs.", "hipsim");
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", HIPSIM_VERSION);
  app.add_option("--arch", name, "The GPU architecture")
      ->transform(CLI::IsMember(names, CLI::ignore_case));
  app.add_option("--machine", machine, "The kind of computer that holds the GPUs")
      ->transform(CLI::IsMember(machine_names, CLI::ignore_case));
  app.add_option("--devices", settings.devices, "How many GPUs")
      ->check(CLI::Range(1U, kDeviceLimit));
  app.add_option("--seed", settings.seed, "Chooses the order of waves and the junk in fresh memory")
      ->check(CLI::NonNegativeNumber.description(""));
  app.add_flag("--opengl", with_opengl, "Replaces libGL and Xlib with ones that have only buffers");
  app.add_flag("--check", checks, "Reports the bugs of kernels, and then ends with status 87");
  app.add_flag("--strict", settings.scrutiny.strict,
               "Simulates caches and slow memory, so that a missing fence or wait shows");
  app.add_option("--ignore", ignored, "What not to report, with commas between")
      ->transform(CLI::IsMember(
          std::vector<std::string>(kProblemNames.begin(), kProblemNames.end()), CLI::ignore_case))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  app.prefix_command();
  app.footer("The program and its arguments come last: hipsim [OPTIONS] -- COMMAND...");
  try {
    app.parse(argc, argv);
    command = command_of(app);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageExitStatus;
  }

  setenv(kArchitectureVariable, name.c_str(), 1);
  setenv(kMachineVariable, machine.c_str(), 1);
  setenv(kDevicesVariable, std::to_string(settings.devices).c_str(), 1);
  setenv(kSeedVariable, std::to_string(settings.seed).c_str(), 1);
  setenv(kStrictVariable, settings.scrutiny.strict ? "1" : "0", 1);
  settings.scrutiny.checked = problems_to_report(checks, settings.scrutiny.strict, ignored);
  setenv(kCheckedVariable, std::to_string(settings.scrutiny.checked.bits).c_str(), 1);
  // ROCr would carve small allocations out of one block, where an overrun hits a neighbour.
  if (settings.scrutiny.checks_bounds()) setenv("HSA_DISABLE_FRAGMENT_ALLOCATOR", "1", 1);
  preload_simulator(with_opengl);
  return execute(command);
}

}  // namespace
}  // namespace hipsim

int main(int argc, char** argv) {
  try {
    return hipsim::launch(argc, argv);
  } catch (const std::runtime_error& error) {
    std::cerr << "hipsim: " << error.what() << '\n';
    return hipsim::kUsageExitStatus;
  }
}
