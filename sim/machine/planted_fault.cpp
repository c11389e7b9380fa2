#include "sim/machine/planted_fault.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>
#include <set>

namespace hipsim {
namespace {

const char* planted_name() {
  static const char* const name = std::getenv("HIPSIM_FAULT");
  return name;
}

struct Trace {
  Trace() {
    const char* folder = std::getenv("HIPSIM_TRACE");
    if (folder == nullptr) return;
    const std::string path = folder + ("/" + std::to_string(getpid()));
    file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  }

  int file = -1;
  std::mutex mutex;
  off_t size = 0;  // if nobody else has written
  std::set<std::string> written;
  std::atomic<std::uint64_t> stretch = 1;
};

// Never destroyed: queues may still run while the process exits.
Trace& trace() {
  static Trace& trace = *new Trace;
  return trace;
}

}  // namespace

bool FaultSite::in_use() { return planted_name() != nullptr || trace().file >= 0; }

bool FaultSite::is_planted(std::string_view name) {
  return planted_name() != nullptr && name == planted_name();
}

void FaultSite::begin_work() {
  Trace& log = trace();
  if (log.file < 0) return;
  const std::lock_guard lock(log.mutex);
  const off_t size = lseek(log.file, 0, SEEK_END);
  if (size == log.size) return;
  log.size = size;
  log.written.clear();
  ++log.stretch;
}

FaultSite::FaultSite(std::string name) : name_(std::move(name)), planted_(is_planted(name_)) {}

bool FaultSite::strikes() const {
  Trace& log = trace();
  if (log.file >= 0 && traced_in_.load(std::memory_order_relaxed) != log.stretch) {
    const std::lock_guard lock(log.mutex);
    traced_in_ = log.stretch.load();
    const std::string line = "machine " + name_ + "\n";
    if (log.written.insert(name_).second) log.size += write(log.file, line.data(), line.size());
  }
  return planted_;
}

}  // namespace hipsim
