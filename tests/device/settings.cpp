#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

// For tests that change the device for the rest of their process.
const Trait kOwnProcess = [](TestTraits& traits) {
  fresh_process()(traits);
  from_level(Level::standard)(traits);
};

std::size_t limit_of(hipLimit_t limit) {
  auto value = poisoned<std::size_t>();
  REQUIRE_HIP(hipDeviceGetLimit(&value, limit));
  return value;
}

unsigned current_schedule() {
  auto flags = poisoned<unsigned>();
  REQUIRE_HIP(hipGetDeviceFlags(&flags));
  if (flags == poisoned<unsigned>()) throw Failure("hipGetDeviceFlags succeeded and gave no flags");
  return flags & hipDeviceScheduleMask;
}

CONFORMANCE_TEST(
    DeviceLimit, HeapFitsInDeviceMemory, covers("hipDeviceGetLimit"),
    promises("hipLimitMallocHeapSize is above 0 and at most the device's total memory.",
             document("no document; the heap lies in the device's memory"))) {
  const std::size_t heap = limit_of(hipLimitMallocHeapSize);
  EXPECT_GT(heap, 0);
  EXPECT_LE(heap, device_properties().totalGlobalMem);
}

// cudaDeviceSetLimit may round a value up, but these need no rounding.
CONFORMANCE_TEST(
    DeviceLimit, EachKeepsWhatWasSet, covers("hipDeviceSetLimit", "hipDeviceGetLimit"),
    promises("hipDeviceGetLimit gives the stack size and the heap size that hipDeviceSetLimit set.",
             hip_api("hipDeviceSetLimit")),
    kOwnProcess) {
  select_test_device();
  for (const std::size_t scale : {3, 2}) {
    REQUIRE_HIP(hipDeviceSetLimit(kStackSizeLimit, scale << 10));
    REQUIRE_HIP(hipDeviceSetLimit(hipLimitMallocHeapSize, scale << 23));
    EXPECT_EQ(limit_of(kStackSizeLimit), scale << 10);
    EXPECT_EQ(limit_of(hipLimitMallocHeapSize), scale << 23);
  }
  expect_stream_works();
}

CONFORMANCE_TEST(
    DeviceLimit, ARefusedStackSizeChangesNothing, covers("hipDeviceSetLimit"),
    promises("hipDeviceSetLimit refuses a stack of 1 GiB, and the limit stays as it was.",
             hip_api("hipDeviceSetLimit"))) {
  // Judged later, since a release without the setter has no such limit, and must skip.
  std::size_t before = 0;
  const hipError_t read_before = hipDeviceGetLimit(&before, kStackSizeLimit);
  std::ignore = hipGetLastError();
  EXPECT_HIP_ERROR(hipDeviceSetLimit(kStackSizeLimit, std::size_t{1} << 30), hipErrorInvalidValue,
                   hipErrorOutOfMemory);
  require_success(read_before, "hipDeviceGetLimit");
  EXPECT_EQ(limit_of(kStackSizeLimit), before);
  expect_stream_works();
}

CONFORMANCE_TEST(DeviceLimit, PrintfBufferIsUnsupportedOnAmd, covers("hipDeviceGetLimit"),
                 promises("Getting hipLimitPrintfFifoSize returns hipErrorUnsupportedLimit on AMD, "
                          "and succeeds on NVIDIA.",
                          hip_api("hipDeviceGetLimit") + cuda_api("cudaDeviceGetLimit"))) {
  EXPECT_HIP_ERROR(hipDeviceGetLimit(unread_output<std::size_t>(), hipLimitPrintfFifoSize),
                   kAmd ? hipErrorUnsupportedLimit : hipSuccess);
}

