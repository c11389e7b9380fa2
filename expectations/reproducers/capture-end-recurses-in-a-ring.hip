// hipcc capture-end-recurses-in-a-ring.hip -o capture-end-recurses-in-a-ring && ./capture-end-recurses-in-a-ring
// The streams of a capture may wait for each other in any order. The graph has no cycle.
#include <hip/hip_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void wait_for(hipStream_t waiting, hipStream_t awaited) {
  hipEvent_t event;
  check(hipEventCreate(&event));
  check(hipEventRecord(event, awaited));
  check(hipStreamWaitEvent(waiting, event, 0));
}

int run() {
  void* memory;
  check(hipMalloc(&memory, 4));
  hipStream_t origin, a, b, c;
  for (hipStream_t* stream : {&origin, &a, &b, &c}) check(hipStreamCreate(stream));

  check(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  hipStream_t last = origin;
  for (hipStream_t next : {a, b, c, a, origin}) {
    check(hipMemsetAsync(memory, 0, 4, last));
    wait_for(next, last);
    last = next;
  }
  hipGraph_t graph;
  const hipError_t got = hipStreamEndCapture(origin, &graph);
  printf("hipStreamEndCapture after a ring of waits: got %s, want hipSuccess\n",
         hipGetErrorName(got));
  return got != hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipStreamEndCapture after a ring of waits: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
