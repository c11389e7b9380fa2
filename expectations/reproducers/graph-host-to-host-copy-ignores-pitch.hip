// hipcc graph-host-to-host-copy-ignores-pitch.hip -o graph-host-to-host-copy-ignores-pitch && ./graph-host-to-host-copy-ignores-pitch
// A copy node copies the same box as hipMemcpy3D.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <string>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  char source[] = "ABCDEFGH", target[] = "........";
  hipMemcpy3DParms copy{};
  copy.srcPtr = {source, 4, 4, 2};
  copy.dstPtr = {target, 4, 4, 2};
  copy.extent = {2, 2, 1};
  copy.kind = hipMemcpyHostToHost;
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  check(hipGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy));

  hipGraphExec_t exec;
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, nullptr));
  check(hipDeviceSynchronize());
  printf("two rows of 2 bytes, with a pitch of 4: got %s, want AB..EF..\n", target);
  return std::string(target) != "AB..EF..";
}
