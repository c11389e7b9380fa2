#include "common/hip/diagnosis.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <vector>

namespace hipcts {
namespace {

struct Gpu {
  std::string architecture;
  std::filesystem::path render_node;
};

std::vector<Gpu> gpus_of_driver(const DriverFiles& files) {
  std::vector<Gpu> gpus;
  for (int node = 0;; ++node) {
    std::ifstream file(files.nodes / std::to_string(node) / "properties");
    if (!file) return gpus;
    std::map<std::string, std::uint64_t> properties;
    for (std::string key; file >> key;) file >> properties[key];
    // Major, then two decimal digits each for minor and stepping; 0 for a CPU.
    const std::uint64_t version = properties["gfx_target_version"];
    if (version == 0) continue;
    gpus.push_back(
        {fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100),
         files.render_nodes / fmt::format("renderD{}", properties["drm_render_minor"])});
  }
}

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

// "gfx90a:xnack-" is code for gfx90a, and "gfx11-generic" may be code for anything.
bool may_have_code_for(std::string_view built, const std::string& architecture) {
  const std::string words = fmt::format(" {} ", built);
  return words.find(" " + architecture + " ") != std::string::npos ||
         words.find(" " + architecture + ":") != std::string::npos ||
         words.find("-generic") != std::string::npos;
}

}  // namespace

std::string likely_cause_of_no_device(const DriverFiles& files) {
  if (const auto trouble = trouble_opening(files.kfd)) return *trouble;
  const std::vector<Gpu> gpus = gpus_of_driver(files);
  if (gpus.empty()) return "the amdgpu driver is loaded but lists no GPU: see dmesg";
  for (const char* name : {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    if (const char* value = std::getenv(name)) {
      return fmt::format("{}='{}' may hide every GPU", name, value);
    }
  }
  if (const auto trouble = trouble_opening(gpus.front().render_node)) return *trouble;
  return fmt::format("the driver lists a {}, which this ROCm release may not support",
                     gpus.front().architecture);
}

std::optional<std::string> architecture_mismatch(std::string_view built_architectures,
                                                 const DriverFiles& files) {
  if (std::getenv("HSA_OVERRIDE_GFX_VERSION") != nullptr) return std::nullopt;
  const std::vector<Gpu> gpus = gpus_of_driver(files);
  for (const Gpu& gpu : gpus) {
    if (may_have_code_for(built_architectures, gpu.architecture)) return std::nullopt;
  }
  if (gpus.empty()) return std::nullopt;
  return fmt::format(
      "this program was built for another architecture ({0}) than the GPU's ({1}): configure with "
      "-DHIPCTS_ARCHITECTURES={1}",
      built_architectures, gpus.front().architecture);
}

}  // namespace hipcts
