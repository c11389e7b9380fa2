#include "tests/generated/compilers.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/hip/files.h"
#include "common/hip/hipcc.h"
#include "tests/rtc/program.h"

namespace hipcts::generated {
namespace {

constexpr int kRefusedStatus = 3;

// About ten times what a file takes.
std::chrono::seconds processor_time_for(const std::string& source) {
  return std::chrono::seconds(15 + source.size() / 4000);
}

Compiled troubled(const char* verb, std::string_view log) {
  return {"", Trouble{verb, std::string(log.substr(0, 1500))}};
}

[[noreturn]] void compile_and_exit(const Program& program, const Program::Strings& options,
                                   const TemporaryFolder& folder, std::chrono::seconds time) {
  const rlimit limit{static_cast<rlim_t>(time.count()), static_cast<rlim_t>(time.count()) + 5};
  setrlimit(RLIMIT_CPU, &limit);
  const int log = open(folder.path("log").c_str(), O_WRONLY | O_APPEND);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  // A crash would leave comgr's files behind, and no program comes twice.
  setenv("TMPDIR", folder.path().c_str(), 1);
  setenv("AMD_COMGR_CACHE", "0", 1);
  try {
    if (program.try_compile(options) == HIPRTC_SUCCESS) {
      folder.write("code", program.code());
      _exit(0);
    }
    std::fputs(program.log().c_str(), stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  _exit(kRefusedStatus);
}

}  // namespace

Compiled compile_with_hiprtc(const std::string& source, int optimisation) {
  const std::string level = fmt::format("-O{}", optimisation);
  Program::Strings options{"-w"};
  if (optimisation != 3) {
    require_amd("levels of optimisation in hipRTC");
    options.push_back(level.c_str());
  }
  // hipRTC has an -O3 of its own, which the option must override.
  const Program program(
      optimisation == 0 ? "#ifdef __OPTIMIZE__\n#error -O0 is ignored\n#endif\n" + source : source);
  const TemporaryFolder folder;
  const std::string log = folder.write("log", "");
  const pid_t child = fork();
  if (child < 0) throw HarnessError(fmt::format("cannot fork: {}", std::strerror(errno)));
  if (child == 0) compile_and_exit(program, options, folder, processor_time_for(source));
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (status == 0) return {read_file(folder.path("code"))};
  if (WIFEXITED(status)) {
    return troubled(WEXITSTATUS(status) == kRefusedStatus ? "refuses" : "crashes on",
                    read_file(log));
  }
  return troubled(WTERMSIG(status) == SIGXCPU ? "hangs on" : "crashes on",
                  fmt::format("{}\n{}", strsignal(WTERMSIG(status)), read_file(log)));
}

Compiled compile_with_hipcc(const std::string& source, int optimisation) {
  const TemporaryFolder folder;
  const ChildRun run =
      run_hipcc({"--genco", "-w", "-fno-crash-diagnostics", fmt::format("-O{}", optimisation),
                 "--offload-arch=" + device_architecture(),
                 folder.write("programs.hip", "#include <hip/hip_runtime.h>\n" + source), "-o",
                 folder.path("code")},
                processor_time_for(source));
  if (run.status == 0) return {read_file(folder.path("code"))};
  const auto says = [&](std::string_view words) {
    return run.output.find(words) != std::string::npos;
  };
  if (says(strsignal(SIGXCPU))) return troubled("hangs on", run.output);
  return troubled(says("Stack dump") || says("due to signal") ? "crashes on" : "refuses",
                  run.output);
}

}  // namespace hipcts::generated
