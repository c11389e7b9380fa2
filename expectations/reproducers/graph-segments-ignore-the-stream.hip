// hipcc graph-segments-ignore-the-stream.hip -o graph-segments-ignore-the-stream && ./graph-segments-ignore-the-stream
// A graph that is launched in a stream runs after the earlier work of that stream.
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
  add_step(graph, {}, late);
  add_step(graph, {}, late);

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  step<<<1, 1>>>(early, gate);
  check(hipGraphLaunch(exec, nullptr));
  for (int ms = 0; ms < 5000 && !*(volatile int*)late; ++ms) usleep(1000);
  const int overtook = *(volatile int*)late;
  *(volatile int*)gate = 1;
  check(hipDeviceSynchronize());
  printf("a root ran before the stream's earlier kernel: got %s, want no\n",
         overtook ? "yes" : "no");
  return overtook;
}
