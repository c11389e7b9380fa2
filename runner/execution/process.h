#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "runner/support/files.h"
#include "runner/support/text.h"

namespace runner {

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// A child in a session of its own, with a pipe to its input and one from both of its outputs.
// It and its descendants die with this object.
class Process {
 public:
  explicit Process(Strings command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { kill(); }

  void write(std::string_view text);

  // Waits a moment for output and appends it. Returns false when the process has ended and all
  // that it wrote has been read.
  bool read(std::string& buffer);

  void kill();

  // These describe a process for which read() has returned false.
  bool ended_well() const { return wait_status_ == 0; }
  int fatal_signal() const;                // or 0
  std::optional<int> exit_status() const;  // none after a fatal signal
  std::string ending() const;

 private:
  bool has_exited() const;

  pid_t pid_ = -1;
  Descriptor input_;
  Descriptor output_;
  std::optional<int> wait_status_;
};

}  // namespace runner
