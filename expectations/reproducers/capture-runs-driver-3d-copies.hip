// hipcc capture-runs-driver-3d-copies.hip -o capture-runs-driver-3d-copies && ./capture-runs-driver-3d-copies
// Work that is given to a capturing stream is added to the graph, and does not run.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  HIP_MEMCPY3D copy{};
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeDevice;
  check(hipMalloc(&copy.srcDevice, 64));
  check(hipMalloc(&copy.dstDevice, 64));
  copy.WidthInBytes = copy.srcPitch = copy.dstPitch = 64;
  copy.Height = copy.srcHeight = copy.dstHeight = copy.Depth = 1;

  hipStream_t stream;
  check(hipStreamCreate(&stream));
  check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  check(hipDrvMemcpy3DAsync(&copy, stream));
  hipGraph_t graph;
  check(hipStreamEndCapture(stream, &graph));
  size_t nodes = 0;
  check(hipGraphGetNodes(graph, nullptr, &nodes));
  printf("nodes from capturing hipDrvMemcpy3DAsync: got %zu, want 1\n", nodes);
  return nodes != 1;
}
