// hipcc graph-end-awaits-one-segment-a-stream.hip -o graph-end-awaits-one-segment-a-stream && ./graph-end-awaits-one-segment-a-stream
// A stream's later work runs after every node of a graph that was launched in it.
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

bool is_overtaken(int held_leaf) {
  int* gate;
  check(hipHostMalloc((void**)&gate, 3 * sizeof(int)));
  int *early = gate + 1, *late = gate + 2;
  *gate = *early = *late = 0;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  const hipGraphNode_t root = add_step(graph, {}, early);
  for (int leaf = 0; leaf < 13; ++leaf)
    add_step(graph, {root}, early, leaf == held_leaf ? gate : nullptr);

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, nullptr));
  step<<<1, 1>>>(late, nullptr);
  for (int ms = 0; ms < 2000 && !*(volatile int*)late; ++ms) usleep(1000);
  const int overtook = *(volatile int*)late;
  *(volatile int*)gate = 1;
  check(hipDeviceSynchronize());
  return overtook;
}

int main() {
  bool overtook = false;
  for (int leaf = 12; leaf >= 0 && !overtook; --leaf) overtook = is_overtaken(leaf);
  printf("the stream's next kernel ran before a leaf of the graph: got %s, want no\n",
         overtook ? "yes" : "no");
  return overtook;
}
