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

// An attribute is an int, so a larger property is compared as the largest int.
std::int64_t as_attribute(std::uint64_t property) {
  return static_cast<std::int64_t>(
      std::min<std::uint64_t>(property, std::numeric_limits<int>::max()));
}

#define PAIRING(attribute, member) \
  Pairing { #attribute, attribute, as_attribute(query_properties().member) }

void expect_agreement(std::initializer_list<Pairing> pairings) {
  for (const auto& [name, attribute, property] : pairings) {
    int value = poisoned<int>();
    if (!expect_success(hipDeviceGetAttribute(&value, attribute, settings().device), name))
      continue;
    EXPECT_EQ(value, property) << name << " differs from its property";
  }
}

const Trait kBoth = covers("hipDeviceGetAttribute", "hipGetDeviceProperties");
const Citation kAttributesAndProperties =
    hip_api("hipDeviceAttribute_t") + hip_api("hipDeviceProp_t");

CONFORMANCE_TEST(DeviceAttributes, LaunchLimitsMatchTheProperties, kBoth,
                 promises("Each attribute about launches equals its member of hipDeviceProp_t.",
                          kAttributesAndProperties)) {
  expect_agreement(
      {PAIRING(hipDeviceAttributeMaxThreadsPerBlock, maxThreadsPerBlock),
       PAIRING(hipDeviceAttributeMaxBlockDimX, maxThreadsDim[0]),
       PAIRING(hipDeviceAttributeMaxBlockDimY, maxThreadsDim[1]),
       PAIRING(hipDeviceAttributeMaxBlockDimZ, maxThreadsDim[2]),
       PAIRING(hipDeviceAttributeMaxGridDimX, maxGridSize[0]),
       PAIRING(hipDeviceAttributeMaxGridDimY, maxGridSize[1]),
       PAIRING(hipDeviceAttributeMaxGridDimZ, maxGridSize[2]),
       PAIRING(hipDeviceAttributeWarpSize, warpSize),
       PAIRING(hipDeviceAttributeMaxRegistersPerBlock, regsPerBlock),
       PAIRING(hipDeviceAttributeMultiprocessorCount, multiProcessorCount),
       PAIRING(hipDeviceAttributeMaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
       PAIRING(hipDeviceAttributeConcurrentKernels, concurrentKernels),
       PAIRING(hipDeviceAttributeKernelExecTimeout, kernelExecTimeoutEnabled),
       PAIRING(hipDeviceAttributeCooperativeLaunch, cooperativeLaunch),
       PAIRING(hipDeviceAttributeCooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch)});
}

CONFORMANCE_TEST(DeviceAttributes, MemoryMatchesTheProperties, kBoth,
                 promises("Each attribute about memory equals its member of hipDeviceProp_t.",
                          kAttributesAndProperties)) {
  expect_agreement({PAIRING(hipDeviceAttributeTotalConstantMemory, totalConstMem),
                    PAIRING(hipDeviceAttributeL2CacheSize, l2CacheSize),
                    PAIRING(hipDeviceAttributeMemoryBusWidth, memoryBusWidth),
                    PAIRING(hipDeviceAttributeMaxPitch, memPitch),
                    PAIRING(hipDeviceAttributeMemoryClockRate, memoryClockRate),
                    PAIRING(hipDeviceAttributeEccEnabled, ECCEnabled),
                    PAIRING(hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
                            maxSharedMemoryPerMultiProcessor),
                    PAIRING(hipDeviceAttributeCanMapHostMemory, canMapHostMemory),
                    PAIRING(hipDeviceAttributeIntegrated, integrated)});
}

CONFORMANCE_TEST(
    DeviceAttributes, ManagedMemoryMatchesTheProperties, kBoth,
    promises(
        "Each attribute about managed and pageable memory equals its member of hipDeviceProp_t.",
        kAttributesAndProperties)) {
  expect_agreement(
      {PAIRING(hipDeviceAttributeManagedMemory, managedMemory),
       PAIRING(hipDeviceAttributePageableMemoryAccess, pageableMemoryAccess),
       PAIRING(hipDeviceAttributeConcurrentManagedAccess, concurrentManagedAccess),
       PAIRING(hipDeviceAttributeDirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
       PAIRING(hipDeviceAttributePageableMemoryAccessUsesHostPageTables,
               pageableMemoryAccessUsesHostPageTables)});
}

CONFORMANCE_TEST(DeviceAttributes, IdentityMatchesTheProperties, kBoth,
                 promises("The attributes for compute capability and mode, bus, clock and board "
                          "equal hipDeviceProp_t's.",
                          kAttributesAndProperties)) {
  expect_agreement({PAIRING(hipDeviceAttributeComputeCapabilityMajor, major),
                    PAIRING(hipDeviceAttributeComputeCapabilityMinor, minor),
                    PAIRING(hipDeviceAttributePciBusId, pciBusID),
                    PAIRING(hipDeviceAttributePciDeviceId, pciDeviceID),
                    PAIRING(hipDeviceAttributeComputeMode, computeMode),
                    PAIRING(hipDeviceAttributeClockRate, clockRate),
                    PAIRING(hipDeviceAttributeIsMultiGpuBoard, isMultiGpuBoard)});
}

CONFORMANCE_TEST(
    DeviceAttributes, TextureLimitsMatchTheProperties, kBoth,
    promises(
        "Each attribute for a texture's size or alignment equals its member of hipDeviceProp_t.",
        kAttributesAndProperties)) {
  expect_agreement({PAIRING(hipDeviceAttributeMaxTexture1DWidth, maxTexture1D),
                    PAIRING(hipDeviceAttributeMaxTexture2DWidth, maxTexture2D[0]),
                    PAIRING(hipDeviceAttributeMaxTexture2DHeight, maxTexture2D[1]),
                    PAIRING(hipDeviceAttributeMaxTexture3DWidth, maxTexture3D[0]),
                    PAIRING(hipDeviceAttributeMaxTexture3DHeight, maxTexture3D[1]),
                    PAIRING(hipDeviceAttributeMaxTexture3DDepth, maxTexture3D[2]),
                    PAIRING(hipDeviceAttributeTextureAlignment, textureAlignment),
                    PAIRING(hipDeviceAttributeTexturePitchAlignment, texturePitchAlignment)});
}

CONFORMANCE_TEST(DeviceAttributes, AmdOnlyOnesMatchTheProperties, kBoth,
                 promises("The attributes for the ASIC revision and unmatched multi-device "
                          "launches equal hipDeviceProp_t's.",
                          kAttributesAndProperties)) {
  require_amd("these attributes");
  expect_agreement({PAIRING(hipDeviceAttributeAsicRevision, asicRevision),
                    PAIRING(hipDeviceAttributeCooperativeMultiDeviceUnmatchedFunc,
                            cooperativeMultiDeviceUnmatchedFunc),
                    PAIRING(hipDeviceAttributeCooperativeMultiDeviceUnmatchedGridDim,
                            cooperativeMultiDeviceUnmatchedGridDim),
                    PAIRING(hipDeviceAttributeCooperativeMultiDeviceUnmatchedBlockDim,
                            cooperativeMultiDeviceUnmatchedBlockDim),
                    PAIRING(hipDeviceAttributeCooperativeMultiDeviceUnmatchedSharedMem,
                            cooperativeMultiDeviceUnmatchedSharedMem)});
}

CONFORMANCE_TEST(DeviceAttributes, SizeAndBusMatchTheProperties, kBoth,
                 promises("The attributes for total memory (up to INT_MAX), PCI domain and large "
                          "BAR equal hipDeviceProp_t's.",
                          kAttributesAndProperties)) {
  require_amd("these attributes");
  expect_agreement({PAIRING(hipDeviceAttributeTotalGlobalMem, totalGlobalMem),
                    PAIRING(hipDeviceAttributePciDomainID, pciDomainID),
                    PAIRING(hipDeviceAttributeIsLargeBar, isLargeBar)});
}

CONFORMANCE_TEST(
    DeviceAttributes, InstructionClockMatchesTheProperty, kBoth,
    promises(
        "hipDeviceAttributeClockInstructionRate equals clockInstructionRate of hipDeviceProp_t.",
        kAttributesAndProperties)) {
  require_amd("this attribute");
  expect_agreement({PAIRING(hipDeviceAttributeClockInstructionRate, clockInstructionRate)});
}

CONFORMANCE_TEST(
    DeviceProperties, AreWhatKernelsSee, covers("hipGetDeviceProperties"),
    promises(
        "A kernel sees the warpSize of hipDeviceProp_t, and on AMD was built for its gcnArchName.",
        hip_api("hipDeviceProp_t"))) {
  const Buffer<kernels::DeviceView> output(1);
  launch(kernels::view_device, {1, 1}, output.data());
  const kernels::DeviceView view = output.read_one();
  EXPECT_EQ(view.warp_size, query_properties().warpSize);
  EXPECT_EQ(view.processor, kAmd ? device_architecture() : "");
}

CONFORMANCE_TEST(DeviceProperties, AreConsistent, covers("hipGetDeviceProperties"),
                 promises("The limits in hipDeviceProp_t are positive, and a block of whole warps "
                          "fits a multiprocessor.",
                          document("no document; the meanings of hipDeviceProp_t's members"))) {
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

CONFORMANCE_TEST(DeviceIdentity, NameIsThatOfTheProperties, covers("hipDeviceGetName"),
                 promises("hipDeviceGetName gives the same string as the name in hipDeviceProp_t.",
                          hip_api("hipDeviceGetName") + hip_api("hipDeviceProp_t"))) {
  std::vector<char> name(256, '#');
  REQUIRE_HIP(hipDeviceGetName(name.data(), name.size() - 1, settings().device));
  name.back() = '\0';
  EXPECT_STREQ(name.data(), device_properties().name);
}

CONFORMANCE_TEST(DeviceIdentity, NameIsCutToItsBuffer, covers("hipDeviceGetName"),
                 promises("With a short buffer hipDeviceGetName succeeds, gives the name's start "
                          "and writes no further.",
                          hip_api("hipDeviceGetName"))) {
  const std::string whole = device_properties().name;
  for (std::size_t length = 2; length <= whole.size(); ++length) {
    std::string name(256, '#');
    REQUIRE_HIP(hipDeviceGetName(name.data(), length, settings().device));
    EXPECT_EQ(name.substr(0, length - 1), whole.substr(0, length - 1));
    EXPECT_EQ(name.find_first_not_of('#', length), std::string::npos) << "wrote past " << length;
  }
}

CONFORMANCE_TEST(DeviceIdentity, TotalMemoryIsThatOfTheProperties, covers("hipDeviceTotalMem"),
                 promises("hipDeviceTotalMem gives totalGlobalMem of hipDeviceProp_t.",
                          hip_api("hipDeviceTotalMem") + hip_api("hipDeviceProp_t"))) {
  auto bytes = poisoned<std::size_t>();
  REQUIRE_HIP(hipDeviceTotalMem(&bytes, settings().device));
  EXPECT_EQ(bytes, device_properties().totalGlobalMem);
}

CONFORMANCE_TEST(DeviceIdentity, ComputeCapabilityIsThatOfTheProperties,
                 covers("hipDeviceComputeCapability"),
                 promises("hipDeviceComputeCapability gives major and minor of hipDeviceProp_t.",
                          hip_api("hipDeviceComputeCapability") + hip_api("hipDeviceProp_t"))) {
  int major = -1;
  int minor = -1;
  REQUIRE_HIP(hipDeviceComputeCapability(&major, &minor, settings().device));
  EXPECT_EQ(major, device_properties().major);
  EXPECT_EQ(minor, device_properties().minor);
}

CONFORMANCE_TEST(
    DeviceIdentity, UuidFillsAllSixteenBytes, covers("hipDeviceGetUuid"),
    promises("hipDeviceGetUuid gives the same 16 bytes whatever its output held before.",
             hip_api("hipDeviceGetUuid") + cuda_api("cuDeviceGetUuid"))) {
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

CONFORMANCE_TEST(DeviceIdentity, PciBusIdSpellsTheProperties, covers("hipDeviceGetPCIBusId"),
                 promises("hipDeviceGetPCIBusId gives domain:bus:device.function in hexadecimal, "
                          "matching hipDeviceProp_t.",
                          cuda_api("cudaDeviceGetPCIBusId"))) {
  const std::string text = pci_bus_id(settings().device);
  std::array<unsigned, 4> got{};
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the numbers are checked below
  ASSERT_EQ(std::sscanf(text.c_str(), "%x:%x:%x.%x", &got[0], &got[1], &got[2], &got[3]), 4)
      << text;
  const hipDeviceProp_t& device = device_properties();
  expect_values<int>("domain, bus and device of " + text, {got.begin(), got.begin() + 3},
                     {device.pciDomainID, device.pciBusID, device.pciDeviceID});
}

CONFORMANCE_TEST(
    DeviceIdentity, PciBusIdLeadsBackToEachDevice,
    covers("hipDeviceGetByPCIBusId", "hipDeviceGetPCIBusId"),
    promises("hipDeviceGetByPCIBusId finds each device by the string from hipDeviceGetPCIBusId.",
             hip_api("hipDeviceGetByPCIBusId"))) {
  for (int device = 0; device < device_count(); ++device) {
    int found = -1;
    REQUIRE_HIP(hipDeviceGetByPCIBusId(&found, pci_bus_id(device).c_str()));
    EXPECT_EQ(found, device) << pci_bus_id(device);
  }
}

CONFORMANCE_TEST(
    DeviceIdentity, ChosenDeviceMeetsTheRequest, covers("hipChooseDevice"),
    promises("hipChooseDevice picks a device with at least the major version and memory asked for.",
             hip_api("hipChooseDevice"))) {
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

CONFORMANCE_TEST(
    DeviceCount, IsTheFirstOrdinalWithoutADevice,
    covers("hipGetDeviceCount", "hipGetDeviceProperties"),
    promises(
        "The ordinal below hipGetDeviceCount's result is a device, and the count itself is not.",
        hip_api("hipGetDeviceCount") + hip_api("hipSetDevice"))) {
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
