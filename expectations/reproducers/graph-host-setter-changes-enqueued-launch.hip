// hipcc graph-host-setter-changes-enqueued-launch.hip -o graph-host-setter-changes-enqueued-launch && ./graph-host-setter-changes-enqueued-launch
// cudaGraphExecHostNodeSetParams does not affect launches that are already enqueued.
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

std::atomic<bool> released;
const char* seen = "nothing";

void hold(void*) {
  while (!released) usleep(1000);
}

void note(void* text) { seen = (const char*)text; }

int main() {
  char old_text[] = "old", new_text[] = "new";
  const hipHostNodeParams old_call{note, old_text}, new_call{note, new_text};
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddHostNode(&node, graph, nullptr, 0, &old_call));
  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));

  check(hipLaunchHostFunc(nullptr, hold, nullptr));
  check(hipGraphLaunch(exec, nullptr));
  check(hipGraphExecHostNodeSetParams(exec, node, &new_call));
  released = true;
  check(hipDeviceSynchronize());
  printf("the argument of a host node that was set after its launch: got %s, want old\n", seen);
  return seen != old_text;
}
