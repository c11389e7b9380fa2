// hipcc graph-allocation-lost-at-each-launch.hip -o graph-allocation-lost-at-each-launch && ./graph-allocation-lost-at-each-launch
// A free node ends the life of a graph's allocation, and hipDeviceGraphMemTrim gives it back.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

long free_mib() {
  size_t free = 0, total = 0;
  check(hipDeviceSynchronize());
  check(hipMemGetInfo(&free, &total));
  return free >> 20;
}

int main() {
  hipMemAllocNodeParams allocation{};
  allocation.poolProps.allocType = hipMemAllocationTypePinned;
  allocation.poolProps.location = {hipMemLocationTypeDevice, 0};
  allocation.bytesize = 32 << 20;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t allocate, free;
  check(hipGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &allocation));
  check(hipGraphAddMemFreeNode(&free, graph, &allocate, 1, allocation.dptr));
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  const auto free_after_8_launches = [&] {
    for (int i = 0; i < 8; ++i) {
      check(hipGraphLaunch(exec, nullptr));
      check(hipDeviceSynchronize());
    }
    check(hipDeviceGraphMemTrim(0));
    return free_mib();
  };
  const long before = free_after_8_launches();
  const long lost = (before - free_after_8_launches()) / 8;
  printf("MiB lost by each launch that allocates and frees 32: got %ld, want 0\n", lost);
  return lost > 16;
}
