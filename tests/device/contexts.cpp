#include <thread>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

hipCtx_t current_context() {
  auto context = poisoned<hipCtx_t>();
  REQUIRE_HIP(hipCtxGetCurrent(&context));
  return context;
}

hipCtx_t context_of(int device) {
  const OnDevice on(device);
  expect_stream_works();
  return current_context();
}

hipCtx_t primary_context() {
  hipCtx_t context = nullptr;
  REQUIRE_HIP(hipDevicePrimaryCtxRetain(&context, settings().device));
  REQUIRE_HIP(hipDevicePrimaryCtxRelease(settings().device));
  return context;
}

CONFORMANCE_TEST(Context, ThePrimaryOneIsCurrentAndActive,
                 covers("hipDevicePrimaryCtxRetain", "hipDevicePrimaryCtxRelease",
                        "hipDevicePrimaryCtxGetState", "hipCtxGetCurrent", "hipCtxGetDevice"),
                 promises("Once a device is in use, its primary context is current, active and has "
                          "the default flags.",
                          cuda_api("cuDevicePrimaryCtxRetain") + cuda_guide("Initialization"))) {
  expect_stream_works();
  EXPECT_EQ(primary_context(), current_context());
  hipDevice_t device = -1;
  REQUIRE_HIP(hipCtxGetDevice(&device));
  EXPECT_EQ(device, settings().device);
  auto flags = poisoned<unsigned>();
  int active = -1;
  REQUIRE_HIP(hipDevicePrimaryCtxGetState(device, &flags, &active));
  EXPECT_EQ(active, 1);
  EXPECT_EQ(flags & hipDeviceScheduleMask, hipDeviceScheduleAuto);
}

CONFORMANCE_TEST(
    Context, PopReturnsWhatWasPushed,
    covers("hipCtxPushCurrent", "hipCtxPopCurrent", "hipCtxSetCurrent"),
    promises("hipCtxPopCurrent returns the pushed context, and the one before it is current again.",
             hip_api("hipCtxPopCurrent") + cuda_api("cuCtxPopCurrent"))) {
  on_thread([] {
    const hipCtx_t primary = primary_context();
    REQUIRE_HIP(hipCtxSetCurrent(primary));
    REQUIRE_HIP(hipCtxPushCurrent(primary));
    hipCtx_t popped = nullptr;
    REQUIRE_HIP(hipCtxPopCurrent(&popped));
    EXPECT_EQ(popped, primary);
    EXPECT_EQ(current_context(), primary);
    expect_stream_works();
  });
}

CONFORMANCE_TEST(
    Context, PopRefusesAnEmptyStack, covers("hipCtxPopCurrent"),
    promises("hipCtxPopCurrent returns hipErrorInvalidContext on a thread that has no context.",
             hip_api("hipCtxPopCurrent"))) {
  std::thread([] {
    EXPECT_HIP_ERROR(hipCtxPopCurrent(unread_output<hipCtx_t>()), hipErrorInvalidContext);
  }).join();
}

void expect_brings_its_device(hipError_t (*make_current)(hipCtx_t)) {
  const int other = other_device();
  const hipCtx_t context = context_of(other);
  on_thread([&] {
    REQUIRE_HIP(make_current(context));
    EXPECT_EQ(current_context(), context);
    hipDevice_t device = -1;
    REQUIRE_HIP(hipCtxGetDevice(&device));
    EXPECT_EQ(device, other);
  });
}

CONFORMANCE_TEST(
    Context, SettingOneBringsItsDevice, covers("hipCtxSetCurrent", "hipCtxGetDevice"),
    promises("After hipCtxSetCurrent, hipCtxGetDevice gives the device of that context.",
             hip_api("hipCtxSetCurrent") + hip_api("hipCtxGetDevice"))) {
  expect_brings_its_device(hipCtxSetCurrent);
}

CONFORMANCE_TEST(
    Context, PushingOneBringsItsDevice, covers("hipCtxPushCurrent"),
    promises("After hipCtxPushCurrent, hipCtxGetDevice gives the device of that context.",
             hip_api("hipCtxPushCurrent") + hip_api("hipCtxGetDevice"))) {
  expect_brings_its_device(hipCtxPushCurrent);
}

