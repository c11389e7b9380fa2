#include "common/program/other_threads.h"

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

namespace hipcts {
namespace {

bool another_thread_runs() {
  std::error_code has_no_proc;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", has_no_proc)) {
    if (task.path().filename() == std::to_string(gettid())) continue;
    std::string status;
    std::getline(std::ifstream(task.path() / "stat"), status);
    if (status.find(") R ") != std::string::npos) return true;
  }
  return false;
}

}  // namespace

void let_other_threads_rest() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  while (another_thread_runs() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

}  // namespace hipcts
