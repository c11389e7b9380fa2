// hipcc graph-2d-memset-overruns-rows.hip -o graph-2d-memset-overruns-rows && ./graph-2d-memset-overruns-rows
// A memset node sets `width` elements in each of `height` rows.
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  int rows[3][32] = {};
  hipMemsetParams fill{};
  check(hipMalloc(&fill.dst, sizeof rows));
  check(hipMemset(fill.dst, 0, sizeof rows));
  fill.elementSize = sizeof(int);
  fill.width = 8;
  fill.height = 3;
  fill.pitch = sizeof rows[0];
  fill.value = 7;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  check(hipMemcpy(rows, fill.dst, sizeof rows, hipMemcpyDeviceToHost));
  const long set = std::count(rows[0], rows[0] + 32, 7);
  printf("elements set in a row of width 8: got %ld, want 8\n", set);
  return set != 8;
}
