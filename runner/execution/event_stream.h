#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runner/support/text.h"

namespace runner {

struct Event {
  std::string kind;
  std::vector<std::pair<std::string, std::string>> fields;

  // The first value of `key`, or "".
  std::string operator[](std::string_view key) const;
  Strings all(std::string_view key) const;
};

// Separates a worker's events from the rest of its output. docs/runner.md has the format.
class EventStream {
 public:
  EventStream();

  const std::string& token() const { return token_; }

  // Where bytes from the worker go.
  std::string& buffer() { return buffer_; }

  // The next whole event, if one has arrived. The bytes before it are appended to `output`.
  std::optional<Event> next(std::string& output);

 private:
  std::string token_;
  std::string marker_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  std::string unfinished_event_;
};

}  // namespace runner
