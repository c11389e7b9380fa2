#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/host_link.h"
#include "tests/process/programs.h"

namespace hipcts {
namespace {

struct ExitRow {
  RowName name;
  // Arguments of kernels/process/programs/end_with_work.hip.
  const char* work;
  const char* ending;
  const char* function;
  const char* event;
  Level level = Level::exhaustive;
};

const ExitRow kExits[] = {
    {"MainReturnsWithKernels", "kernels", "return", "hipLaunchKernel",
     "returns from main with kernels in flight", Level::standard},
    {"MainReturnsWithKernelsInTheNullStream", "null-stream", "return", "hipLaunchKernel",
     "returns from main with kernels in flight in the null stream"},
    {"MainReturnsWithKernelsInThePerThreadStream", "per-thread-stream", "return", "hipLaunchKernel",
     "returns from main with kernels in flight in hipStreamPerThread"},
    {"MainReturnsWithCopies", "copies", "return", "hipMemcpyAsync",
     "returns from main with copies in flight"},
    {"MainReturnsWithCallbacks", "callbacks", "return", "hipStreamAddCallback",
     "returns from main before its callbacks have run", Level::standard},
    {"MainReturnsWithAGraph", "graph", "return", "hipGraphLaunch",
     "returns from main with a graph in flight", Level::standard},
    {"MainReturnsWithPrintf", "printf", "return", "hipLaunchKernel",
     "returns from main before a kernel has called printf"},
    {"MainReturnsAfterAReset", "printf", "reset", "hipDeviceReset",
     "resets the device before a kernel has called printf, and then returns from main"},
    {"ExitIsCalled", "kernels", "exit", "hipLaunchKernel", "calls exit with kernels in flight"},
    {"AnotherThreadCallsExit", "kernels", "exit-on-thread", "hipLaunchKernel",
     "calls exit on a thread that has never used HIP, with kernels in flight"},
    {"QuickExitIsCalled", "kernels", "quick_exit", "hipLaunchKernel",
     "calls quick_exit with kernels in flight"},
    {"ExitHandlersAreSkipped", "copies", "_exit", "hipMemcpyAsync",
     "calls _exit with copies in flight", Level::standard},
};

CONFORMANCE_TABLE(Exits) {
  for (const ExitRow& row : kExits) {
    add_test("ExitWithWork", row.name,
             {covers(row.function), from_row(row.name),
              promises(fmt::format("A program that {} ends with its own status, and the device "
                                   "still works for others.",
                                   row.event),
                       document("C++ standard, [support.start.term]; no HIP call asks for a wait "
                                "before the end")),
              from_level(row.level)},
             [&row] {
               if (row.work == std::string_view("printf")) require_hostcall();
               require_program_succeeds({"end_with_work", row.work, row.ending});
               expect_stream_works();
             });
  }
}

CONFORMANCE_TEST(
    ExitAfterWork, WaitsForTheRuntimesOwnThreads, covers("hipDeviceSynchronize"),
    promises("A program that waits for its kernels and returns from main ends with its own status, "
             "however slowly the runtime's threads run.",
             document("C++ standard, [support.start.term] and [replacement.functions]")),
    from_level(Level::standard)) {
  require_program_succeeds({"end_after_waiting"});
}

}  // namespace
}  // namespace hipcts
