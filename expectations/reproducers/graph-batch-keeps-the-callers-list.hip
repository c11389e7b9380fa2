// hipcc -Wno-deprecated-declarations graph-batch-keeps-the-callers-list.hip -o graph-batch-keeps-the-callers-list && ./graph-batch-keeps-the-callers-list
// cuGraphAddBatchMemOpNode copies paramArray, so the caller may reuse it.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

// A graph of one batch, whose one operation writes the value.
hipGraph_t graph_of(hipStreamBatchMemOpParams* write, int* word, int value) {
  write->writeValue.operation = hipStreamMemOpWriteValue32;
  write->writeValue.address = word;
  write->writeValue.value = value;
  hipBatchMemOpNodeParams batch{nullptr, 1, write, 0};
  check(hipCtxGetCurrent(&batch.ctx));
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddBatchMemOpNode(&node, graph, nullptr, 0, &batch));
  return graph;
}

int main() {
  int* words;
  check(hipHostMalloc((void**)&words, 2 * sizeof(int)));
  words[0] = words[1] = 0;
  hipStreamBatchMemOpParams write{};
  const hipGraph_t graph = graph_of(&write, words, 1);
  write.writeValue.value = 2;

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  printf("the value that a batch node writes: got %d, want 1\n", words[0]);
  return words[0] != 1;
}
