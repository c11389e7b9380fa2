#include "sim/driver/topology.h"

#include <fmt/core.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <initializer_list>

#include "sim/driver/memory_manager.h"
#include "sim/machine/clock.h"

namespace hipsim {
namespace {

constexpr std::uint32_t kCpuNode = 0;
constexpr std::uint64_t kHiveId = 0x4851'5349'4d00;

constexpr std::uint32_t kSystemHeap = 0;
// The host can reach all device memory ("large BAR").
constexpr std::uint32_t kPublicDeviceHeap = 1;

constexpr std::uint32_t kPcieLink = 2;
constexpr std::uint32_t kXgmiLink = 11;
constexpr std::uint32_t kLinkEnabled = 1;
constexpr std::uint32_t kLinkWithoutAtomics = 0xc;  // neither of 32 nor of 64 bits

constexpr std::uint32_t kDataCacheOfComputeUnit = 0x9;

constexpr std::uint32_t kDirectStorage = 1 << 6;
constexpr std::uint32_t kAqlDoorbells = 2 << 12;
constexpr std::uint32_t kSramEcc = 1 << 26;
constexpr std::uint32_t kSharedVirtualMemory = 1 << 27;

struct Property {
  const char* name;
  std::uint64_t value;
};

std::string text_of(std::initializer_list<Property> properties) {
  std::string text;
  for (const auto& [name, value] : properties) text += fmt::format("{} {}\n", name, value);
  return text;
}

struct Node {
  std::uint32_t gpu_id = 0;
  std::string name;
  std::string properties;
  std::vector<std::string> memory_banks;
  std::vector<std::string> caches;
  std::vector<std::string> links;
};

std::string memory_bank(std::uint32_t heap, std::uint64_t size, std::uint32_t bus_width) {
  return text_of({{"heap_type", heap},
                  {"size_in_bytes", size},
                  {"flags", 0},
                  {"width", bus_width},
                  {"mem_clk_max", 1600}});
}

std::string cache(std::uint32_t first_processor, std::uint32_t level, std::uint32_t kibibytes) {
  return text_of({{"processor_id_low", first_processor},
                  {"level", level},
                  {"size", kibibytes},
                  {"cache_line_size", 128},
                  {"type", kDataCacheOfComputeUnit}});
}

std::string link(std::uint32_t type, std::uint32_t from, std::uint32_t to, bool atomics = true) {
  return text_of({{"type", type},
                  {"node_from", from},
                  {"node_to", to},
                  {"weight", type == kPcieLink ? 20U : 15U},
                  {"max_bandwidth", 32000},
                  {"flags", kLinkEnabled | (atomics ? 0 : kLinkWithoutAtomics)}});
}

Node cpu_node(const Settings& settings) {
  Node node;
  node.properties = text_of({{"cpu_cores_count", static_cast<std::uint64_t>(get_nprocs())},
                             {"simd_count", 0},
                             {"cpu_core_id_base", 0},
                             {"max_engine_clk_ccompute", 2000}});
  node.memory_banks = {memory_bank(kSystemHeap, host_memory_size(), 64)};
  for (std::uint32_t gpu = 1; gpu <= settings.devices; ++gpu) {
    node.links.push_back(link(kPcieLink, kCpuNode, gpu));
  }
  return node;
}

Node gpu_node(const Settings& settings, std::uint32_t index) {
  const Gpu gpu = settings.gpu(index);
  const Architecture& model = gpu.model;
  const std::uint32_t units_per_die = model.compute_units / model.dies;
  const std::uint32_t engines_per_die = (units_per_die - 1) / kUnitsPerShaderEngine + 1;
  const std::uint32_t number = index + 1;
  const std::uint32_t first_processor = 0x8000'0000 + 0x1000 * number;
  Node node;
  node.gpu_id = kFirstGpuId + index;
  node.name = model.name;
  node.properties = text_of({
      {"cpu_cores_count", 0},
      {"simd_count", model.compute_units * model.simds_per_compute_unit},
      {"simd_id_base", first_processor},
      {"max_waves_per_simd", model.waves_per_simd},
      {"lds_size_in_kb", model.storage.group_memory / 1024},
      {"num_gws", kGlobalBarriers},
      {"wave_front_size", model.wave_size},
      {"array_count", model.dies * engines_per_die},
      {"simd_arrays_per_engine", 1},
      {"cu_per_simd_array", std::min(units_per_die, kUnitsPerShaderEngine)},
      {"simd_per_cu", model.simds_per_compute_unit},
      {"max_slots_scratch_cu", 32},
      {"gfx_target_version", model.target_version},
      {"vendor_id", kAmdVendorId},
      {"device_id", model.pci_device_id},
      {"location_id", (kFirstPciBus + index) << 8},
      {"domain", 0},
      {"drm_render_minor", kFirstRenderMinor + index},
      {"hive_id", model.xgmi ? kHiveId : 0},
      {"num_sdma_engines", 2},
      {"num_sdma_xgmi_engines", model.xgmi ? 2U : 0U},
      {"num_sdma_queues_per_engine", 8},
      {"num_cp_queues", 24},
      {"max_engine_clk_fcompute", kShaderClockHz / 1'000'000},
      {"local_mem_size", 0},
      {"fw_version", model.firmware_version},
      {"capability", kAqlDoorbells | kSharedVirtualMemory | (model.sram_ecc ? kSramEcc : 0) |
                         (gpu.integrated ? 0 : kDirectStorage)},
      {"sdma_fw_version", 8},
      {"unique_id", 0x5100'0000'0000'0000ULL + number},
      {"num_xcc", model.dies},
  });
  // An integrated GPU is a node of its own too, and its share of the host's memory is its bank.
  node.memory_banks = {gpu.integrated ? memory_bank(kPublicDeviceHeap, lendable_memory_size(), 128)
                                      : memory_bank(kPublicDeviceHeap, kDeviceMemorySize, 4096)};
  node.caches = {cache(first_processor, 1, 16), cache(first_processor, 2, 4096)};
  // It is the host's port that lacks atomics, so the driver marks only the way there.
  node.links = {link(kPcieLink, number, kCpuNode, settings.machine->pcie_atomics)};
  // Without these, the runtime links the devices through the CPU.
  for (std::uint32_t peer = 1; model.xgmi && peer <= settings.devices; ++peer) {
    if (peer != number && settings.gpu(peer - 1).model.xgmi)
      node.links.push_back(link(kXgmiLink, number, peer));
  }
  return node;
}

}  // namespace

Topology::Topology(const Settings& settings) {
  // Mainline Linux's module has no version.
  files_["/sys/module/amdgpu/initstate"] = "live\n";
  files_["/sys/module/amdgpu/refcnt"] = "0\n";
  files_["/sys/module/amdgpu/holders/"] = "";

  const std::string root = "/sys/devices/virtual/kfd/kfd/topology";
  files_[root + "/generation_id"] = "1\n";
  files_[root + "/system_properties"] =
      text_of({{"platform_oem", 0}, {"platform_id", 0}, {"platform_rev", 0}});

  for (std::uint32_t number = 0; number <= settings.devices; ++number) {
    const Node node = number == kCpuNode ? cpu_node(settings) : gpu_node(settings, number - 1);
    const std::string folder = fmt::format("{}/nodes/{}", root, number);
    files_[folder + "/gpu_id"] = fmt::format("{}\n", node.gpu_id);
    files_[folder + "/name"] = node.name + "\n";
    std::string& properties = files_[folder + "/properties"] = node.properties;
    const auto add = [&](std::string_view kind, const std::vector<std::string>& parts) {
      properties += fmt::format("{}_count {}\n", kind, parts.size());
      for (std::size_t index = 0; index < parts.size(); ++index) {
        files_[fmt::format("{}/{}/{}/properties", folder, kind, index)] = parts[index];
      }
    };
    add("mem_banks", node.memory_banks);
    add("caches", node.caches);
    add("io_links", node.links);
  }
}

const std::string* Topology::file(std::string_view path) const {
  const auto found = files_.find(path);
  return found == files_.end() || path.ends_with('/') ? nullptr : &found->second;
}

std::optional<std::vector<std::string>> Topology::directory(std::string_view path) const {
  std::string prefix(path);
  if (!prefix.ends_with('/')) prefix += '/';
  std::vector<std::string> names;
  for (const auto& [file, text] : files_) {
    if (!file.starts_with(prefix)) continue;
    const std::size_t end = file.find('/', prefix.size());
    std::string name = file.substr(prefix.size(), end - prefix.size());
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  if (names.empty()) return std::nullopt;
  std::erase(names, "");
  return names;
}

}  // namespace hipsim
