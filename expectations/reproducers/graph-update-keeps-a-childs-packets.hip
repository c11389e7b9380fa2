// hipcc graph-update-keeps-a-childs-packets.hip -o graph-update-keeps-a-childs-packets && ./graph-update-keeps-a-childs-packets
// After hipGraphExecUpdate has succeeded, nodes have the parameters of the newer graph.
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

hipGraph_t with_child_that_stores(int* word, int value) {
  hipGraph_t graph, child_graph;
  check(hipGraphCreate(&graph, 0));
  check(hipGraphCreate(&child_graph, 0));
  add_store(child_graph, {}, word, value);
  hipGraphNode_t child;
  check(hipGraphAddChildGraphNode(&child, graph, nullptr, 0, child_graph));
  return graph;
}

int main() {
  int* words;
  check(hipHostMalloc((void**)&words, 2 * sizeof(int)));
  words[0] = words[1] = 0;
  const hipGraph_t graph = with_child_that_stores(words, 1);
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  hipGraphNode_t error_node;
  hipGraphExecUpdateResult result;
  check(hipGraphExecUpdate(exec, with_child_that_stores(words, 2), &error_node, &result));
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  printf("the value that an updated child stores: got %d, want 2\n", words[0]);
  return words[0] != 2;
}
