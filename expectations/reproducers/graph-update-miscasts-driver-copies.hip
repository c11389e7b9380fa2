// hipcc -Wno-deprecated-declarations graph-update-miscasts-driver-copies.hip -o graph-update-miscasts-driver-copies && ./graph-update-miscasts-driver-copies
// An executable graph can be updated with the graph that it came from.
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

int run() {
  HIP_MEMCPY3D copy{};
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeDevice;
  check(hipMalloc(&copy.srcDevice, 64));
  check(hipMalloc(&copy.dstDevice, 64));
  copy.WidthInBytes = copy.srcPitch = copy.dstPitch = 64;
  copy.Height = copy.srcHeight = copy.dstHeight = copy.Depth = 1;
  hipCtx_t context;
  check(hipCtxGetCurrent(&context));
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipDrvGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy, context));

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  hipGraphNode_t error_node;
  hipGraphExecUpdateResult result;
  const hipError_t got = hipGraphExecUpdate(exec, graph, &error_node, &result);
  printf("hipGraphExecUpdate of a driver-style copy: got %s, want hipSuccess\n",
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
  printf("hipGraphExecUpdate of a driver-style copy: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
