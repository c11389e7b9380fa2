#include "common/hip/memory_capabilities.h"
#include "common/platform/hip7.h"
#include "tests/graph/graphs.h"

// The calls that HIP 7's list of changes forbids during a capture.
namespace hipcts::graphs {
namespace {

using PoolHandle = Owned<hipMemPool_t, hipMemPoolDestroy>;
using CallAround = std::function<void(const std::function<hipError_t(hipStream_t capturing)>&)>;

hipMemPoolProps device_pool_properties() {
  require_memory_pools();
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, settings().device};
  return properties;
}

struct RestrictedCall {
  RowName function;
  bool works_if_relaxed;
  // Makes what the call needs, and gives the call to `during_capture`.
  void (*make)(const CallAround& during_capture);
};

void do_nothing_in_callback(hipStream_t, hipError_t, void*) {}

const RestrictedCall kRestrictedCalls[] = {
    {"hipMallocManaged", true,
     [](const CallAround& during_capture) {
       require_managed_memory();
       DeviceMemory memory;
       during_capture([&](hipStream_t) { return hipMallocManaged(memory.out(), 4096); });
     }},
    {"hipMemAdvise", true,
     [](const CallAround& during_capture) {
       require_managed_memory();
       DeviceMemory memory;
       REQUIRE_HIP(hipMallocManaged(memory.out(), 4096));
       during_capture([&](hipStream_t) {
         return hipMemAdvise(memory, 4096, hipMemAdviseSetReadMostly, settings().device);
       });
     }},
    {"hipEventQuery", true,
     [](const CallAround& during_capture) {
       const Stream other(hipStreamNonBlocking);
       const Event event;
       event.record(other);
       event.synchronize();
       during_capture([&](hipStream_t) { return hipEventQuery(event); });
     }},
    {"hipStreamAddCallback", false,
     [](const CallAround& during_capture) {
       during_capture([](hipStream_t capturing) {
         return hipStreamAddCallback(capturing, do_nothing_in_callback, nullptr, 0);
       });
     }},
    {"hipDeviceSetMemPool", false,
     [](const CallAround& during_capture) {
       require_memory_pools();
       hipMemPool_t pool = nullptr;
       REQUIRE_HIP(hipDeviceGetMemPool(&pool, settings().device));
       during_capture([&](hipStream_t) { return hipDeviceSetMemPool(settings().device, pool); });
     }},
    {"hipMemPoolCreate", false,
     [](const CallAround& during_capture) {
       const hipMemPoolProps properties = device_pool_properties();
       PoolHandle pool;
       during_capture([&](hipStream_t) { return hipMemPoolCreate(pool.out(), &properties); });
     }},
    {"hipMemPoolDestroy", false,
     [](const CallAround& during_capture) {
       const hipMemPoolProps properties = device_pool_properties();
       PoolHandle pool;
       REQUIRE_HIP(hipMemPoolCreate(pool.out(), &properties));
       during_capture([&](hipStream_t) {
         const hipError_t result = hipMemPoolDestroy(pool);
         if (result == hipSuccess) pool.release();
         return result;
       });
     }},
    {"hipDeviceSetSharedMemConfig", false,
     [](const CallAround& during_capture) {
       during_capture(
           [](hipStream_t) { return hipDeviceSetSharedMemConfig(hipSharedMemBankSizeDefault); });
     }},
    {"hipDeviceSetCacheConfig", false,
     [](const CallAround& during_capture) {
       during_capture([](hipStream_t) { return hipDeviceSetCacheConfig(hipFuncCachePreferNone); });
     }},
    {"hipMemcpyWithStream", false, [](const CallAround& during_capture) {
       const Buffer<int> buffer(1);
       const int value = 0;
       during_capture([&](hipStream_t capturing) {
         return hipMemcpyWithStream(buffer.data(), &value, sizeof value, hipMemcpyHostToDevice,
                                    capturing);
       });
     }}};

void expect_result_in_capture(const RestrictedCall& row, hipStreamCaptureMode mode,
                              hipError_t want) {
  require_hip_7();
  row.make([&](const auto& call) {
    const Capture capture(mode);
    expect_error(call(capture.stream()), {want}, row.function);
    if (want != hipSuccess) return;
    expect_number("the status", capture_status(capture.stream()), hipStreamCaptureStatusActive);
  });
}

CONFORMANCE_TABLE(RestrictedCalls) {
  for (const RestrictedCall& row : kRestrictedCalls) {
    const std::string name = row.function.substr(3);
    add_test("GraphCaptureRules", name + "IsRefused",
             {covers(row.function), from_row(row.function), from_level(Level::standard),
              promises(fmt::format("From HIP 7, {} returns hipErrorStreamCaptureUnsupported during "
                                   "a global capture.",
                                   row.function),
                       hip_7_changes())},
             [&row] {
               expect_result_in_capture(row, hipStreamCaptureModeGlobal,
                                        hipErrorStreamCaptureUnsupported);
             });
    if (!row.works_if_relaxed) continue;
    add_test(
        "GraphCaptureRules", "Allow" + name + "IfRelaxed",
        {covers("hipStreamBeginCapture"), from_row(row.function), from_level(Level::standard),
         promises(fmt::format("{} succeeds during a relaxed capture, which goes on.", row.function),
                  hip_7_changes() + cuda_api("cudaThreadExchangeStreamCaptureMode"))},
        [&row] { expect_result_in_capture(row, hipStreamCaptureModeRelaxed, hipSuccess); });
  }
}

CONFORMANCE_TEST(
    GraphCaptureRules, ACallbackInTheNullStreamIsRefused, covers("hipStreamAddCallback"),
    from_level(Level::standard),
    promises("From HIP 7, hipStreamAddCallback in the null stream fails while blocking "
             "streams capture, and invalidates them all.",
             hip_7_changes() + hip_api("hipErrorStreamCaptureImplicit"))) {
  require_hip_7();
  const Capture first;
  const Capture second;
  EXPECT_HIP_ERROR(hipStreamAddCallback(nullptr, do_nothing_in_callback, nullptr, 0),
                   hipErrorStreamCaptureImplicit, hipErrorStreamCaptureUnsupported);
  for (const Capture* capture : {&first, &second}) {
    expect_number("the status", capture_status(capture->stream()),
                  hipStreamCaptureStatusInvalidated);
  }
}

}  // namespace
}  // namespace hipcts::graphs
