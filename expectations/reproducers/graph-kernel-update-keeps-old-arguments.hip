// hipcc graph-kernel-update-keeps-old-arguments.hip -o graph-kernel-update-keeps-old-arguments && ./graph-kernel-update-keeps-old-arguments
// An executable graph can be changed again and again, and the process holds no more for it.
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

// Pinned and device memory both take address space.
long address_space() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * getpagesize();
}

struct Arguments {
  char bytes[3600];
};

__global__ void nothing(Arguments) {}

int main() {
  Arguments value{};
  void* arguments[] = {&value};
  const hipKernelNodeParams kernel{dim3(1), nullptr, (void*)nothing, dim3(1), arguments, 0};
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddKernelNode(&node, graph, nullptr, 0, &kernel));
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  const auto space_after_updates = [&] {
    for (int i = 0; i < 3000; ++i) check(hipGraphExecKernelNodeSetParams(exec, node, &kernel));
    check(hipGraphLaunch(exec, nullptr));
    check(hipDeviceSynchronize());
    return address_space();
  };
  const long before = space_after_updates();
  const long lost = (space_after_updates() - before) / 3000;
  printf("bytes lost by each hipGraphExecKernelNodeSetParams: got %ld, want 0\n", lost);
  return lost > 1000;
}