CONFORMANCE_TEST(DeviceFlags, EachScheduleIsKeptAndStillWaits,
                 covers("hipSetDeviceFlags", "hipGetDeviceFlags"),
                 promises("hipGetDeviceFlags gives each schedule flag that is set, and "
                          "hipDeviceSynchronize waits under each.",
                          hip_api("hipSetDeviceFlags") + hip_api("hipGetDeviceFlags")),
                 kOwnProcess) {
  select_test_device();
  for (const unsigned schedule : {hipDeviceScheduleSpin, hipDeviceScheduleYield,
                                  hipDeviceScheduleBlockingSync, hipDeviceScheduleAuto}) {
    REQUIRE_HIP(hipSetDeviceFlags(schedule | hipDeviceMapHost));
    EXPECT_EQ(current_schedule(), schedule);
    const HeldStream held;
    held.expect_blocks(fmt::format("hipDeviceSynchronize under schedule {}", schedule),
                       hipDeviceSynchronize);
  }
}

// From HIP 6 the setter's comment lets AMD refuse the hint.
CONFORMANCE_TEST(
    DeviceHints, CacheConfigIsKeptOrIgnored,
    covers("hipDeviceSetCacheConfig", "hipDeviceGetCacheConfig"),
    promises("After hipDeviceSetCacheConfig the getter gives that hint or hipFuncCachePreferNone.",
             hip_api("hipDeviceSetCacheConfig") + hip_api("hipDeviceGetCacheConfig"))) {
  for (const hipFuncCache_t wanted : {hipFuncCachePreferShared, hipFuncCachePreferL1,
                                      hipFuncCachePreferEqual, hipFuncCachePreferNone}) {
    EXPECT_HIP_ERROR(hipDeviceSetCacheConfig(wanted), hipSuccess, hipErrorNotSupported);
    auto got = poisoned<hipFuncCache_t>();
    REQUIRE_HIP(hipDeviceGetCacheConfig(&got));
    EXPECT_TRUE(got == wanted || got == hipFuncCachePreferNone) << got << " after " << wanted;
    expect_stream_works();
  }
}

CONFORMANCE_TEST(
    DeviceHints, BankSizeIsKeptOrIgnored,
    covers("hipDeviceSetSharedMemConfig", "hipDeviceGetSharedMemConfig"),
    promises(
        "hipDeviceSetSharedMemConfig succeeds, and the getter gives that bank size or four bytes.",
        hip_api("hipDeviceSetSharedMemConfig") + cuda_api("cudaDeviceGetSharedMemConfig"))) {
  for (const hipSharedMemConfig wanted :
       {hipSharedMemBankSizeEightByte, hipSharedMemBankSizeFourByte, hipSharedMemBankSizeDefault}) {
    EXPECT_HIP_SUCCESS(hipDeviceSetSharedMemConfig(wanted));
    auto got = poisoned<hipSharedMemConfig>();
    REQUIRE_HIP(hipDeviceGetSharedMemConfig(&got));
    EXPECT_TRUE(got == wanted || got == hipSharedMemBankSizeFourByte) << got << " after " << wanted;
  }
}

CONFORMANCE_TEST(
    ValidDevices, TheFirstOfTheListBecomesCurrent, covers("hipSetValidDevices"),
    promises("A thread that has set no device uses the first one given to hipSetValidDevices.",
             cuda_api("cudaSetValidDevices")),
    kOwnProcess) {
  int last = like_devices().back();
  REQUIRE_HIP(hipSetValidDevices(&last, 1));
  expect_stream_works();
  int current = -1;
  REQUIRE_HIP(hipGetDevice(&current));
  EXPECT_EQ(current, last);
}

CONFORMANCE_TEST(
    DeviceSynchronize, WaitsForEveryKindOfStream, covers("hipDeviceSynchronize"),
    promises(
        "hipDeviceSynchronize waits for the null, per-thread, blocking and non-blocking streams.",
        hip_api("hipDeviceSynchronize"))) {
  const Stream blocking;
  const Stream non_blocking(hipStreamNonBlocking);
  for (const auto& [name, stream] : {std::pair<std::string, hipStream_t>{"null", nullptr},
                                     {"per-thread", hipStreamPerThread},
                                     {"blocking", blocking},
                                     {"non-blocking", non_blocking}}) {
    const HeldStream held(stream);
    held.expect_blocks("hipDeviceSynchronize with the " + name + " stream held", synchronize);
  }
}

