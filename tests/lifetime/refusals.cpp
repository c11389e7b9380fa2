#include "common/check/bad_calls.h"
#include "common/hip/array.h"
#include "common/hip/files.h"
#include "common/hip/memory_capabilities.h"
#include "kernels/lifetime/words.h"
#include "tests/graph/graphs.h"
#include "tests/lifetime/platform.h"
#include "tests/lifetime/rows.h"
#include "tests/memory_pool/pool.h"
#include "tests/rtc/program.h"
#include "tests/virtual_memory/parts.h"

// Calls that fail after they may have taken something. Which error they give is tested elsewhere.
namespace hipcts::lifetime {
namespace {

using graphs::Graph;
using graphs::GraphExec;
using graphs::Node;

constexpr std::size_t kTooMuch = kImpossibleSizes[0];
constexpr unsigned kUnknownFlags = 0x0f000000;
constexpr const char* kMissingFile = "/nonexistent/hipcts.bundle";

void repeat_refusal(const std::function<hipError_t()>& call, unsigned window = kUsual,
                    std::source_location where = std::source_location::current()) {
  const auto cycle = [&](unsigned n) {
    const hipError_t result = call();
    static_cast<void>(hipGetLastError());
    if (result == hipSuccess) throw Failure(fmt::format("the call of cycle {} was accepted", n));
  };
  expect_no_leak(window, cycle, where);
  Result().expect_kernel_runs(1, nullptr, nullptr, where);
}

void** no_address() { return unread_output<void*>(); }

const std::vector<Row> kRefusalRows{
    {"MallocRefusesTooMuch",
     {"hipMalloc"},
     [] { repeat_refusal([] { return hipMalloc(no_address(), kTooMuch); }); }},
    {"HostMallocRefusesTooMuch",
     {"hipHostMalloc"},
     [] { repeat_refusal([] { return hipHostMalloc(no_address(), kTooMuch, 0); }); }},
    {"MallocManagedRefusesTooMuch",
     {"hipMallocManaged"},
     [] {
       require_managed_memory();
       repeat_refusal([] { return hipMallocManaged(no_address(), kTooMuch); });
     }},
    {"MallocAsyncRefusesTooMuch",
     {"hipMallocAsync"},
     [] {
       require_memory_pools();
       const Stream stream;
       repeat_refusal([&] { return hipMallocAsync(no_address(), kTooMuch, stream); });
     }},
    {"MemCreateRefusesTooMuch",
     {"hipMemCreate"},
     [] {
       require_virtual_memory();
       const hipMemAllocationProp properties = allocation_properties();
       repeat_refusal(
           [&] { return hipMemCreate(unread_output<Handle>(), kTooMuch, &properties, 0); });
     }},
    {"MemAddressReserveRefusesTooMuch",
     {"hipMemAddressReserve"},
     [] {
       require_virtual_memory();
       repeat_refusal([] {
         return hipMemAddressReserve(unread_output<hipDeviceptr_t>(), kTooMuch, 0, {}, 0);
       });
     }},
    {"MallocArrayRefusesTooMuch",
     {"hipMallocArray"},
     [] {
       require_arrays();
       const hipChannelFormatDesc channels = channel_descriptor({});
       repeat_refusal([&] {
         return hipMallocArray(unread_output<hipArray_t>(), &channels, 1 << 24, 1 << 24, 0);
       });
     }},
    {"MemPoolCreateRefusesUnknownDevice",
     {"hipMemPoolCreate"},
     [] {
       require_memory_pools();
       hipMemPoolProps properties = pool_properties();
       properties.location.id = device_count();
       repeat_refusal([&] { return hipMemPoolCreate(unread_output<hipMemPool_t>(), &properties); });
     }},
    {"CreateTextureObjectRefusesMisalignedMemory",
     {"hipCreateTextureObject"},
     [] {
       require_arrays();
       hipResourceDesc resource{};
       resource.resType = hipResourceTypeLinear;
       resource.res.linear = {offset_by(spare_device_memory(), 1), channel_descriptor({}), 256};
       const hipTextureDesc sampling{};
       repeat_refusal([&] {
         return hipCreateTextureObject(unread_output<hipTextureObject_t>(), &resource, &sampling,
                                       nullptr);
       });
     }},
    {"StreamCreateRefusesUnknownFlags",
     {"hipStreamCreateWithFlags"},
     [] {
       repeat_refusal(
           [] { return hipStreamCreateWithFlags(unread_output<hipStream_t>(), kUnknownFlags); });
     }},
    {"EventCreateRefusesUnknownFlags",
     {"hipEventCreateWithFlags"},
     [] {
       repeat_refusal(
           [] { return hipEventCreateWithFlags(unread_output<hipEvent_t>(), kUnknownFlags); });
     }},
    {"LaunchRefusesOversizedBlock",
     {"hipLaunchKernel"},
     [] {
       const Launch shape(1, 2 * device_properties().maxThreadsPerBlock);
       repeat_refusal(
           [&] { return try_launch(kernels::store_through, shape, nullptr, nullptr, 0); });
     }},
    {"ModuleLoadRefusesMissingFile",
     {"hipModuleLoad"},
     [] {
       repeat_refusal([] { return hipModuleLoad(unread_output<hipModule_t>(), kMissingFile); });
     }},
    {"ModuleLoadRefusesText",
     {"hipModuleLoad"},
     [] {
       const TemporaryFile file(std::string(kSmall, 'x'));
       repeat_refusal([&] { return hipModuleLoad(unread_output<hipModule_t>(), file.path()); },
                      kCostly);
     }},
    {"ModuleLoadDataRefusesText",
     {"hipModuleLoadData"},
     [] {
       const std::string text(kSmall, 'x');
       repeat_refusal([&] { return hipModuleLoadData(unread_output<hipModule_t>(), text.c_str()); },
                      kCostly);
     }},
    {"ModuleGetFunctionRefusesUnknownNames",
     {"hipModuleGetFunction"},
     [] {
       const Module module(kTotalModule);
       unsigned count = 0;
       repeat_refusal([&] {
         const std::string name = fmt::format("missing_{}", count++);
         return hipModuleGetFunction(unread_output<hipFunction_t>(), module, name.c_str());
       });
     }},
    {"LibraryGetKernelRefusesText",
     {"hipLibraryLoadData", "hipLibraryGetKernel"},
     [] {
       const std::string text(kSmall, 'x');
       // A library may be loaded as late as its first use.
       const auto call = [&] {
         LibraryHandle library{};
         const hipError_t loaded = hipLibraryLoadData(&library, text.c_str(), kNoJitOptions,
                                                      nullptr, 0, nullptr, nullptr, 0);
         if (loaded != hipSuccess) return loaded;
         const hipError_t found = hipLibraryGetKernel(unread_output<KernelHandle>(), library, "x");
         REQUIRE_HIP(hipLibraryUnload(library));
         return found;
       };
       repeat_refusal(call, kCostly);
     }},
    {"RtcCompileRefusesBadSource",
     {"hiprtcCompileProgram"},
     [] {
       expect_no_large_leak([](unsigned) {
         EXPECT_RTC(Program(map_kernel("undeclared")).try_compile(), HIPRTC_ERROR_COMPILATION);
       });
     },
     Level::exhaustive},
    {"GraphAddKernelNodeRefusesNullDependency",
     {"hipGraphAddKernelNode"},
     [] {
       void* word = spare_device_memory();
       unsigned value = 0;
       void* arguments[] = {&word, &word, &value};
       const hipKernelNodeParams kernel =
           graphs::kernel_parameters(address_of(kernels::store_through), {1, 1}, arguments);
       const Node none = nullptr;
       repeat_refusal([&] {
         const Graph graph;
         const hipError_t result =
             hipGraphAddKernelNode(unread_output<Node>(), graph, &none, 1, &kernel);
         static_cast<void>(hipGetLastError());
         return result;
       });
     }},
    {"GraphAddMemsetNodeRefusesElementSize",
     {"hipGraphAddMemsetNode"},
     [] {
       const Graph graph;
       hipMemsetParams memset =
           graphs::word_memset(static_cast<unsigned*>(spare_device_memory()), 1, 0);
       memset.elementSize = 3;
       repeat_refusal([&] {
         return hipGraphAddMemsetNode(unread_output<Node>(), graph, nullptr, 0, &memset);
       });
     }},
    {"GraphExecUpdateRefusesOtherNodes",
     {"hipGraphExecUpdate"},
     [] {
       const Graph one;
       const Graph two;
       one.add_empty();
       two.add_empty({two.add_empty()});
       const GraphExec exec(one);
       repeat_refusal([&] {
         return hipGraphExecUpdate(exec, two, unread_output<Node>(),
                                   unread_output<hipGraphExecUpdateResult>());
       });
     }},
    {"EndCaptureRefusesInvalidatedCapture",
     {"hipStreamEndCapture"},
     [] {
       const Result result;
       const auto call = [&] {
         graphs::Capture capture;
         result.enqueue(1, capture.stream());
         if (hipMalloc(no_address(), kSmall) == hipSuccess) throw Failure("hipMalloc was accepted");
         const hipError_t ended = capture.try_end(unread_output<hipGraph_t>());
         static_cast<void>(hipGetLastError());
         return ended;
       };
       repeat_refusal(call, kCostly);
     }},
    {"EndCaptureRefusesUnjoinedStream",
     {"hipStreamEndCapture"},
     [] {
       const Result result;
       const Event fork(hipEventDisableTiming);
       const auto call = [&] {
         const graphs::CaptureStream side;
         graphs::Capture capture;
         result.enqueue(1, capture.stream());
         fork.record(capture.stream());
         REQUIRE_HIP(hipStreamWaitEvent(side, fork, 0));
         result.enqueue(2, side);
         result.enqueue(3, capture.stream());
         const hipError_t ended = capture.try_end(unread_output<hipGraph_t>());
         static_cast<void>(hipGetLastError());
         return ended;
       };
       repeat_refusal(call, kVeryCostly);
     }},
    {"IpcGetMemHandleRefusesPageableMemory",
     {"hipIpcGetMemHandle"},
     [] {
       std::vector<char> pageable(kSmall);
       repeat_refusal(
           [&] { return hipIpcGetMemHandle(unread_output<hipIpcMemHandle_t>(), pageable.data()); });
     }},
};

CONFORMANCE_TABLE(RefusalLifetimes) { add_rows("RefusalLifetime", kRefusalRows); }

}  // namespace
}  // namespace hipcts::lifetime
