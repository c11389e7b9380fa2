#include "common/hip/driver_gpus.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>

#include "common/platform/visibility.h"

namespace hipcts {
namespace {

using Properties = std::map<std::string, std::uint64_t>;

Properties read_properties(const std::filesystem::path& folder) {
  Properties properties;
  std::ifstream file(folder / "properties");
  for (std::string key; file >> key;) file >> properties[key];
  return properties;
}

std::optional<GfxVersion> override_in(const std::string& variable) {
  const char* value = std::getenv(variable.c_str());
  std::istringstream text(value == nullptr ? "" : value);
  GfxVersion version;
  char first = 0;
  char second = 0;
  text >> version.major >> first >> version.minor >> second >> version.stepping;
  if (text.fail() || !text.eof() || first != '.' || second != '.') return std::nullopt;
  return version;
}

DriverGpu describe(Properties properties, int node, const std::filesystem::path& folder) {
  constexpr std::uint64_t kNoAtomics = 0xc;  // CRAT_IOLINK_FLAGS_NO_ATOMICS_32_BIT and _64_BIT
  constexpr std::uint64_t kInfinityStorage = 0x40;
  DriverGpu gpu;
  // Major, then two decimal digits each for minor and stepping.
  const auto version = static_cast<unsigned>(properties["gfx_target_version"]);
  gpu.real = {version / 10000, version / 100 % 100, version % 100};
  gpu.posing_as = override_in("HSA_OVERRIDE_GFX_VERSION").value_or(gpu.real);
  if (kOverridesForOneNode) {
    gpu.posing_as =
        override_in(fmt::format("HSA_OVERRIDE_GFX_VERSION_{}", node)).value_or(gpu.posing_as);
  }
  if (properties["unique_id"] != 0) gpu.uuid = fmt::format("gpu-{:016x}", properties["unique_id"]);
  gpu.pci_domain = properties["domain"];
  gpu.pci_bus = properties["location_id"] >> 8;
  gpu.reaches_storage = (properties["capability"] & kInfinityStorage) != 0;
  gpu.pci_chip_id = properties["device_id"];
  gpu.xccs = properties["num_xcc"];
  // A GPU's first link leads to the host.
  gpu.atomics_reach_host = (read_properties(folder / "io_links/0")["flags"] & kNoAtomics) == 0;
  return gpu;
}

// An entry is an index or the start of a UUID.
std::optional<std::size_t> gpu_named(std::string entry, const std::vector<DriverGpu>& gpus) {
  for (char& letter : entry) letter = static_cast<char>(std::tolower(letter));
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < gpus.size(); ++i) {
    const bool is_uuid = entry.size() > std::size("gpu") && gpus[i].uuid.starts_with(entry);
    if (is_uuid || entry == std::to_string(i)) found.push_back(i);
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

enum class Reader { rocr, hip };

// The list ends at the first entry that names no GPU; for ROCr also at a repeated one.
std::vector<DriverGpu> listed_in(std::string list, Reader reader,
                                 const std::vector<DriverGpu>& gpus) {
  if (reader == Reader::rocr) std::erase(list, ' ');
  std::vector<DriverGpu> listed;
  std::istringstream entries(list);
  for (std::string entry; std::getline(entries, entry, ',');) {
    const std::optional<std::size_t> index = gpu_named(entry, gpus);
    if (!index) break;
    if (std::ranges::count(listed, gpus[*index].rocr_index, &DriverGpu::rocr_index) == 0) {
      listed.push_back(gpus[*index]);
    } else if (reader == Reader::rocr) {
      break;
    }
  }
  return listed;
}

}  // namespace

std::string GfxVersion::name() const {
  return fmt::format("gfx{}{:x}{:x}", major, minor, stepping);
}

std::vector<DriverGpu> gpus_of_driver(const DriverFiles& files) {
  std::vector<DriverGpu> gpus;
  int usable_nodes = 0;
  for (int node = 0;; ++node) {
    const std::filesystem::path folder = files.nodes / std::to_string(node);
    if (!std::ifstream(folder / "properties")) return gpus;
    Properties properties = read_properties(folder);
    // The driver refuses to describe a GPU that this container or job may not use.
    if (properties.empty()) continue;
    const int number = usable_nodes++;
    if (properties["gfx_target_version"] == 0) continue;  // a CPU
    DriverGpu gpu = describe(properties, number, folder);
    gpu.rocr_index = static_cast<int>(gpus.size());
    gpu.render_node = files.render_nodes / fmt::format("renderD{}", properties["drm_render_minor"]);
    gpus.push_back(gpu);
  }
}

// The runtime reads GPU_DEVICE_ORDINAL only for OpenCL.
std::vector<DriverGpu> visible_gpus(const DriverFiles& files) {
  std::vector<DriverGpu> gpus = gpus_of_driver(files);
  if (const char* list = std::getenv("ROCR_VISIBLE_DEVICES")) {
    gpus = listed_in(list, Reader::rocr, gpus);
  }
  for (int index = 0; DriverGpu& gpu : gpus) gpu.hip_index = index++;
  for (const char* variable : {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    const char* list = std::getenv(variable);
    if (list != nullptr && (*list != '\0' || kEmptyListHidesEveryGpu)) {
      return listed_in(list, Reader::hip, gpus);
    }
  }
  return gpus;
}

}  // namespace hipcts
