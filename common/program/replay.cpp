#include "common/program/replay.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "api/shell_word.h"
#include "common/program/command_line.h"

namespace hipcts {
namespace {

// What a launcher, or a word before the command, sets to choose the libraries and the GPU.
constexpr std::string_view kStackVariables[] = {"LD_PRELOAD=",
                                                "LD_LIBRARY_PATH=",
                                                "HIPSIM_",
                                                "HSA_OVERRIDE_GFX_VERSION",
                                                "HSA_XNACK=",
                                                "HIP_VISIBLE_DEVICES=",
                                                "ROCR_VISIBLE_DEVICES=",
                                                "CUDA_VISIBLE_DEVICES="};

}  // namespace

std::string replay_command(const TestCase& test) {
  std::string command;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    const auto starts_it = [&](std::string_view start) { return setting.starts_with(start); };
    if (std::ranges::any_of(kStackVariables, starts_it)) command += api::shell_word(setting) + " ";
  }
  if (!command.empty()) command.insert(0, "env ");
  command += api::shell_word(std::filesystem::read_symlink("/proc/self/exe").string());
  command += " --gtest_filter=" + test.full_name();
  for (const std::string& argument : settings_as_arguments()) command += " " + argument;
  return command;
}

}  // namespace hipcts
