// hipcc large-graph-with-child-crashes.hip -o large-graph-with-child-crashes && ./large-graph-with-child-crashes
// A graph of any size may have a child node.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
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

int run() {
  int* words;
  check(hipHostMalloc((void**)&words, 2 * sizeof(int)));
  words[0] = words[1] = 0;
  hipGraph_t graph, child_graph;
  check(hipGraphCreate(&graph, 0));
  check(hipGraphCreate(&child_graph, 0));
  add_store(child_graph, {}, words, 1);
  hipGraphNode_t child;
  check(hipGraphAddChildGraphNode(&child, graph, nullptr, 0, child_graph));
  // With 16 or more short branches, HIP 7 schedules a graph in another way.
  hipGraphNode_t empty;
  for (int i = 0; i < 16; ++i) check(hipGraphAddEmptyNode(&empty, graph, nullptr, 0));

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  printf("the word that a child of a large graph stores: got %d, want 1\n", words[0]);
  return words[0] != 1;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("the word that a child of a large graph stores: got %s, want 1\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
