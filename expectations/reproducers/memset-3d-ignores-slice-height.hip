// hipcc memset-3d-ignores-slice-height.hip -o memset-3d-ignores-slice-height && ./memset-3d-ignores-slice-height
// hipMemset3D fills a box in pitched memory, whose slices are `ysize` rows apart.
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
  constexpr int kPitch = 256, kRows = 7, kSlices = 4;
  char* memory = nullptr;
  check(hipMalloc(&memory, kPitch * kRows * kSlices));
  check(hipMemset(memory, '.', kPitch * kRows * kSlices));

  check(hipMemset3D(make_hipPitchedPtr(memory, kPitch, kPitch, kRows), '#',
                    make_hipExtent(kPitch, 3, kSlices)));

  std::string got(kRows * kSlices, '?');
  check(hipMemcpy2D(got.data(), 1, memory, kPitch, 1, got.size(), hipMemcpyDeviceToHost));
  const std::string want = "###....###....###....###....";
  printf("rows set, with 3 asked for in each slice of 7: got %s, want %s\n", got.c_str(),
         want.c_str());
  return got != want;
}
