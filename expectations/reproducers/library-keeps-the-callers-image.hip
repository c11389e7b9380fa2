// hipcc -lhiprtc library-keeps-the-callers-image.hip -o library-keeps-the-callers-image && ./library-keeps-the-callers-image
// cudaLibraryLoadData copies the image, unless an option says that it is preserved.
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
  exit(2);
}

std::string compile(const char* source) {
  hiprtcProgram program;
  size_t size = 0;
  hiprtcCreateProgram(&program, source, "source.hip", 0, nullptr, nullptr);
  need(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_SUCCESS, "hipRTC");
  hiprtcGetCodeSize(program, &size);
  std::string code(size, 0);
  hiprtcGetCode(program, code.data());
  return code;
}

int run() {
  const std::string code = compile("extern \"C\" __global__ void nothing() {}");
  void* const image =
      mmap(nullptr, code.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memcpy(image, code.data(), code.size());
  hipLibrary_t library;
  check(hipLibraryLoadData(&library, image, (hipJitOption*)nullptr, nullptr, 0,
                           (hipLibraryOption*)nullptr, nullptr, 0));
  mprotect(image, code.size(), PROT_NONE);  // as after `free` of a large block

  hipKernel_t kernel;
  const hipError_t got = hipLibraryGetKernel(&kernel, library, "nothing");
  printf("hipLibraryGetKernel once the image is gone: got %s, want hipSuccess\n",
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
  printf("hipLibraryGetKernel once the image is gone: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
