#pragma once

#include <cstdio>
#include <mutex>
#include <optional>
#include <string>

#include "common/program/host_facts.h"

namespace hipcts {

// The worker's end of the protocol in docs/runner.md. It uses only standard input and output,
// which every launcher passes on. The process dies, with its children, when the runner does.
class RunnerLink {
 public:
  explicit RunnerLink(const std::string& token);

  // The next command, or nothing when the runner has gone.
  std::optional<std::string> receive();

  void send(const std::string& event, const Fields& fields = {});

 private:
  std::string marker_;
  std::FILE* commands_;
  int events_;
  std::mutex mutex_;
};

}  // namespace hipcts
