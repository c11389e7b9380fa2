// hipcc captured-memset-d2d-sets-bytes.hip -o captured-memset-d2d-sets-bytes && ./captured-memset-d2d-sets-bytes
// hipMemsetD2D32Async fills rows of `width` 32-bit values, in a graph as in a stream.
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  constexpr int kPitch = 512, kWidth = 9, kRows = 3;
  void* memory = nullptr;
  check(hipMalloc(&memory, kPitch * kRows));
  check(hipMemset(memory, 0, kPitch * kRows));
  hipStream_t stream = nullptr;
  check(hipStreamCreate(&stream));

  hipGraph_t graph = nullptr;
  hipGraphExec_t exec = nullptr;
  check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  check(hipMemsetD2D32Async(memory, kPitch, 0xC1D2E3F4, kWidth, kRows, stream));
  check(hipStreamEndCapture(stream, &graph));
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, stream));
  check(hipStreamSynchronize(stream));

  std::vector<unsigned> values(kPitch * kRows / sizeof(unsigned));
  check(hipMemcpy(values.data(), memory, kPitch * kRows, hipMemcpyDeviceToHost));
  const int got = std::count(values.begin(), values.end(), 0xC1D2E3F4);
  printf("values set in 3 rows of %d: got %d, want %d\n", kWidth, got, kWidth * kRows);
  return got != kWidth * kRows;
}
