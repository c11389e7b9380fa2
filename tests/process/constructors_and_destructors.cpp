#include "common/device/steps.h"
#include "common/harness.h"
#include "kernels/process/programs/protocol.h"
#include "tests/process/platform.h"
#include "tests/process/programs.h"

namespace hipcts {
namespace {

// `argument`, in both of these, is for kernels/process/programs/call_at.hip.
struct LateCalls {
  const char* name;
  const char* argument;
  const char* action;
  std::vector<std::string> functions;
  Level level = Level::standard;
};

const LateCalls kReadAndFree{"ReadsAndFrees",
                             "free",
                             "read device memory, and free it, a stream and an event",
                             {"hipMemcpy", "hipFree", "hipStreamDestroy", "hipEventDestroy"}};
const LateCalls kLaunchByCall{"CallsHipLaunchKernel",
                              "launch",
                              "run a kernel with hipLaunchKernel",
                              {"hipLaunchKernel"},
                              Level::exhaustive};
const LateCalls kLaunchWithChevrons{"LaunchesWithChevrons",
                                    "chevrons",
                                    "run a kernel with <<< >>>",
                                    {"__hipPushCallConfiguration", "__hipPopCallConfiguration"}};
const LateCalls kUsePerThreadStream{"UsesThePerThreadStream",
                                    "per-thread-stream",
                                    "run a kernel in hipStreamPerThread",
                                    {"hipLaunchKernel", "hipStreamSynchronize"},
                                    Level::exhaustive};

enum class Phase { after_main, end_of_thread };

struct CallMoment {
  RowName suite;
  const char* argument;
  const char* caller;
  Phase phase;
  Level level = Level::exhaustive;
};

const CallMoment kMoments[] = {
    {"AtexitBeforeHip", "atexit-before", "An atexit handler that is older than the first HIP call",
     Phase::after_main, Level::standard},
    {"AtexitAfterHip", "atexit-after", "An atexit handler that is newer than the first HIP call",
     Phase::after_main},
    {"LocalStaticDestructor", "local-static-destructor",
     "The destructor of a function's static object", Phase::after_main},
    {"ThreadLocalBeforeHip", "thread-local-before",
     "The destructor of a thread_local object that is older than its thread's first HIP call",
     Phase::end_of_thread, Level::standard},
    {"ThreadLocalAfterHip", "thread-local-after",
     "The destructor of a thread_local object that is newer than its thread's first HIP call",
     Phase::end_of_thread},
    {"ThreadKeyDestructor", "thread-key", "The destructor of a pthread key", Phase::end_of_thread},
};

// Its kernels may be unregistered by then, so it launches none.
const CallMoment kGlobalDestructor{"GlobalDestructor", "global-destructor",
                                   "The destructor of a global object", Phase::after_main,
                                   Level::standard};

void expect_calls_are_made(const char* moment, const LateCalls& calls) {
  const std::string output = require_program_succeeds(
      {"call_at", calls.argument}, {fmt::format("{}={}", programs::kMomentVariable, moment)});
  if (output.find(programs::kCallsMade) == std::string::npos) {
    fail("the program ended without reaching its calls: " + output);
  }
}

void add_late_calls_test(const CallMoment& moment, const LateCalls& calls) {
  const Trait promise =
      moment.phase == Phase::after_main
          ? promises(fmt::format("{} can {}, or else gets hipErrorDeinitialized.", moment.caller,
                                 calls.action),
                     hip_manual("HIP error codes, hipErrorDeinitialized"))
          : promises(fmt::format("{} can {} as the thread ends.", moment.caller, calls.action),
                     document("C++ standard, [basic.start.term]; no HIP call is barred from a "
                              "thread that is ending"));
  add_test(moment.suite, calls.name,
           {covers_all(calls.functions), from_row(moment.suite), promise,
            from_level(std::max(moment.level, calls.level))},
           [&moment, &calls] {
             if (moment.phase == Phase::after_main) require_calls_outside_main();
             expect_calls_are_made(moment.argument, calls);
           });
}

CONFORMANCE_TABLE(LateCalls) {
  add_late_calls_test(kGlobalDestructor, kReadAndFree);
  for (const CallMoment& moment : kMoments) {
    for (const LateCalls* calls :
         {&kReadAndFree, &kLaunchByCall, &kLaunchWithChevrons, &kUsePerThreadStream}) {
      add_late_calls_test(moment, *calls);
    }
  }
}

CONFORMANCE_TEST(StaticConstructor, StartsHipForMain,
                 covers("hipSetDevice", "hipMalloc", "hipStreamCreate", "hipEventCreate"),
                 promises("A static constructor can make the first HIP call, and main can run a "
                          "kernel with the memory and the stream that it made.",
                          hip_manual("Initialization, Initialize the HIP runtime")),
                 from_level(Level::standard)) {
  require_calls_outside_main();
  expect_calls_are_made("static-constructor", kReadAndFree);
}

// The end of the thread may wait for its stream, so the hold is released from elsewhere.
CONFORMANCE_TEST(
    EndingThread, LeavesItsWorkToFinish, covers("hipStreamPerThread"),
    promises("Work in hipStreamPerThread runs to its end though its thread ends first.",
             hip_api("hipStreamPerThread") + cuda_api("cudaStreamDestroy"))) {
  const Buffer<unsigned> word(std::vector<unsigned>{5});
  const Event gate(hipEventDisableTiming);
  launch(kernels::triple_and_add, {1, 1}, word.data(), word.data(), 1, 1);
  synchronize();
  const HeldStream held;
  gate.record(held);
  std::atomic<bool> enqueued = false;
  BackgroundCall thread([&] {
    REQUIRE_HIP(hipStreamWaitEvent(hipStreamPerThread, gate, 0));
    launch(kernels::triple_and_add, {1, 1, 0, hipStreamPerThread}, word.data(), word.data(), 1, 2);
    enqueued = true;
  });
  eventually([&] { return enqueued || thread.finished(); });
  held.linger();
  held.release();
  thread.join();
  synchronize();
  expect_number("(5 * 3 + 1) * 3 + 2", word.read_one(), 50);
}

}  // namespace
}  // namespace hipcts
