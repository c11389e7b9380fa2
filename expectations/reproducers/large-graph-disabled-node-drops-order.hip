// hipcc large-graph-disabled-node-drops-order.hip -o large-graph-disabled-node-drops-order && ./large-graph-disabled-node-drops-order
// A disabled node is equivalent to an empty one, so its successors wait for its predecessors.
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

// Says that it has run, once its gate is open.
__global__ void step(volatile int* done, volatile int* gate) {
  while (gate != nullptr && *gate == 0) __builtin_amdgcn_s_sleep(127);
  *done = 1;
}

hipGraphNode_t add_step(hipGraph_t graph, std::vector<hipGraphNode_t> after, int* done,
                        int* gate = nullptr) {
  void* arguments[] = {&done, &gate};
  const hipKernelNodeParams kernel{dim3(1), nullptr, (void*)step, dim3(1), arguments, 0};
  hipGraphNode_t node;
  check(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel));
  return node;
}

int main() {
  int* gate;
  check(hipHostMalloc((void**)&gate, 3 * sizeof(int)));
  int *early = gate + 1, *late = gate + 2;
  *gate = *early = *late = 0;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  const hipGraphNode_t held = add_step(graph, {}, early, gate);
  const hipGraphNode_t disabled = add_step(graph, {held}, early);
  add_step(graph, {disabled}, late);
  add_step(graph, {disabled}, late);
  // With 16 or more short branches, HIP 7 schedules a graph in another way.
  hipGraphNode_t empty;
  for (int i = 0; i < 16; ++i) check(hipGraphAddEmptyNode(&empty, graph, nullptr, 0));

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphNodeSetEnabled(exec, disabled, 0));
  check(hipGraphLaunch(exec, nullptr));
  for (int ms = 0; ms < 5000 && !*(volatile int*)late; ++ms) usleep(1000);
  const int overtook = *(volatile int*)late;
  *(volatile int*)gate = 1;
  check(hipDeviceSynchronize());
  printf("a successor of a disabled node ran before its predecessor: got %s, want no\n",
         overtook ? "yes" : "no");
  return overtook;
}
