// Managed variables in two units. Only with -fgpu-rdc do the units have one in common.
#include "kernels/building/programs/checks.h"

#ifdef SECOND_UNIT
static __managed__ int own = 20;
#else
static __managed__ int own = 10;
#endif

static __global__ void add_to_own(int* out, int x) { *out = own += x; }

static int own_after_adding(int x) {
  result_of(add_to_own, x);
  return own;
}

extern __managed__ int common;
int own_there_after_adding(int x);
int common_there();

#ifdef SECOND_UNIT

__managed__ int common = 30;
int own_there_after_adding(int x) { return own_after_adding(x); }
int common_there() { return common; }

#else

#ifdef __CLANG_RDC__
__global__ void add_to_common(int* out, int x) { *out = common += x; }
#endif

int main(int, char** argv) {
  const Check checks[] = {
      {"a static variable, here", [] { return own_after_adding(1); }, 11},
      {"a static variable, there", [] { return own_there_after_adding(2); }, 22},
      {"a variable that no kernel of its unit uses", common_there, 30},
#ifdef __CLANG_RDC__
      {"the other unit's variable, in a kernel", [] { return result_of(add_to_common, 0); }, 30},
      {"the other unit's variable, on the host",
       [] {
         common = 40;
         result_of(add_to_common, 3);
         return common_there();
       },
       43},
#endif
  };
  return RUN_CHECKS(checks, argv);
}

#endif
