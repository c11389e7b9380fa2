#include "common/harness.h"
#include "tests/process/programs.h"

namespace hipcts {
namespace {

struct ForkRow {
  RowName name;
  const char* scenario;  // of kernels/process/programs/fork.hip
  const char* function;
  const char* promise;
  Level level = Level::standard;
};

const ForkRow kForks[] = {
    {"ParentAndChildEachStartHip", "both-start", "hipSetDevice",
     "After a fork that comes before the first HIP call, parent and child can each run kernels."},
    {"ParentStartsHipAfterItsChildHasEnded", "child-starts-first", "hipSetDevice",
     "A parent can start HIP after a child that it forked has used HIP and exited.",
     Level::exhaustive},
    {"ParentKeepsItsWorkInFlight", "child-execs", "hipLaunchKernel",
     "A fork whose child calls exec leaves the parent's memory and unfinished kernels alone.",
     Level::exhaustive},
    {"ChildStartsHipAfterExec", "child-execs-hip", "hipSetDevice",
     "The child of a process that has kernels in flight can exec a HIP program, and both get "
     "their own results."},
    {"ParentKeepsPinnedMemory", "pinned", "hipHostMalloc",
     "A kernel sees what the parent wrote to pinned memory between a fork and the child's exec.",
     Level::exhaustive},
    {"ParentKeepsRegisteredMemory", "registered", "hipHostRegister",
     "A kernel sees what the parent wrote to registered memory between a fork and the child's "
     "exec.",
     Level::exhaustive},
    {"ParentKeepsManagedMemory", "managed", "hipMallocManaged",
     "A kernel sees what the parent wrote to managed memory between a fork and the child's exec.",
     Level::exhaustive},
};

const Citation kProcessCreation = hip_manual("Initialization, Process creation");

CONFORMANCE_TABLE(Forks) {
  for (const ForkRow& row : kForks) {
    add_test("Fork", row.name,
             {covers(row.function), from_row(row.name), promises(row.promise, kProcessCreation),
              from_level(row.level)},
             [&row] {
               if (row.scenario == std::string_view("managed")) require_managed_memory();
               require_program_succeeds({"fork", row.scenario});
             });
  }
}

CONFORMANCE_TEST(Exec, NewProgramStartsHipAgain, covers("hipSetDevice"),
                 promises("A process that has run kernels can exec a program that runs its own.",
                          document("POSIX, exec") + hip_api("hipInit")),
                 from_level(Level::exhaustive)) {
  require_program_succeeds({"fork", "exec"});
}

}  // namespace
}  // namespace hipcts
