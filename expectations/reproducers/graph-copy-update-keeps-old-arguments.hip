// hipcc graph-copy-update-keeps-old-arguments.hip -o graph-copy-update-keeps-old-arguments && ./graph-copy-update-keeps-old-arguments
// An executable graph can be changed again and again, and the process holds no more for it.
#include <hip/hip_runtime_api.h>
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

int main() {
  hipMemsetParams fill{};
  check(hipMalloc(&fill.dst, 256));
  fill.elementSize = fill.height = 1;
  fill.width = 256;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  const auto space_after_updates = [&] {
    for (int i = 0; i < 20000; ++i) check(hipGraphExecMemsetNodeSetParams(exec, node, &fill));
    check(hipGraphLaunch(exec, nullptr));
    check(hipDeviceSynchronize());
    return address_space();
  };
  const long before = space_after_updates();
  const long lost = (space_after_updates() - before) / 20000;
  printf("bytes lost by each hipGraphExecMemsetNodeSetParams: got %ld, want 0\n", lost);
  return lost > 50;
}
