#include "sim/isa/decode/syntax.h"

#include <algorithm>
#include <charconv>

#include "sim/isa/decode/dialect.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

// Splits at the commas and spaces that are outside brackets.
std::vector<std::string_view> split_parts(std::string_view text) {
  std::vector<std::string_view> parts;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char c = i < text.size() ? text[i] : ' ';
    if (c == '[' || c == '(') ++depth;
    if (c == ']' || c == ')') --depth;
    if (depth > 0 || (c != ',' && c != ' ' && c != '\n')) continue;
    if (i > start) parts.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  return parts;
}

bool is_modifier(std::string_view part) {
  constexpr std::string_view kFlags[] = {
      "clamp",          "da",  "dlc", "gds", "glc", "idxen", "lds",   "nt",
      "offen",          "sc0", "sc1", "scc", "slc", "tfe",   "unorm", "row_mirror",
      "row_half_mirror"};
  return part.find(':') < part.find_first_of("[(") || std::ranges::count(kFlags, part) > 0;
}

}  // namespace

Syntax::Syntax(std::string_view text, const Words& words, const Architecture& architecture)
    : text_(text), words_(words), architecture_(architecture) {
  for (const std::string_view part : split_parts(text)) {
    if (name_.empty()) {
      name_ = common_spelling(part, generation());
    } else {
      (is_modifier(part) ? modifiers_ : operands_).push_back(part);
    }
  }
}

std::string_view Syntax::take_operand() {
  if (operands_left() == 0) unsupported("the operands");
  return operands_[taken_++];
}

u16 Syntax::take_immediate() {
  taken_ = operands_.size();
  return words_[0];
}

bool Syntax::take_flag(std::string_view name) { return std::erase(modifiers_, name) > 0; }

std::optional<std::string_view> Syntax::take_text(std::string_view name) {
  for (auto modifier = modifiers_.begin(); modifier != modifiers_.end(); ++modifier) {
    std::string_view value = *modifier;
    if (!remove_prefix(value, name) || !remove_prefix(value, ":")) continue;
    modifiers_.erase(modifier);
    return value;
  }
  return std::nullopt;
}

std::optional<i64> Syntax::take_number(std::string_view name) {
  const auto text = take_text(name);
  return text ? std::optional(number(*text)) : std::nullopt;
}

std::optional<std::vector<u32>> Syntax::take_list(std::string_view name) {
  const auto text = take_text(name);
  if (!text) return std::nullopt;
  std::vector<u32> list;
  for (const auto part : split_parts(text->substr(1, text->size() - 2)))
    list.push_back(number(part));
  return list;
}

u32 Syntax::take_bits(std::string_view name, u32 fallback) {
  const auto list = take_list(name);
  if (!list) return fallback;
  u32 bits = 0;
  for (std::size_t i = 0; i < list->size(); ++i) bits |= (*list)[i] << i;
  return bits;
}

i64 Syntax::number(std::string_view text) const {
  std::string_view digits = text;
  const bool negative = remove_prefix(digits, "-");
  const int base = remove_prefix(digits, "0x") ? 16 : 10;
  u64 value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error != std::errc{} || end != digits.end()) unsupported(text);
  return negative ? -value : value;
}

void Syntax::expect_all_taken() const {
  if (operands_left() > 0) unsupported(operands_[taken_]);
  if (!modifiers_.empty()) unsupported(modifiers_.front());
}

void Syntax::unsupported(std::string_view part) const {
  stop_at_gap(std::string(part) + ", in the " + std::string(architecture_.name) + " instruction '" +
              std::string(text_) + "'");
}

}  // namespace hipsim
