#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/isa/types.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// An instruction's text in parts, which a decoder takes one by one. What it leaves is a gap.
class Syntax {
 public:
  // The machine code, for immediates whose text varies between LLVM versions.
  using Words = std::array<u32, 3>;

  Syntax(std::string_view text, const Words& words, const Architecture& architecture);

  // In the spelling of dialect.h.
  const std::string& name() const { return name_; }
  const Words& words() const { return words_; }
  const Architecture& architecture() const { return architecture_; }
  Generation generation() const { return architecture_.generation; }

  std::size_t operands_left() const { return operands_.size() - taken_; }
  std::string_view take_operand();
  // Takes all that is left, and returns the low 16 bits of the first word.
  u16 take_immediate();

  bool take_flag(std::string_view name);
  std::optional<std::string_view> take_text(std::string_view name);
  std::optional<i64> take_number(std::string_view name);
  // "op_sel:[1,0,1]" as a list.
  std::optional<std::vector<u32>> take_list(std::string_view name);
  // The same as bits, the first lowest.
  u32 take_bits(std::string_view name, u32 fallback = 0);

  i64 number(std::string_view text) const;
  void expect_all_taken() const;
  [[noreturn]] void unsupported(std::string_view part) const;

 private:
  std::string_view text_;
  Words words_;
  const Architecture& architecture_;
  std::string name_;
  std::vector<std::string_view> operands_;
  std::vector<std::string_view> modifiers_;
  std::size_t taken_ = 0;
};

inline bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool remove_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

inline bool replace_part(std::string& text, std::string_view from, std::string_view to) {
  const std::size_t position = text.find(from);
  if (position != std::string::npos) text.replace(position, from.size(), to);
  return position != std::string::npos;
}

// The row of a table with that `name`, or null.
template <class Row, std::size_t Size>
const Row* find_row(const Row (&table)[Size], std::string_view name) {
  for (const Row& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

}  // namespace hipsim
