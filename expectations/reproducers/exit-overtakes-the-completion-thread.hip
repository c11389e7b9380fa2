// hipcc exit-overtakes-the-completion-thread.hip -o exit-overtakes-the-completion-thread && ./exit-overtakes-the-completion-thread
// A program that has waited for its kernels ends cleanly, however slow the runtime's threads are.
#include <hip/hip_runtime.h>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

// As a busy machine would.
void operator delete(void* memory) noexcept {
  if (gettid() != getpid()) usleep(2000);
  free(memory);
}
void operator delete(void* memory, size_t) noexcept { operator delete(memory); }

__global__ void nothing() {}

int main() {
  int status = 0;
  for (int tries = 0; tries < 5 && status == 0; ++tries) {
    if (fork() == 0) {
      alarm(30);
      mallopt(M_PERTURB, 0x55);  // so that every use of freed memory shows
      for (int i = 0; i < 40; ++i) nothing<<<1, 1>>>();
      return hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess ? 0 : 2;
    }
    wait(&status);
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) != 0) return puts("the kernels did not run"), 2;
  printf("the end of the process: got %s, want a clean one\n",
         status != 0 ? strsignal(WTERMSIG(status)) : "a clean one");
  return status != 0;
}
