// fork SCENARIO
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "kernels/process/programs/holding.h"

using namespace hipcts::programs;

namespace {

pid_t checked_fork() {
  const pid_t child = fork();
  if (child < 0) give_up("fork failed");
  return child;
}

void check_child_succeeds(pid_t child) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) != child) give_up("waitpid failed");
  if (WIFSIGNALED(status)) give_up("the child died of signal " + std::to_string(WTERMSIG(status)));
  if (WEXITSTATUS(status) != kSuccessStatus) {
    give_up("the child ended with status " + std::to_string(WEXITSTATUS(status)));
  }
}

// Safe in the child of a threaded program.
[[noreturn]] void exec_scenario(const char* scenario) {
  execl("/proc/self/exe", "fork", scenario, nullptr);
  _exit(EXIT_FAILURE);
}

// Each process has values of its own.
void run_kernel() { check_kernel_runs(chosen_device(), getpid()); }

void fork_before_start(bool parent_waits_first) {
  const pid_t child = checked_fork();
  if (child == 0) {
    run_kernel();
    std::exit(kSuccessStatus);
  }
  if (parent_waits_first) check_child_succeeds(child);
  run_kernel();
  if (!parent_waits_first) check_child_succeeds(child);
}

void fork_and_exec_with_work_in_flight(const char* child_scenario) {
  run_kernel();
  unsigned* const words = device_words(7);
  auto& hold = hold_stream(nullptr);
  triple<<<1, kWords>>>(words);
  const pid_t child = checked_fork();
  if (child == 0) exec_scenario(child_scenario);
  hold.released = 1;
  check_child_succeeds(child);
  check_tripled(words, 7, "the results of the kernel that was in flight");
  run_kernel();
}

unsigned* host_words(const std::string& kind) {
  void* memory = nullptr;
  if (kind == "pinned") CHECK_HIP(hipHostMalloc(&memory, kBytes, hipHostMallocMapped));
  if (kind == "managed") CHECK_HIP(hipMallocManaged(&memory, kBytes, hipMemAttachGlobal));
  if (kind == "registered") {
    // A page of its own, since a child need not inherit a registered one.
    memory = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK_HIP(hipHostRegister(memory, kBytes, hipHostRegisterMapped));
  }
  return static_cast<unsigned*>(memory);
}

// A write between fork and exec makes Linux copy the page, and the GPU must follow the parent's.
void write_between_fork_and_exec(const std::string& kind) {
  CHECK_HIP(hipSetDevice(chosen_device()));
  unsigned* const words = host_words(kind);
  void* on_device = words;
  if (kind != "managed") CHECK_HIP(hipHostGetDevicePointer(&on_device, words, 0));
  for (unsigned i = 0; i < kWords; ++i) words[i] = i;
  run_triple(static_cast<unsigned*>(on_device));

  int gate[2];
  if (pipe2(gate, O_CLOEXEC) != 0) give_up("pipe2 failed");
  const pid_t child = checked_fork();
  if (child == 0) {
    close(gate[1]);
    char byte = 0;
    if (TEMP_FAILURE_RETRY(read(gate[0], &byte, 1)) == 0) exec_scenario("nothing");
    _exit(EXIT_FAILURE);
  }
  for (unsigned i = 0; i < kWords; ++i) words[i] = 1000 + i;
  close(gate[1]);
  check_child_succeeds(child);
  run_triple(static_cast<unsigned*>(on_device));
  check_tripled(words, 1000, kind + " memory");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) give_up("usage: fork SCENARIO");
  const std::string scenario = argv[1];
  if (scenario == "kernel") {
    run_kernel();
  } else if (scenario == "both-start" || scenario == "child-starts-first") {
    fork_before_start(scenario == "child-starts-first");
  } else if (scenario == "child-execs" || scenario == "child-execs-hip") {
    fork_and_exec_with_work_in_flight(scenario == "child-execs" ? "nothing" : "kernel");
  } else if (scenario == "pinned" || scenario == "registered" || scenario == "managed") {
    write_between_fork_and_exec(scenario);
  } else if (scenario == "exec") {
    run_kernel();
    exec_scenario("kernel");
  } else if (scenario != "nothing") {
    give_up("unknown scenario: " + scenario);
  }
  // What a program that never used HIP does in its exit handlers is not the subject here.
  if (scenario == "nothing") _exit(kSuccessStatus);
  return kSuccessStatus;
}
