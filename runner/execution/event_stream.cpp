#include "runner/execution/event_stream.h"

#include <fmt/format.h>
#include <sys/random.h>

#include <cstdint>
#include <utility>

#include "runner/support/files.h"

namespace runner {
namespace {

constexpr char kMarkerStart = '\x1e';
constexpr std::size_t kMaxFrameBytes = 4096;
constexpr std::size_t kMaxEventBytes = 1 << 20;

std::string random_token() {
  std::uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) throw_errno("get", "random bytes");
  return fmt::format("{:016x}", bits);
}

std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; (at = text.find('%')) < text.size() - 1 && !text.empty();) {
    result.append(text.substr(0, at)).push_back(static_cast<char>(text[at + 1] - '@'));
    text.remove_prefix(at + 2);
  }
  result += text;
  return printable(std::move(result));
}

Event parse_event(std::string_view line) {
  std::size_t tab = line.find('\t');
  Event event{std::string(line.substr(0, tab)), {}};
  while (tab != std::string_view::npos) {
    line.remove_prefix(tab + 1);
    tab = line.find('\t');
    const std::string_view field = line.substr(0, tab);
    const std::size_t equals = field.find('=');
    event.fields.emplace_back(unescaped(field.substr(0, equals)),
                              unescaped(field.substr(equals + 1)));
  }
  return event;
}

}  // namespace

std::string Event::operator[](std::string_view key) const {
  for (const auto& [name, value] : fields) {
    if (name == key) return value;
  }
  return "";
}

Strings Event::all(std::string_view key) const {
  Strings values;
  for (const auto& [name, value] : fields) {
    if (name == key) values.push_back(value);
  }
  return values;
}

EventStream::EventStream() : token_(random_token()), marker_(kMarkerStart + token_) {}

std::optional<Event> EventStream::next(std::string& output) {
  for (;;) {
    std::string_view rest = std::string_view(buffer_).substr(consumed_);
    const std::size_t plain = std::min(rest.find(kMarkerStart), rest.size());
    output += rest.substr(0, plain);
    consumed_ += plain;
    rest.remove_prefix(plain);

    const std::size_t end = rest.substr(0, kMaxFrameBytes).find('\n');
    const bool may_be_frame = rest.starts_with(marker_) || marker_.starts_with(rest);
    if (may_be_frame && end == std::string_view::npos && rest.size() < kMaxFrameBytes) {
      buffer_.erase(0, std::exchange(consumed_, 0));
      return std::nullopt;
    }
    if (!may_be_frame || end == std::string_view::npos || end == marker_.size()) {
      output += buffer_[consumed_++];
      continue;
    }

    consumed_ += end + 1;
    std::string_view frame = rest.substr(marker_.size(), end - marker_.size());
    if (frame.ends_with('\r')) frame.remove_suffix(1);  // from a launcher that uses a terminal
    if (frame.empty()) continue;
    if (unfinished_event_.size() < kMaxEventBytes) unfinished_event_ += frame.substr(1);
    if (frame.front() == '.') return parse_event(std::exchange(unfinished_event_, ""));
  }
}

}  // namespace runner
