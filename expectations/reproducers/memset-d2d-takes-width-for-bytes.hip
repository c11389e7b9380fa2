// hipcc memset-d2d-takes-width-for-bytes.hip -o memset-d2d-takes-width-for-bytes && ./memset-d2d-takes-width-for-bytes
// hipMemsetD2D32 fills rows of `width` 32-bit values.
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
  constexpr int kPitch = 512, kWidth = 96, kRows = 3;
  void* memory = nullptr;
  check(hipMalloc(&memory, kPitch * kRows));
  check(hipMemset(memory, 0, kPitch * kRows));

  check(hipMemsetD2D32(memory, kPitch, 0xC1D2E3F4, kWidth, kRows));

  std::vector<unsigned> values(kPitch * kRows / sizeof(unsigned));
  check(hipMemcpy(values.data(), memory, kPitch * kRows, hipMemcpyDeviceToHost));
  const int got = std::count(values.begin(), values.end(), 0xC1D2E3F4);
  printf("values set in 3 rows of %d: got %d, want %d\n", kWidth, got, kWidth * kRows);
  return got != kWidth * kRows;
}
