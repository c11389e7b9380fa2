#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "kernels/device/view.h"

namespace hipcts {
namespace {

// Not device_properties(), whose answer dates from before the test.
hipDeviceProp_t query_properties() {
  hipDeviceProp_t properties{};
  REQUIRE_HIP(hipGetDeviceProperties(&properties, settings().device));
  return properties;
}

struct Pairing {
  const char* name;
  hipDeviceAttribute_t attribute;
  std::int64_t property;
};

#define PAIRING(attribute, member)                                                         \
  Pairing {                                                                                \
    "hipDeviceAttribute" #attribute, hipDeviceAttribute##attribute,                        \
        static_cast<std::int64_t>(                                                         \
            std::min<std::uint64_t>(static_cast<std::uint64_t>(query_properties().member), \
                                    std::numeric_limits<int>::max()))                      \
  }

// An attribute is an int, so a larger property is compared as the largest int.
void expect_agreement(std::initializer_list<Pairing> pairings) {
  for (const auto& [name, attribute, property] : pairings) {
    int value = poisoned<int>();
    if (!expect_success(hipDeviceGetAttribute(&value, attribute, settings().device), name))
      continue;
    EXPECT_EQ(value, property) << name << " differs from its property";
  }
}

const Trait kBoth = covers("hipDeviceGetAttribute", "hipGetDeviceProperties");

CONFORMANCE_TEST(DeviceAttributes, LaunchLimitsMatchTheProperties, kBoth) {
  expect_agreement({PAIRING(MaxThreadsPerBlock, maxThreadsPerBlock),
                    PAIRING(MaxBlockDimX, maxThreadsDim[0]),
                    PAIRING(MaxBlockDimY, maxThreadsDim[1]),
                    PAIRING(MaxBlockDimZ, maxThreadsDim[2]), PAIRING(MaxGridDimX, maxGridSize[0]),
                    PAIRING(MaxGridDimY, maxGridSize[1]), PAIRING(MaxGridDimZ, maxGridSize[2]),
                    PAIRING(WarpSize, warpSize), PAIRING(MaxRegistersPerBlock, regsPerBlock),
                    PAIRING(MultiprocessorCount, multiProcessorCount),
                    PAIRING(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
                    PAIRING(ConcurrentKernels, concurrentKernels),
                    PAIRING(KernelExecTimeout, kernelExecTimeoutEnabled),
                    PAIRING(CooperativeLaunch, cooperativeLaunch),
                    PAIRING(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch)});
}

CONFORMANCE_TEST(DeviceAttributes, MemoryMatchesTheProperties, kBoth) {
  expect_agreement({PAIRING(TotalConstantMemory, totalConstMem), PAIRING(L2CacheSize, l2CacheSize),
                    PAIRING(MemoryBusWidth, memoryBusWidth), PAIRING(MaxPitch, memPitch),
                    PAIRING(MemoryClockRate, memoryClockRate), PAIRING(EccEnabled, ECCEnabled),
                    PAIRING(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor),
                    PAIRING(CanMapHostMemory, canMapHostMemory), PAIRING(Integrated, integrated)});
}

CONFORMANCE_TEST(DeviceAttributes, ManagedMemoryMatchesTheProperties, kBoth) {
  expect_agreement(
      {PAIRING(ManagedMemory, managedMemory), PAIRING(PageableMemoryAccess, pageableMemoryAccess),
       PAIRING(ConcurrentManagedAccess, concurrentManagedAccess),
       PAIRING(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
       PAIRING(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables)});
}

CONFORMANCE_TEST(DeviceAttributes, IdentityMatchesTheProperties, kBoth) {
  expect_agreement({PAIRING(ComputeCapabilityMajor, major), PAIRING(ComputeCapabilityMinor, minor),
                    PAIRING(PciBusId, pciBusID), PAIRING(PciDeviceId, pciDeviceID),
                    PAIRING(ComputeMode, computeMode), PAIRING(ClockRate, clockRate),
                    PAIRING(IsMultiGpuBoard, isMultiGpuBoard)});
}

CONFORMANCE_TEST(DeviceAttributes, TextureLimitsMatchTheProperties, kBoth) {
  expect_agreement(
      {PAIRING(MaxTexture1DWidth, maxTexture1D), PAIRING(MaxTexture2DWidth, maxTexture2D[0]),
       PAIRING(MaxTexture2DHeight, maxTexture2D[1]), PAIRING(MaxTexture3DWidth, maxTexture3D[0]),
       PAIRING(MaxTexture3DHeight, maxTexture3D[1]), PAIRING(MaxTexture3DDepth, maxTexture3D[2]),
       PAIRING(TextureAlignment, textureAlignment),
       PAIRING(TexturePitchAlignment, texturePitchAlignment)});
}

CONFORMANCE_TEST(DeviceAttributes, AmdOnlyOnesMatchTheProperties, kBoth) {
  require_amd("these attributes");
  expect_agreement(
      {PAIRING(AsicRevision, asicRevision),
       PAIRING(CooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedFunc),
       PAIRING(CooperativeMultiDeviceUnmatchedGridDim, cooperativeMultiDeviceUnmatchedGridDim),
       PAIRING(CooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedBlockDim),
       PAIRING(CooperativeMultiDeviceUnmatchedSharedMem,
               cooperativeMultiDeviceUnmatchedSharedMem)});
}

CONFORMANCE_TEST(DeviceAttributes, SizeAndBusMatchTheProperties, kBoth) {
  require_amd("these attributes");
  expect_agreement({PAIRING(TotalGlobalMem, totalGlobalMem), PAIRING(PciDomainID, pciDomainID),
                    PAIRING(IsLargeBar, isLargeBar)});
}

CONFORMANCE_TEST(DeviceAttributes, InstructionClockMatchesTheProperty, kBoth) {
  require_amd("this attribute");
  expect_agreement({PAIRING(ClockInstructionRate, clockInstructionRate)});
}

CONFORMANCE_TEST(DeviceProperties, AreWhatKernelsSee, covers("hipGetDeviceProperties")) {
  const Buffer<kernels::DeviceView> output(1);
  launch(kernels::view_device, {1, 1}, output.data());
  const kernels::DeviceView view = output.read_one();
  EXPECT_EQ(view.warp_size, query_properties().warpSize);
  EXPECT_EQ(view.processor, kAmd ? device_architecture() : "");
}

CONFORMANCE_TEST(DeviceProperties, AreConsistent, covers("hipGetDeviceProperties")) {
  const hipDeviceProp_t device = query_properties();
  EXPECT_GT(device.multiProcessorCount, 0);
  EXPECT_GT(device.clockRate, 0);
  EXPECT_GE(device.maxThreadsPerMultiProcessor, device.maxThreadsPerBlock);
  EXPECT_EQ(device.maxThreadsPerBlock % device.warpSize, 0);
  EXPECT_GE(device.maxSharedMemoryPerMultiProcessor, device.sharedMemPerBlock);
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_GT(device.maxGridSize[axis], 0) << "axis " << axis;
    EXPECT_GT(device.maxThreadsDim[axis], 0) << "axis " << axis;
    EXPECT_LE(device.maxThreadsDim[axis], device.maxThreadsPerBlock) << "axis " << axis;
  }
}

CONFORMANCE_TEST(DeviceIdentity, NameIsThatOfTheProperties, covers("hipDeviceGetName")) {
  std::vector<char> name(256, '#');
  REQUIRE_HIP(hipDeviceGetName(name.data(), name.size() - 1, settings().device));
  name.back() = '\0';
  EXPECT_STREQ(name.data(), device_properties().name);
}

CONFORMANCE_TEST(DeviceIdentity, NameIsCutToItsBuffer, covers("hipDeviceGetName")) {
  const std::string whole = device_properties().name;
  for (std::size_t length = 2; length <= whole.size(); ++length) {
    std::string name(256, '#');
    REQUIRE_HIP(hipDeviceGetName(name.data(), length, settings().device));
    EXPECT_EQ(name.substr(0, length - 1), whole.substr(0, length - 1));
    EXPECT_EQ(name.find_first_not_of('#', length), std::string::npos) << "wrote past " << length;
  }
}

CONFORMANCE_TEST(DeviceIdentity, TotalMemoryIsThatOfTheProperties, covers("hipDeviceTotalMem")) {
  auto bytes = poisoned<std::size_t>();
  REQUIRE_HIP(hipDeviceTotalMem(&bytes, settings().device));
  EXPECT_EQ(bytes, device_properties().totalGlobalMem);
}

CONFORMANCE_TEST(DeviceIdentity, ComputeCapabilityIsThatOfTheProperties,
                 covers("hipDeviceComputeCapability")) {
  int major = -1;
  int minor = -1;
  REQUIRE_HIP(hipDeviceComputeCapability(&major, &minor, settings().device));
  EXPECT_EQ(major, device_properties().major);
  EXPECT_EQ(minor, device_properties().minor);
}

CONFORMANCE_TEST(DeviceIdentity, UuidFillsAllSixteenBytes, covers("hipDeviceGetUuid")) {
  const auto uuid_over = [](char filler) {
    hipUUID uuid;
    std::memset(&uuid, filler, sizeof uuid);
    REQUIRE_HIP(hipDeviceGetUuid(&uuid, settings().device));
    return std::vector<char>(std::begin(uuid.bytes), std::end(uuid.bytes));
  };
  expect_values("UUID, asked twice", uuid_over('a'), uuid_over('b'));
}

std::string pci_bus_id(int device) {
  std::array<char, 32> text{};
  REQUIRE_HIP(hipDeviceGetPCIBusId(text.data(), text.size() - 1, device));
  return text.data();
}

// cudaDeviceGetPCIBusId: "[domain]:[bus]:[device].[function]", in hexadecimal.
CONFORMANCE_TEST(DeviceIdentity, PciBusIdSpellsTheProperties, covers("hipDeviceGetPCIBusId")) {
  const std::string text = pci_bus_id(settings().device);
  std::array<unsigned, 4> got{};
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the numbers are checked below
  ASSERT_EQ(std::sscanf(text.c_str(), "%x:%x:%x.%x", &got[0], &got[1], &got[2], &got[3]), 4)
      << text;
  const hipDeviceProp_t& device = device_properties();
  expect_values<int>("domain, bus and device of " + text, {got.begin(), got.begin() + 3},
                     {device.pciDomainID, device.pciBusID, device.pciDeviceID});
}

CONFORMANCE_TEST(DeviceIdentity, PciBusIdLeadsBackToEachDevice,
                 covers("hipDeviceGetByPCIBusId", "hipDeviceGetPCIBusId")) {
  for (int device = 0; device < device_count(); ++device) {
    int found = -1;
    REQUIRE_HIP(hipDeviceGetByPCIBusId(&found, pci_bus_id(device).c_str()));
    EXPECT_EQ(found, device) << pci_bus_id(device);
  }
}

CONFORMANCE_TEST(DeviceIdentity, ChosenDeviceMeetsTheRequest, covers("hipChooseDevice")) {
  hipDeviceProp_t wanted{};
  wanted.major = device_properties().major;
  wanted.minor = device_properties().minor;
  wanted.totalGlobalMem = device_properties().totalGlobalMem;
  int device = -1;
  REQUIRE_HIP(hipChooseDevice(&device, &wanted));
  hipDeviceProp_t chosen{};
  REQUIRE_HIP(hipGetDeviceProperties(&chosen, device));
  EXPECT_GE(chosen.major, wanted.major);
  EXPECT_GE(chosen.totalGlobalMem, wanted.totalGlobalMem);
}

CONFORMANCE_TEST(DeviceCount, IsTheFirstOrdinalWithoutADevice,
                 covers("hipGetDeviceCount", "hipGetDeviceProperties")) {
  int count = -1;
  REQUIRE_HIP(hipGetDeviceCount(&count));
  hipDeviceProp_t properties{};
  EXPECT_HIP_SUCCESS(hipGetDeviceProperties(&properties, count - 1));
  EXPECT_HIP_ERROR(hipGetDeviceProperties(&properties, count), hipErrorInvalidDevice);
}

// Each query by ordinal, with its output either in place or null.
struct Query {
  const char* function;
  hipError_t (*call)(void* output, int device);
};

template <typename T>
T* as(void* output) {
  return static_cast<T*>(output);
}

const Query kQueries[] = {
    {"hipGetDeviceProperties",
     [](void* out, int device) {
       return hipGetDeviceProperties(as<hipDeviceProp_t>(out), device);
     }},
    {"hipDeviceGetAttribute",
     [](void* out, int device) {
       return hipDeviceGetAttribute(as<int>(out), hipDeviceAttributeWarpSize, device);
     }},
    {"hipDeviceGetName",
     [](void* out, int device) { return hipDeviceGetName(as<char>(out), 64, device); }},
    {"hipDeviceTotalMem",
     [](void* out, int device) { return hipDeviceTotalMem(as<std::size_t>(out), device); }},
    {"hipDeviceComputeCapability",
     [](void* out, int device) {
       return hipDeviceComputeCapability(as<int>(out), as<int>(out), device);
     }},
    {"hipDeviceGetUuid",
     [](void* out, int device) { return hipDeviceGetUuid(as<hipUUID>(out), device); }},
    {"hipDeviceGetPCIBusId",
     [](void* out, int device) { return hipDeviceGetPCIBusId(as<char>(out), 64, device); }},
};

CONFORMANCE_TABLE(BadDeviceQueries) {
  const Errors invalid_device{hipErrorInvalidDevice};
  const Errors invalid_value{hipErrorInvalidValue};
  const auto room = unread_output<hipDeviceProp_t>;
  for (const Query& query : kQueries) {
    const auto call = query.call;
    add_bad_calls(
        "DeviceQueries",
        {{query.function, "NegativeOrdinal", invalid_device, [=] { return call(room(), -1); }},
         {query.function, "OrdinalPastTheLast", invalid_device,
          [=] { return call(room(), device_count()); }},
         {query.function, "NullOutput", invalid_value, [=] { return call(nullptr, 0); }}});
  }
  const auto number = unread_output<int>;
  const Errors either{hipErrorInvalidValue, hipErrorInvalidDevice};
  add_bad_calls(
      "DeviceQueries",
      {{"hipDeviceGetAttribute", "UnknownAttribute", invalid_value,
        [=] {
          return hipDeviceGetAttribute(number(), static_cast<hipDeviceAttribute_t>(9000), 0);
        }},
       {"hipDeviceGetByPCIBusId", "MalformedId", either,
        [=] { return hipDeviceGetByPCIBusId(number(), "no such bus"); }},
       {"hipDeviceGetByPCIBusId", "IdOfNoDevice", either,
        [=] { return hipDeviceGetByPCIBusId(number(), "fffe:fe:1e.0"); }},
       {"hipDeviceGetByPCIBusId", "NullId", invalid_value,
        [=] { return hipDeviceGetByPCIBusId(number(), nullptr); }},
       {"hipChooseDevice", "NullOutput", invalid_value,
        [=] { return hipChooseDevice(nullptr, room()); }},
       {"hipChooseDevice", "NullRequest", invalid_value,
        [=] { return hipChooseDevice(number(), nullptr); }},
       {"hipGetDeviceCount", "NullOutput", invalid_value,
        [] { return hipGetDeviceCount(nullptr); }},
       {"hipGetDevice", "NullOutput", invalid_value, [] { return hipGetDevice(nullptr); }}});
}

}  // namespace
}  // namespace hipcts
