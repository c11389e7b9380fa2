// hipcc graph-skips-managed-variables.hip -o graph-skips-managed-variables && ./graph-skips-managed-variables
// Every kernel can use a __managed__ variable, also if it is the first and runs in a graph.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__managed__ int variable;

__global__ void get_address(int** address) { *address = &variable; }

int main() {
  int** address;
  check(hipHostMalloc(&address, sizeof *address));
  void* arguments[] = {&address};
  const hipKernelNodeParams kernel{dim3(1), nullptr, (void*)get_address, dim3(1), arguments, 0};
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddKernelNode(&node, graph, nullptr, 0, &kernel));

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  printf("the address of a __managed__ variable in a kernel node: got %p, want %p\n", *address,
         &variable);
  return *address != &variable;
}
