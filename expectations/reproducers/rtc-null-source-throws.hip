// hipcc -lhiprtc rtc-null-source-throws.hip -o rtc-null-source-throws && ./rtc-null-source-throws
//
// hiprtc.h: hiprtcCreateProgram returns an error for any invalid input.
#include <hip/hiprtc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

static int attempt() {
  hiprtcProgram program;
  const hiprtcResult got = hiprtcCreateProgram(&program, nullptr, "a.hip", 0, nullptr, nullptr);
  std::printf("hiprtcCreateProgram of a null source: got %s, want an error\n",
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
  std::printf("hiprtcCreateProgram of a null source: got signal %d, want an error\n",
              WTERMSIG(status));
  return 1;
}
