// hipcc driver-launch-escapes-capture.hip -o driver-launch-escapes-capture && ./driver-launch-escapes-capture
// Work that is given to a capturing stream is added to the graph, and does not run.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void nothing() {}

int main() {
  hipFunction_t function;
  check(hipGetFuncBySymbol(&function, (void*)nothing));
  HIP_LAUNCH_CONFIG config{};
  config.gridDimX = config.gridDimY = config.gridDimZ = 1;
  config.blockDimX = config.blockDimY = config.blockDimZ = 1;

  hipStream_t stream;
  check(hipStreamCreate(&stream));
  check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  config.hStream = stream;
  check(hipDrvLaunchKernelEx(&config, function, nullptr, nullptr));
  hipGraph_t graph;
  check(hipStreamEndCapture(stream, &graph));
  size_t nodes = 0;
  check(hipGraphGetNodes(graph, nullptr, &nodes));
  printf("nodes from capturing hipDrvLaunchKernelEx: got %zu, want 1\n", nodes);
  return nodes != 1;
}
