// hipcc graph-update-only-counts-edges.hip -o graph-update-only-counts-edges && ./graph-update-only-counts-edges
// hipGraphExecUpdate fails if the topology has changed. Here it succeeds, and keeps the old edges.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

hipGraph_t three_nodes(bool as_chain) {
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t first, second, third;
  check(hipGraphAddEmptyNode(&first, graph, nullptr, 0));
  check(hipGraphAddEmptyNode(&second, graph, &first, 1));
  check(hipGraphAddEmptyNode(&third, graph, as_chain ? &second : &first, 1));
  return graph;
}

int main() {
  const hipGraph_t graph = three_nodes(false);
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  hipGraphNode_t error_node;
  hipGraphExecUpdateResult result;
  const hipError_t got = hipGraphExecUpdate(exec, three_nodes(true), &error_node, &result);
  printf("updating a fork with a chain: got %s, want hipErrorGraphExecUpdateFailure\n",
         hipGetErrorName(got));
  return got != hipErrorGraphExecUpdateFailure;
}
