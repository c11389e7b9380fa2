// hipcc retained-handle-dangles.hip -o retained-handle-dangles && ./retained-handle-dangles
// A handle from cuMemRetainAllocationHandle keeps the memory until it is released too.
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int run() {
  constexpr size_t kSize = 2 << 20;
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  hipMemGenericAllocationHandle_t created = nullptr, retained = nullptr;
  void* address = nullptr;
  check(hipMemCreate(&created, kSize, &properties, 0));
  check(hipMemAddressReserve(&address, kSize, 0, nullptr, 0));
  check(hipMemMap(address, kSize, 0, created, 0));

  mallopt(M_PERTURB, 0x55);  // so that every use of freed memory shows
  check(hipMemRetainAllocationHandle(&retained, address));
  check(hipMemUnmap(address, kSize));
  check(hipMemRelease(created));

  hipError_t got = hipMemMap(address, kSize, 0, retained, 0);
  if (got == hipSuccess) got = hipMemSetAccess(address, kSize, &access, 1);
  printf("mapping a retained handle after the first is released: got %s, want hipSuccess\n",
         hipGetErrorName(got));
  return got != hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("mapping a retained handle after the first is released: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
