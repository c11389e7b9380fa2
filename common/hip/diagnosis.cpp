#include "common/hip/diagnosis.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <vector>

namespace hipcts {
namespace {

std::optional<std::string> trouble_opening(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (file >= 0) {
    close(file);
    return std::nullopt;
  }
  if (errno == ENOENT) {
    return fmt::format(
        "there is no {}: the amdgpu driver is not loaded, or the container was started without it",
        path.string());
  }
  if (errno == EACCES || errno == EPERM) {
    return fmt::format("no permission to open {}: join its group (usually render or video)",
                       path.string());
  }
  return fmt::format("{} does not open: {}", path.string(), std::strerror(errno));
}

// Each with a space before it.
std::string variables_that_choose_gpus() {
  std::string text;
  for (const char* name : {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    if (const char* value = std::getenv(name)) text += fmt::format(" {}='{}'", name, value);
  }
  return text;
}

std::vector<std::string> parts_of(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// "gfx10-3-generic" runs on every gfx103x. LLVM's AMDGPUUsage lists the exceptions.
bool processor_covers(std::string processor, const std::string& architecture) {
  if (processor == "amdgcnspirv") return true;
  if (!processor.ends_with("-generic")) return processor == architecture;
  if (processor == "gfx9-generic") {
    return architecture.starts_with("gfx90") && architecture != "gfx908" &&
           architecture != "gfx90a";
  }
  if (processor == "gfx9-4-generic" && architecture == "gfx950") return true;
  processor.resize(processor.rfind('-'));
  std::erase(processor, '-');
  return architecture.starts_with(processor);
}

// A feature that either side leaves out may be on or off.
bool code_runs_on(std::string_view code, std::string_view target) {
  const std::vector<std::string> needs = parts_of(code, ':');
  const std::vector<std::string> has = parts_of(target, ':');
  if (needs.empty() || has.empty() || !processor_covers(needs.front(), has.front())) return false;
  return std::none_of(needs.begin() + 1, needs.end(), [&](std::string feature) {
    feature.back() = feature.back() == '+' ? '-' : '+';
    return std::ranges::count(has, feature) != 0;
  });
}

bool has_code_for(std::string_view built, std::string_view target) {
  return std::ranges::any_of(parts_of(built, ' '),
                             [&](const std::string& code) { return code_runs_on(code, target); });
}

// Each major version has its own encoding of instructions, so another's code would fault the GPU.
bool poses_as_another_generation(const DriverGpu& gpu) {
  return gpu.posing_as.major != gpu.real.major;
}

bool can_run(std::string_view built, const DriverGpu& gpu) {
  return !poses_as_another_generation(gpu) && has_code_for(built, gpu.posing_as.name());
}

std::string advice_for(std::string_view built, const DriverGpu& gpu) {
  const std::string posing = fmt::format("HSA_OVERRIDE_GFX_VERSION makes a {} pose as a {}",
                                         gpu.real.name(), gpu.posing_as.name());
  if (poses_as_another_generation(gpu)) {
    return posing + ", whose code it cannot run: unset or correct the variable";
  }
  std::string advice = target_mismatch(built, gpu.posing_as.name()).value_or("");
  if (gpu.posing_as != gpu.real) return fmt::format("{}, and {}", posing, advice);
  const GfxVersion sibling{gpu.real.major, gpu.real.minor, 0};
  if (sibling.major < 10 || !has_code_for(built, sibling.name())) return advice;
  return fmt::format("{}, or set HSA_OVERRIDE_GFX_VERSION={}.{}.0", advice, sibling.major,
                     sibling.minor);
}

}  // namespace

std::string likely_cause_of_no_device(const DriverFiles& files) {
  if (const auto trouble = trouble_opening(files.kfd)) return *trouble;
  const std::vector<DriverGpu> gpus = gpus_of_driver(files);
  if (gpus.empty()) return "the amdgpu driver is loaded but lists no GPU: see dmesg";
  const std::vector<DriverGpu> visible = visible_gpus(files);
  if (visible.empty()) return "every GPU is hidden by" + variables_that_choose_gpus();
  if (const auto trouble = trouble_opening(visible.front().render_node)) return *trouble;
  if (const char* value = std::getenv("HSA_OVERRIDE_GFX_VERSION")) {
    return fmt::format(
        "HSA_OVERRIDE_GFX_VERSION='{}' must be a version, such as 10.3.0, that this ROCm knows",
        value);
  }
  const std::string variables = variables_that_choose_gpus();
  if (!variables.empty()) return "this ROCm may find no GPU that it supports in" + variables;
  return fmt::format("the driver lists a {}, which this ROCm release may not support",
                     gpus.front().real.name());
}

std::optional<std::string> target_mismatch(std::string_view built, std::string_view target) {
  if (has_code_for(built, target)) return std::nullopt;
  return fmt::format(
      "this program was built for another architecture ({}) than the GPU's ({}): configure with "
      "-DHIPCTS_ARCHITECTURES={}",
      built, target, target.substr(0, target.find(':')));
}

std::optional<std::string> architecture_mismatch(std::string_view built, int device,
                                                 const DriverFiles& files) {
  const std::vector<DriverGpu> gpus = visible_gpus(files);
  const auto runs = [&](const DriverGpu& gpu) { return can_run(built, gpu); };
  const auto first_without = std::ranges::find_if_not(gpus, runs);
  const auto number = first_without - gpus.begin();
  if (first_without == gpus.end() || number > device) return std::nullopt;
  if (device >= std::ssize(gpus)) {
    return fmt::format("device {} was asked for, and the driver offers {}, from 0", device,
                       gpus.size());
  }

  const DriverGpu& chosen = gpus[device];
  const auto alone = [](const DriverGpu& gpu) {
    return fmt::format(
        "To test the {} alone, set ROCR_VISIBLE_DEVICES={}, without HIP_VISIBLE_DEVICES, "
        "CUDA_VISIBLE_DEVICES or --device",
        gpu.real.name(), gpu.rocr_index);
  };
  if (runs(chosen)) {
    return fmt::format(
        "this program has no code for device {} ({}), and HIP then finds none for device {} "
        "either. {}",
        number, first_without->real.name(), device, alone(chosen));
  }
  const auto other = std::ranges::find_if(gpus, runs);
  return advice_for(built, chosen) + (other == gpus.end() ? "" : ". " + alone(*other));
}

void hide_gpus_without_code(std::string_view built, const DriverFiles& files) {
  std::vector<int> kept;
  for (const DriverGpu& gpu : visible_gpus(files)) {
    if (!can_run(built, gpu)) {
      setenv("HIP_VISIBLE_DEVICES", fmt::format("{}", fmt::join(kept, ",")).c_str(), 1);
      return;
    }
    kept.push_back(gpu.hip_index);
  }
}

}  // namespace hipcts
