// hipcc graph-remembers-enabled-nodes.hip -o graph-remembers-enabled-nodes && ./graph-remembers-enabled-nodes
// A launch runs just the nodes that are enabled at that time.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void store(int* word, int value) { *word = value; }

hipGraphNode_t add_store(hipGraph_t graph, std::vector<hipGraphNode_t> after, int* word,
                         int value) {
  void* arguments[] = {&word, &value};
  const hipKernelNodeParams kernel{dim3(1), nullptr, (void*)store, dim3(1), arguments, 0};
  hipGraphNode_t node;
  check(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel));
  return node;
}

int main() {
  int* words;
  check(hipHostMalloc((void**)&words, 2 * sizeof(int)));
  words[0] = words[1] = 0;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  const hipGraphNode_t first = add_store(graph, {}, words, 1);
  const hipGraphNode_t second = add_store(graph, {first}, words, 2);
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  for (const bool first_is_enabled : {false, true}) {
    check(hipGraphNodeSetEnabled(exec, first, first_is_enabled));
    check(hipGraphNodeSetEnabled(exec, second, !first_is_enabled));
    check(hipGraphLaunch(exec, nullptr));
    check(hipDeviceSynchronize());
  }
  printf("the node that runs when only node 1 is enabled: got %d, want 1\n", words[0]);
  return words[0] != 1;
}
