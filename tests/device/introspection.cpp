#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

// The major version is in the library's soname, so it is that of the headers.
CONFORMANCE_TEST(
    Versions, HaveTheMajorVersionOfTheHeaders,
    covers("hipRuntimeGetVersion", "hipDriverGetVersion"),
    promises("The runtime's and the driver's version, divided by 10000000, are HIP_VERSION_MAJOR.",
             hip_api("hipDriverGetVersion") + hip_api("hipRuntimeGetVersion"))) {
  require_amd("version numbers of its own");
  int runtime = -1;
  int driver = -1;
  REQUIRE_HIP(hipRuntimeGetVersion(&runtime));
  REQUIRE_HIP(hipDriverGetVersion(&driver));
  EXPECT_EQ(runtime / 10'000'000, header_version().major) << runtime;
  EXPECT_EQ(driver / 10'000'000, header_version().major) << driver;
}

// As hipGetProcAddress wants it: 604 for 6.4.
int short_version() { return header_version().major * 100 + header_version().minor; }

template <typename Function>
Function* look_up(const char* name) {
  void* address = nullptr;
  auto status = poisoned<ProcAddressStatus>();
  REQUIRE_HIP(hipGetProcAddress(name, &address, short_version(), 0, &status));
  EXPECT_EQ(status, HIP_GET_PROC_ADDRESS_SUCCESS) << name;
  if (address == nullptr) throw Failure(fmt::format("the address of {} is null", name));
  return reinterpret_cast<Function*>(address);
}

CONFORMANCE_TEST(ProcAddress, GivesAFunctionThatWorks, covers("hipGetProcAddress"),
                 promises("hipGetProcAddress finds hipGetDeviceCount, and a call through the "
                          "pointer counts the devices.",
                          hip_api("hipGetProcAddress"))) {
  int count = -1;
  REQUIRE_HIP(look_up<hipError_t(int*)>("hipGetDeviceCount")(&count));
  EXPECT_EQ(count, device_count());
}

// HIP 6 changed the structure, and so has two functions under this name.
CONFORMANCE_TEST(ProcAddress, GivesTheFunctionOfTheVersionAskedFor, covers("hipGetProcAddress"),
                 promises("hipGetProcAddress gives the hipGetDeviceProperties that fits that "
                          "version's hipDeviceProp_t.",
                          hip_api("hipGetProcAddress"))) {
  const auto get = look_up<hipError_t(hipDeviceProp_t*, int)>("hipGetDeviceProperties");
  hipDeviceProp_t properties{};
  REQUIRE_HIP(get(&properties, settings().device));
  EXPECT_EQ(properties.totalGlobalMem, device_properties().totalGlobalMem);
  EXPECT_EQ(target_name(properties), target_name(device_properties()));
}

CONFORMANCE_TEST(ProcAddress, StatusIsOptional, covers("hipGetProcAddress"),
                 promises("hipGetProcAddress finds the same function when symbolStatus is null.",
                          hip_api("hipGetProcAddress"))) {
  void* address = nullptr;
  REQUIRE_HIP(hipGetProcAddress("hipInit", &address, short_version(), 0, nullptr));
  EXPECT_EQ(address, reinterpret_cast<void*>(look_up<void()>("hipInit")));
}

// cuGetProcAddress succeeds here and gives null; HIP lists InvalidValue.
CONFORMANCE_TEST(
    ProcAddress, DoesNotFindAnUnknownName, covers("hipGetProcAddress"),
    promises(
        "For an unknown name hipGetProcAddress gives no address, and the status SYMBOL_NOT_FOUND.",
        hip_api("hipGetProcAddress") + cuda_api("cuGetProcAddress"))) {
  const char* const name = "hipNoSuchFunction";
  void* address = nullptr;
  auto status = poisoned<ProcAddressStatus>();
  EXPECT_HIP_ERROR(hipGetProcAddress(name, &address, short_version(), 0, &status), hipSuccess,
                   hipErrorInvalidValue);
  EXPECT_EQ(address, nullptr) << name << " was found";
  EXPECT_EQ(status, HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND) << name;
}

CONFORMANCE_TEST(
    KernelName, IsTheMangledNameOfAHostPointer, covers("hipKernelNameRefByPtr"),
    promises("hipKernelNameRefByPtr gives the name of the kernel's symbol, as C++ mangles it.",
             document("no document; hipKernelNameRefByPtr's comment gives no form, and a kernel's "
                      "name in a code object is mangled"))) {
  EXPECT_STREQ(hipKernelNameRefByPtr(address_of(kernels::log_step), nullptr),
               "_ZN6hipcts7kernels8log_stepEPNS0_7StepLogEj");
}

// From hip_prof_str.h, which never renumbers a call.
constexpr std::uint32_t kDeviceSynchronizeId = 48;
constexpr std::uint32_t kGetDeviceCountId = 79;

CONFORMANCE_TEST(Tracing, ApiNameSpellsTheCall, covers("hipApiName"),
                 promises("hipApiName gives the function's name for an ID from hip_prof_str.h.",
                          hip_api("hipApiName"))) {
  EXPECT_STREQ(hipApiName(kDeviceSynchronizeId), "hipDeviceSynchronize");
  EXPECT_STREQ(hipApiName(kGetDeviceCountId), "hipGetDeviceCount");
}

// Without a profiler, CUDA's calls succeed and do nothing.
CONFORMANCE_TEST(Tracing, ProfilerControlIsUnsupportedOnAmd,
                 covers("hipProfilerStart", "hipProfilerStop"),
                 promises("hipProfilerStart and hipProfilerStop return hipErrorNotSupported on "
                          "AMD, and succeed on NVIDIA.",
                          hip_api("hipProfilerStart") + hip_api("hipProfilerStop") +
                              cuda_api("cudaProfilerStart"))) {
  const hipError_t want = kAmd ? hipErrorNotSupported : hipSuccess;
  EXPECT_HIP_ERROR(hipProfilerStart(), want);
  expect_stream_works();
  EXPECT_HIP_ERROR(hipProfilerStop(), want);
}

CONFORMANCE_TABLE(BadIntrospection) {
  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "Introspection",
      {{"hipRuntimeGetVersion", "NullOutput", invalid,
        [] { return hipRuntimeGetVersion(nullptr); }},
       {"hipDriverGetVersion", "NullOutput", invalid, [] { return hipDriverGetVersion(nullptr); }},
       {"hipGetProcAddress", "NullOutput", invalid,
        [] { return hipGetProcAddress("hipInit", nullptr, short_version(), 0, nullptr); }},
       {"hipGetProcAddress", "NullName", invalid, [] {
          return hipGetProcAddress(nullptr, unread_output<void*>(), short_version(), 0, nullptr);
        }}});
}

}  // namespace
}  // namespace hipcts
