// hipcc managed-variable-unknown-before-a-launch.hip -o managed-variable-unknown-before-a-launch && ./managed-variable-unknown-before-a-launch
// A __managed__ variable is managed memory from the start of the program.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__managed__ int variable;

int main() {
  hipPointerAttribute_t attributes{};
  check(hipPointerGetAttributes(&attributes, &variable));
  const bool known = attributes.type != hipMemoryTypeUnregistered;
  const hipError_t got = hipMemset(&variable, 0, sizeof variable);
  printf(
      "a __managed__ variable before any launch: got %s memory and %s from hipMemset, want managed "
      "memory and hipSuccess\n",
      known ? "managed" : "unregistered", hipGetErrorName(got));
  return !known || got != hipSuccess;
}
