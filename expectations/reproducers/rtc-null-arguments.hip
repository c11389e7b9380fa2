// hipcc -lhiprtc rtc-null-arguments.hip -o rtc-null-arguments && ./rtc-null-arguments
//
// hiprtc.h has HIPRTC_ERROR_INVALID_PROGRAM for an invalid program.
#include <hip/hiprtc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

static int attempt() {
  const hiprtcResult got = hiprtcCompileProgram(nullptr, 0, nullptr);
  std::printf("hiprtcCompileProgram of a null program: got %s, want an error\n",
              hiprtcGetErrorString(got));
  return got == HIPRTC_SUCCESS;
}

int main() {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const int result = attempt();
    std::fflush(stdout);
    _exit(result);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    std::perror("set-up failed");
    return 2;
  }
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  std::printf("hiprtcCompileProgram of a null program: got signal %d, want an error\n",
              WTERMSIG(status));
  return 1;
}
