// hipcc printf-string-width-moves-later-arguments.hip -o printf-string-width-moves-later-arguments && ./printf-string-width-moves-later-arguments
//
// C: a precision cuts a string, and leaves the arguments after it alone.
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void print(int x) { printf("[%.3s] %d", "abcdefghijklmnop", x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  check(hipSetDevice(0));
  // The runtime prints to the process's stdout, so that goes to a file for a while.
  std::FILE* const file = std::tmpfile();
  const int original = dup(STDOUT_FILENO);
  if (!file || original < 0 || dup2(fileno(file), STDOUT_FILENO) < 0) {
    std::perror("set-up failed");
    return 2;
  }
  print<<<1, 1>>>(1);
  const hipError_t launched = hipGetLastError(), finished = hipDeviceSynchronize();
  std::fflush(stdout);
  dup2(original, STDOUT_FILENO);
  check(launched);
  check(finished);
  char got[64] = "";
  std::rewind(file);
  std::fgets(got, sizeof got, file);
  std::printf("printf in a kernel: got '%s', want '[abc] 1'\n", got);
  return std::strcmp(got, "[abc] 1") != 0;
}
