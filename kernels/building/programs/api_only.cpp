// Calls HIP and has no kernel, so that any C++ compiler can build it.
#include "kernels/building/programs/checks.h"

int main(int, char** argv) {
  const Check checks[] = {
      {"a memset and a copy", [] { return take_result(poisoned_result()) & 0xffff; }, 0xa5a5}};
  return RUN_CHECKS(checks, argv);
}
