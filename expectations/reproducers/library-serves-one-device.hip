// hipcc -lhiprtc library-serves-one-device.hip -o library-serves-one-device && ./library-serves-one-device
// In CUDA a library belongs to no device. This needs two GPUs of one architecture.
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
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
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  need(devices >= 2, "two GPUs");
  const std::string code = compile("extern \"C\" __global__ void nothing() {}");
  hipLibrary_t library;
  check(hipLibraryLoadData(&library, code.data(), (hipJitOption*)nullptr, nullptr, 0,
                           (hipLibraryOption*)nullptr, nullptr, 0));
  hipKernel_t kernel;
  check(hipLibraryGetKernel(&kernel, library, "nothing"));

  check(hipSetDevice(1));
  const hipError_t got = hipLibraryGetKernel(&kernel, library, "nothing");
  printf("hipLibraryGetKernel on a second device: got %s, want hipSuccess\n", hipGetErrorName(got));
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
  printf("hipLibraryGetKernel on a second device: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
