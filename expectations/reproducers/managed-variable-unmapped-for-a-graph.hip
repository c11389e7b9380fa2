// hipcc managed-variable-unmapped-for-a-graph.hip -o managed-variable-unmapped-for-a-graph && ./managed-variable-unmapped-for-a-graph
// Every kernel can use a __managed__ variable, also if it is the first and runs in a graph.
// Where the defect is, this makes the GPU fault.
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

__managed__ int variable;

int run() {
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  add_store(graph, {}, &variable, 1);
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  hipError_t got = hipGraphLaunch(exec, nullptr);
  if (got == hipSuccess) got = hipDeviceSynchronize();
  printf("a kernel node that writes a __managed__ variable: got %s, want hipSuccess\n",
         hipGetErrorName(got));
  return got != hipSuccess;
}

// The variable may start HIP before main, so the child starts anew.
int main(int argc, char** argv) {
  if (argc > 1) return run();
  if (fork() == 0) {
    alarm(60);
    execl("/proc/self/exe", argv[0], "child", nullptr);
    _exit(2);
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("a kernel node that writes a __managed__ variable: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
