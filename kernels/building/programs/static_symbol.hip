// The host first names the static variable after a kernel has used it.
#include "kernels/building/programs/checks.h"

static __device__ int variable = 1;

__global__ void reads_variable(int* out, int) { *out = variable; }

static int read_after_setting() {
  set_symbol(variable, 41);
  return result_of(reads_variable, 0);
}

int main(int, char** argv) {
  const Check checks[] = {{"a static variable that the host sets", read_after_setting, 41}};
  return RUN_CHECKS(checks, argv);
}
