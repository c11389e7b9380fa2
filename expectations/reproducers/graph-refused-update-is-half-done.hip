// hipcc graph-refused-update-is-half-done.hip -o graph-refused-update-is-half-done && ./graph-refused-update-is-half-done
// hipErrorGraphExecUpdateFailure means that the update was not performed.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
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
  hipGraph_t graph, newer;
  check(hipGraphCreate(&graph, 0));
  check(hipGraphCreate(&newer, 0));
  add_store(graph, {add_store(graph, {}, words, 1)}, words + 1, 1);
  hipGraphNode_t first = add_store(newer, {}, words, 2), of_another_type;
  check(hipGraphAddEmptyNode(&of_another_type, newer, &first, 1));
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  hipGraphNode_t error_node;
  hipGraphExecUpdateResult result;
  need(hipGraphExecUpdate(exec, newer, &error_node, &result) != hipSuccess, "a refused update");
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  printf("the value that the first node stores after a refused update: got %d, want 1\n", words[0]);
  return words[0] != 1;
}
