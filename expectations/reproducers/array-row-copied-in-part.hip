// hipcc -Wno-deprecated-declarations array-row-copied-in-part.hip -o array-row-copied-in-part && ./array-row-copied-in-part
// hipMemcpyToArray copies `count` bytes.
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
  constexpr int kWidth = 64, kHeight = 8, kCount = 64;
  const hipChannelFormatDesc bytes = hipCreateChannelDesc(8, 0, 0, 0, hipChannelFormatKindUnsigned);
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &bytes, kWidth, kHeight));
  std::vector<char> contents(kWidth * kHeight, 0);
  check(hipMemcpy2DToArray(array, 0, 0, contents.data(), kWidth, kWidth, kHeight,
                           hipMemcpyHostToDevice));

  const std::vector<char> ones(kCount, 1);
  check(hipMemcpyToArray(array, 0, 0, ones.data(), kCount, hipMemcpyHostToDevice));

  check(hipMemcpy2DFromArray(contents.data(), kWidth, array, 0, 0, kWidth, kHeight,
                             hipMemcpyDeviceToHost));
  const int got = std::count(contents.begin(), contents.end(), 1);
  printf("bytes copied to one of 8 rows: got %d, want %d\n", got, kCount);
  return got != kCount;
}
