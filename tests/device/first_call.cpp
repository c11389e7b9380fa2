#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/device/steps.h"
#include "common/harness.h"

namespace hipcts {
namespace {

struct FirstCall {
  RowName function;
  hipError_t (*call)();
  Level level = Level::exhaustive;  // standard for one call of each kind
};

const FirstCall kCalls[] = {
    {"hipDeviceSynchronize", hipDeviceSynchronize},
    {"hipDeviceReset", hipDeviceReset, Level::standard},
    {"hipGetLastError", hipGetLastError},
    {"hipGetDevice", [] { return hipGetDevice(unread_output<int>()); }},
    {"hipSetDeviceFlags", [] { return hipSetDeviceFlags(hipDeviceScheduleYield); },
     Level::standard},
    {"hipDeviceGetLimit",
     [] { return hipDeviceGetLimit(unread_output<std::size_t>(), hipLimitMallocHeapSize); }},
    {"hipStreamCreate",
     [] { return hipStreamCreate(Owned<hipStream_t, hipStreamDestroy>().out()); }},
    {"hipStreamQuery", [] { return hipStreamQuery(nullptr); }},
    {"hipStreamSynchronize", [] { return hipStreamSynchronize(hipStreamPerThread); },
     Level::standard},
    {"hipEventCreate", [] { return hipEventCreate(Owned<hipEvent_t, hipEventDestroy>().out()); },
     Level::standard},
    {"hipLaunchKernel",
     [] { return try_launch(kernels::triple_and_add, {1, 1}, nullptr, nullptr, 0, 0); },
     Level::standard},
    {"hipFuncGetAttributes",
     [] {
       return hipFuncGetAttributes(unread_output<hipFuncAttributes>(),
                                   address_of(kernels::log_step));
     }},
};

CONFORMANCE_TABLE(FirstCall) {
  for (const FirstCall& first : kCalls) {
    add_test(
        "FirstCall", test_name_for(first.function) + "StartsTheRuntime",
        {covers(first.function),
         promises(fmt::format(
                      "{} succeeds as the first HIP call of a process, and kernels run after it.",
                      first.function),
                  hip_api("hipInit")),
         from_row(first.function), fresh_process(), from_level(first.level)},
        [&first] {
          expect_success(first.call(), first.function);
          select_test_device();
          expect_stream_works();
        });
  }
}

CONFORMANCE_TEST(
    FirstCall, ManyThreadsMayMakeItAtOnce, covers("hipSetDevice"),
    promises(
        "Eight threads can start the runtime at once with hipSetDevice, and each can run a kernel.",
        hip_api("hipInit") + hip_api("hipSetDevice")),
    fresh_process(), from_level(Level::standard)) {
  on_threads(8, [](int) { expect_stream_works(); });
}

CONFORMANCE_TEST(FirstCall, ItsThreadMayEndFirst, covers("hipSetDevice"),
                 promises("The runtime still works after the thread that started it has ended.",
                          document("no document; the runtime belongs to the process")),
                 fresh_process(), from_level(Level::standard)) {
  on_thread([] { expect_stream_works(hipStreamPerThread); });
  select_test_device();
  expect_stream_works();
}

}  // namespace
}  // namespace hipcts