CONFORMANCE_TEST(
    Context, ACreatedOneIsCurrentUntilDestroyed, covers("hipCtxCreate", "hipCtxDestroy"),
    promises("hipCtxCreate makes its context current, and hipCtxDestroy restores the one before.",
             hip_api("hipCtxCreate") + cuda_api("cuCtxDestroy")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  hipCtx_t created = nullptr;
  REQUIRE_HIP(hipCtxCreate(&created, 0, settings().device));
  EXPECT_EQ(current_context(), created);
  expect_stream_works();
  EXPECT_HIP_SUCCESS(hipCtxDestroy(created));
  EXPECT_EQ(current_context(), primary_context());
  expect_stream_works();
}

CONFORMANCE_TEST(
    Context, SynchronizeWaitsForItsStreams, covers("hipCtxSynchronize"),
    promises("hipCtxSynchronize blocks while a stream of the context has work, and then succeeds.",
             hip_api("hipCtxSynchronize")),
    from_level(Level::standard)) {
  const HeldStream held;
  held.expect_blocks("hipCtxSynchronize", hipCtxSynchronize);
}

CONFORMANCE_TEST(Context, HasTheDefaultFlags, covers("hipCtxGetFlags"),
                 promises("hipCtxGetFlags gives hipDeviceScheduleAuto if no flags were set.",
                          hip_api("hipCtxGetFlags") + hip_api("hipSetDeviceFlags"))) {
  auto flags = poisoned<unsigned>();
  REQUIRE_HIP(hipCtxGetFlags(&flags));
  EXPECT_EQ(flags & hipDeviceScheduleMask, hipDeviceScheduleAuto);
}

// hip_runtime_api.h gives 4, and cuCtxGetApiVersion numbers such as 3020.
CONFORMANCE_TEST(Context, HasAnApiVersion, covers("hipCtxGetApiVersion"),
                 promises("hipCtxGetApiVersion succeeds and gives at least 4.",
                          hip_api("hipCtxGetApiVersion") + cuda_api("cuCtxGetApiVersion"))) {
  ContextApiVersion version = 0;
  REQUIRE_HIP(hipCtxGetApiVersion(current_context(), &version));
  EXPECT_GE(static_cast<int>(version), 4);
}

CONFORMANCE_TEST(
    Context, CacheConfigIsKeptOrIgnored, covers("hipCtxSetCacheConfig", "hipCtxGetCacheConfig"),
    promises(
        "hipCtxSetCacheConfig succeeds, and the getter gives that hint or hipFuncCachePreferNone.",
        hip_api("hipCtxSetCacheConfig") + hip_api("hipCtxGetCacheConfig"))) {
  for (const int wanted : {hipFuncCachePreferL1, hipFuncCachePreferNone}) {
    EXPECT_HIP_SUCCESS(hipCtxSetCacheConfig(static_cast<ContextCacheConfig>(wanted)));
    auto config = poisoned<ContextCacheConfig>();
    REQUIRE_HIP(hipCtxGetCacheConfig(&config));
    const int got = config;
    EXPECT_TRUE(got == wanted || got == hipFuncCachePreferNone) << got << " after " << wanted;
  }
}

CONFORMANCE_TEST(
    Context, BankSizeIsKeptOrIgnored,
    covers("hipCtxSetSharedMemConfig", "hipCtxGetSharedMemConfig"),
    promises(
        "hipCtxSetSharedMemConfig succeeds, and the getter gives that bank size or four bytes.",
        hip_api("hipCtxSetSharedMemConfig") + cuda_api("cuCtxGetSharedMemConfig"))) {
  for (const hipSharedMemConfig wanted :
       {hipSharedMemBankSizeEightByte, hipSharedMemBankSizeFourByte}) {
    EXPECT_HIP_SUCCESS(hipCtxSetSharedMemConfig(wanted));
    auto got = poisoned<hipSharedMemConfig>();
    REQUIRE_HIP(hipCtxGetSharedMemConfig(&got));
    EXPECT_TRUE(got == wanted || got == hipSharedMemBankSizeFourByte) << got << " after " << wanted;
  }
}

CONFORMANCE_TEST(
    Context, PeerAccessIsEnabledAndDisabledOnceEach,
    covers("hipCtxEnablePeerAccess", "hipCtxDisablePeerAccess"),
    promises(
        "Enabling or disabling access to a peer context succeeds once, and a repeat is an error.",
        hip_api("hipCtxEnablePeerAccess") + hip_api("hipCtxDisablePeerAccess")),
    from_level(Level::standard)) {
  const hipCtx_t peer = context_of(accessible_peer());
  REQUIRE_HIP(hipCtxEnablePeerAccess(peer, 0));
  EXPECT_HIP_ERROR(hipCtxEnablePeerAccess(peer, 0), hipErrorPeerAccessAlreadyEnabled);
  REQUIRE_HIP(hipCtxDisablePeerAccess(peer));
  EXPECT_HIP_ERROR(hipCtxDisablePeerAccess(peer), hipErrorPeerAccessNotEnabled);
}

CONFORMANCE_TEST(Context, PrimaryFlagsAreSetOrRefused,
                 covers("hipDevicePrimaryCtxSetFlags", "hipDevicePrimaryCtxGetState",
                        "hipDevicePrimaryCtxReset"),
                 promises("hipDevicePrimaryCtxSetFlags sets the flags, or keeps them and returns "
                          "hipErrorContextAlreadyInUse.",
                          hip_api("hipDevicePrimaryCtxSetFlags")),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  REQUIRE_HIP(hipDevicePrimaryCtxReset(settings().device));
  const hipError_t result = hipDevicePrimaryCtxSetFlags(settings().device, hipDeviceScheduleYield);
  EXPECT_HIP_ERROR(result, hipSuccess, hipErrorContextAlreadyInUse);
  auto flags = poisoned<unsigned>();
  REQUIRE_HIP(hipDevicePrimaryCtxGetState(settings().device, &flags, unread_output<int>()));
  EXPECT_EQ(flags & hipDeviceScheduleMask,
            result == hipSuccess ? hipDeviceScheduleYield : hipDeviceScheduleAuto);
  expect_stream_works();
}

CONFORMANCE_TABLE(BadContextCalls) {
  const Errors no_device{hipErrorInvalidDevice};
  add_bad_calls(
      "Context",
      {{"hipDevicePrimaryCtxRetain", "OrdinalPastTheLast", no_device,
        [] { return hipDevicePrimaryCtxRetain(unread_output<hipCtx_t>(), device_count()); }},
       {"hipDevicePrimaryCtxRelease", "OrdinalPastTheLast", no_device,
        [] { return hipDevicePrimaryCtxRelease(device_count()); }},
       {"hipDevicePrimaryCtxSetFlags", "OrdinalPastTheLast", no_device,
        [] { return hipDevicePrimaryCtxSetFlags(device_count(), 0); }},
       {"hipDevicePrimaryCtxGetState", "OrdinalPastTheLast", no_device,
        [] {
          return hipDevicePrimaryCtxGetState(device_count(), unread_output<unsigned>(),
                                             unread_output<int>());
        }},
       {"hipCtxCreate",
        "OrdinalPastTheLast",
        {hipErrorInvalidDevice, hipErrorInvalidValue},
        [] { return hipCtxCreate(unread_output<hipCtx_t>(), 0, device_count()); }},
       {"hipCtxGetDevice",
        "NullOutput",
        {hipErrorInvalidValue},
        [] { return hipCtxGetDevice(nullptr); }},
       {"hipCtxPushCurrent",
        "Null",
        {hipErrorInvalidContext, hipErrorInvalidValue},
        [] { return hipCtxPushCurrent(nullptr); }},
       {"hipCtxDestroy", "Null", {hipErrorInvalidValue}, [] { return hipCtxDestroy(nullptr); }}});
}

}  // namespace
}  // namespace hipcts
