// hipcc coalesced-group-has-size-zero-as-thread-group.hip -o coalesced-group-has-size-zero-as-thread-group && ./coalesced-group-has-size-zero-as-thread-group
//
// hip_cooperative_groups.h: thread_group::size counts the threads, for all derived types too.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace cg = cooperative_groups;

__global__ void count(unsigned* got) {
  const cg::coalesced_group active = cg::coalesced_threads();
  const cg::thread_group& group = active;
  got[threadIdx.x] = group.size();
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, 32 * sizeof *got));
  count<<<1, 32>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("size of 32 coalesced threads as a thread_group: got %u, want 32\n", got[0]);
  return got[0] != 32;
}
