#include "common/harness.h"
#include "kernels/process/programs/protocol.h"
#include "tests/process/offered_gpus.h"
#include "tests/process/platform.h"

namespace hipcts {
namespace {

// `visible` gives the offered GPUs that HIP should count, in its order.
void expect_visible(const OfferedGpus& offer, const EnvironmentChanges& changes,
                    const std::vector<int>& visible, std::vector<std::string> arguments = {}) {
  EnvironmentChanges environment = offer.only_these;
  environment.insert(environment.end(), changes.begin(), changes.end());
  std::string setting;
  for (const std::string& change : changes) setting += change + ' ';
  arguments.insert(arguments.begin(), "list_devices");
  const std::string output = require_program_succeeds(arguments, environment);

  std::string want = programs::kDeviceListLabel;
  for (const int gpu : visible) want += ' ' + offer.gpus[gpu].bus_id;
  const std::size_t start = std::min(output.find(programs::kDeviceListLabel), output.size());
  const std::string got = output.substr(start, output.find('\n', start) - start);
  if (got != want) fail(fmt::format("{}gives \"{}\", want \"{}\"", setting, got, want));
}

struct DeviceList {
  RowName name;
  // {0} and {1} are the indices of two GPUs, and {2} and {3} their UUIDs.
  const char* list;
  std::vector<int> visible;
  const char* effect;
  Level level = Level::exhaustive;
};

const DeviceList kOneGpu{
    "ShowsOnlyTheListedGpu", "{1}", {1}, "shows only the GPU that it lists", Level::standard};

const DeviceList kIndexLists[] = {
    kOneGpu,
    {"SetsTheOrder", "{1},{0}", {1, 0}, "numbers GPUs in the order of its list"},
    {"EndsAtANegativeIndex", "{1},-1,{0}", {1}, "hides the GPUs that follow a negative index"},
    {"EndsAtAnIndexPastTheLast",
     "{0},9999,{1}",
     {0},
     "hides the GPUs that follow an unknown index"},
    {"HidesAllWithAnInvalidFirstIndex",
     "-1,{0}",
     {},
     "hides every GPU if its first index is invalid",
     Level::standard},
    {"HidesAllWhenEmpty", "", {}, "hides every GPU if it is empty"},
};

const DeviceList kUuidLists[] = {
    {"TakesAUuid", "{3}", {1}, "shows the GPU that has a UUID"},
    {"MixesUuidsAndIndices", "{3},{0}", {1, 0}, "takes UUIDs and indices in one list"},
    {"EndsAtAnUnknownUuid", "{2},GPU-XX,{1}", {0}, "hides the GPUs that follow an unknown UUID"},
};

const DeviceList kRepeatedGpu{
    "EndsAtARepeatedGpu", "{0},{0},{1}", {0}, "hides the GPUs that follow a repeated one"};

struct VisibilityVariable {
  const char* suite;
  std::string_view name;
  std::string OfferedGpu::* entry;
  Citation written_in;
  Version takes_uuids_from;
};

const Citation kIsolation = hip_manual("HIP environment variables, GPU isolation variables");
const Citation kListRules = kIsolation + cuda_guide("CUDA Environment Variables");

const VisibilityVariable kRocrVariable{"RocrVisibleDevices",
                                       "ROCR_VISIBLE_DEVICES",
                                       &OfferedGpu::rocr_entry,
                                       kIsolation + document("ROCr, amd_filter_device.h"),
                                       {}};
const VisibilityVariable kHipVariable{
    "HipVisibleDevices", "HIP_VISIBLE_DEVICES", &OfferedGpu::hip_entry, kListRules, {6, 2}};
const VisibilityVariable kCudaVariable{
    "CudaVisibleDevices", "CUDA_VISIBLE_DEVICES", &OfferedGpu::hip_entry, kListRules, {}};
const VisibilityVariable kOrdinalVariable{
    "GpuDeviceOrdinal", "GPU_DEVICE_ORDINAL", &OfferedGpu::hip_entry, kIsolation, {}};

void check_device_list(const VisibilityVariable& variable, const DeviceList& row) {
  if (&variable != &kCudaVariable) require_amd(variable.name);
  const auto uses = [&](const char* field) { return std::strstr(row.list, field) != nullptr; };
  const OfferedGpus offer = offer_gpus(uses("{1}") || uses("{3}") ? 2 : 1);
  const OfferedGpu& first = offer.gpus.front();
  const OfferedGpu& second = offer.gpus.back();
  if (uses("{2}") || uses("{3}")) {
    require_setting(fmt::format("UUIDs in {}", variable.name), variable.takes_uuids_from);
    require_capability(!first.uuid.empty() && !second.uuid.empty(), "GPUs with UUIDs of their own");
  }
  const std::string list = fmt::format(fmt::runtime(row.list), first.*variable.entry,
                                       second.*variable.entry, first.uuid, second.uuid);
  expect_visible(offer, {fmt::format("{}={}", variable.name, list)}, row.visible);
}

const Trait kEnumeration = covers("hipGetDeviceCount", "hipDeviceGetPCIBusId");

void add_list_test(const VisibilityVariable& variable, const DeviceList& row) {
  add_test(variable.suite, row.name,
           {kEnumeration, from_row(row.name),
            promises(fmt::format("{} {}.", variable.name, row.effect), variable.written_in),
            from_level(row.level)},
           [&variable, &row] { check_device_list(variable, row); });
}

CONFORMANCE_TABLE(VisibleDevices) {
  for (const VisibilityVariable* variable : {&kRocrVariable, &kHipVariable, &kCudaVariable}) {
    for (const DeviceList& row : kIndexLists) add_list_test(*variable, row);
  }
  for (const VisibilityVariable* variable : {&kRocrVariable, &kHipVariable}) {
    for (const DeviceList& row : kUuidLists) add_list_test(*variable, row);
  }
  add_list_test(kRocrVariable, kRepeatedGpu);
  add_list_test(kOrdinalVariable, kOneGpu);
}

CONFORMANCE_TEST(HipVisibleDevices, CountsWithinRocrVisibleDevices, kEnumeration,
                 promises("HIP_VISIBLE_DEVICES chooses among the GPUs of ROCR_VISIBLE_DEVICES, by "
                          "their places there, and kernels run on the chosen one.",
                          kIsolation + document("ROCm manual, GPU isolation techniques")),
                 from_level(Level::standard)) {
  require_amd("ROCR_VISIBLE_DEVICES");
  const OfferedGpus offer = offer_gpus(2);
  const std::string reversed = offer.gpus[1].rocr_entry + ',' + offer.gpus[0].rocr_entry;
  expect_visible(offer, {"ROCR_VISIBLE_DEVICES=" + reversed, "HIP_VISIBLE_DEVICES=1"}, {0},
                 {offer.gpus[0].bus_id});
}

CONFORMANCE_TEST(
    HipVisibleDevices, MayBeSetByTheProgram, kEnumeration,
    promises("A program can set HIP_VISIBLE_DEVICES before its first HIP call, and run "
             "kernels on the GPU that it chose.",
             hip_manual("Debugging with HIP, Making device visible")),
    from_level(Level::exhaustive)) {
  require_amd("HIP_VISIBLE_DEVICES");
  const OfferedGpus offer = offer_gpus(2);
  expect_visible(offer, {}, {1},
                 {"HIP_VISIBLE_DEVICES=" + offer.gpus[1].hip_entry, offer.gpus[1].bus_id});
}

}  // namespace
}  // namespace hipcts