CONFORMANCE_TEST(DeviceReset, FreesMemory, covers("hipDeviceReset"),
                 promises("After hipDeviceReset the runtime no longer knows an earlier allocation.",
                          hip_api("hipDeviceReset")),
                 kOwnProcess) {
  select_test_device();
  void* const address = allocate_device_memory(1 << 20).release();
  REQUIRE_HIP(hipDeviceReset());
  select_test_device();
  expect_not_allocated(address);
}

CONFORMANCE_TEST(DeviceReset, LeavesEveryKindOfStreamUsable, covers("hipDeviceReset"),
                 promises("After hipDeviceReset, kernels run in the null stream, the per-thread "
                          "stream and new streams.",
                          hip_api("hipDeviceReset")),
                 kOwnProcess) {
  select_test_device();
  for (int resets = 0; resets < 3; ++resets) {
    SCOPED_TRACE(fmt::format("after {} resets", resets));
    expect_stream_works(nullptr);
    expect_stream_works(hipStreamPerThread);
    expect_stream_works(Stream().release());
    REQUIRE_HIP(hipDeviceReset());
  }
}

CONFORMANCE_TEST(DeviceReset, RestoresTheDefaultFlags, covers("hipDeviceReset"),
                 promises("After hipDeviceReset the schedule flag is that of a fresh process.",
                          hip_api("hipDeviceReset")),
                 kOwnProcess) {
  select_test_device();
  const unsigned fresh = current_schedule();
  REQUIRE_HIP(hipSetDeviceFlags(hipDeviceScheduleBlockingSync));
  REQUIRE_HIP(hipDeviceReset());
  expect_number("the schedule after the reset", current_schedule(), fresh);
}

CONFORMANCE_TABLE(BadDeviceSettings) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors unknown_limit{hipErrorInvalidValue, hipErrorUnsupportedLimit};
  const auto no_limit = static_cast<hipLimit_t>(77);
  add_bad_calls(
      "DeviceSettings",
      {{"hipDeviceGetLimit", "NullOutput", invalid,
        [] { return hipDeviceGetLimit(nullptr, hipLimitMallocHeapSize); }},
       {"hipDeviceGetLimit", "UnknownLimit", unknown_limit,
        [=] { return hipDeviceGetLimit(unread_output<std::size_t>(), no_limit); }},
       {"hipDeviceSetLimit", "UnknownLimit", unknown_limit,
        [=] { return hipDeviceSetLimit(no_limit, 1024); }},
       {"hipSetDeviceFlags", "TwoSchedules", invalid,
        [] { return hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield); }},
       {"hipSetDeviceFlags", "UnknownFlags", invalid, [] { return hipSetDeviceFlags(1U << 20); }},
       {"hipSetValidDevices",
        "OrdinalPastTheLast",
        {hipErrorInvalidDevice},
        [] {
          int absent = device_count();
          return hipSetValidDevices(&absent, 1);
        }},
       {"hipGetDeviceFlags", "NullOutput", invalid, [] { return hipGetDeviceFlags(nullptr); }},
       {"hipDeviceGetCacheConfig", "NullOutput", invalid,
        [] { return hipDeviceGetCacheConfig(nullptr); }},
       {"hipDeviceGetSharedMemConfig", "NullOutput", invalid,
        [] { return hipDeviceGetSharedMemConfig(nullptr); }},
       {"hipDeviceSetSharedMemConfig", "UnknownConfig", invalid,
        [] { return hipDeviceSetSharedMemConfig(static_cast<hipSharedMemConfig>(3)); }}});
}

}  // namespace
}  // namespace hipcts
