// hipcc this-thread-has-no-members.hip -o this-thread-has-no-members && ./this-thread-has-no-members
//
// hip_cooperative_groups.h: this_thread() holds only the caller, and a rank is below the size. The
// rank comes from an uninitialised member, so another compiler may hide this.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace cg = cooperative_groups;

__global__ void read_ranks(unsigned* got) { got[threadIdx.x] = cg::this_thread().thread_rank(); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, 64 * sizeof *got));
  read_ranks<<<1, 64>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  const unsigned highest = *std::max_element(got, got + 64);
  std::printf("the highest this_thread().thread_rank(): got %u, want 0\n", highest);
  return highest != 0;
}
