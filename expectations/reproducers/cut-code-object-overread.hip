// hipcc -lhiprtc cut-code-object-overread.hip -o cut-code-object-overread && ./cut-code-object-overread
// hipErrorInvalidKernelFile and hipErrorInvalidImage are the documented results for a damaged file.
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
  const std::string code = compile("__device__ char table[16 << 20] = {1};");
  FILE* const file = tmpfile();
  need(file != nullptr && fwrite(code.data(), code.size() * 3 / 4, 1, file) == 1 &&
           fflush(file) == 0,
       "a temporary file");
  const std::string path = "/proc/self/fd/" + std::to_string(fileno(file));

  check(hipInit(0));
  hipModule_t module;
  // The file gets mapped just below this, so that a read past its end always shows.
  mmap(nullptr, 1 << 30, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const hipError_t got = hipModuleLoad(&module, path.c_str());
  printf("hipModuleLoad of three quarters of a code object: got %s, want an error\n",
         hipGetErrorName(got));
  return got == hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipModuleLoad of three quarters of a code object: got %s, want an error\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
