// hipcc entry-point-ignores-versions.hip -o entry-point-ignores-versions && ./entry-point-ignores-versions
// hipGetDriverEntryPoint gives the function that a base name stands for.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  hipError_t (*get_properties)(hipDeviceProp_t*, int) = nullptr;
  check(hipGetDriverEntryPoint("hipGetDeviceProperties", reinterpret_cast<void**>(&get_properties),
                               hipEnableDefault, nullptr));

  hipDeviceProp_t got{}, want{};
  check(get_properties(&got, 0));
  check(hipGetDeviceProperties(&want, 0));
  printf("totalGlobalMem through the entry point: got %zu, want %zu\n", got.totalGlobalMem,
         want.totalGlobalMem);
  return got.totalGlobalMem != want.totalGlobalMem;
}
