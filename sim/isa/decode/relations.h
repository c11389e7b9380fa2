#pragma once

#include <string>

#include "sim/isa/decode/syntax.h"
#include "sim/isa/semantics/operation.h"

namespace hipsim {

struct Comparison {
  const Operation* operation;
  u32 accepted;  // of Relation
};

// From the end of a mnemonic, such as "nge_f32".
inline Comparison parse_comparison(const Syntax& syntax, std::string_view condition_and_type) {
  struct Condition {
    std::string_view name;
    u32 accepted;
  };
  constexpr u32 kOrdered = kLess | kEqual | kGreater;
  constexpr u32 kAny = kOrdered | kUnordered;
  static constexpr Condition kConditions[] = {{"f", 0},
                                              {"lt", kLess},
                                              {"eq", kEqual},
                                              {"le", kLess | kEqual},
                                              {"gt", kGreater},
                                              {"lg", kLess | kGreater},
                                              {"ne", kLess | kGreater},
                                              {"ge", kGreater | kEqual},
                                              {"o", kOrdered},
                                              {"u", kUnordered},
                                              {"t", kAny},
                                              {"tru", kAny}};

  const std::size_t split = condition_and_type.find('_');
  std::string_view name = condition_and_type.substr(0, split);
  const bool negated = name != "ne" && remove_prefix(name, "n");
  const Condition* condition = find_row(kConditions, name);
  const Operation* operation =
      find_operation("cmp" + std::string(condition_and_type.substr(split)), syntax.generation());
  if (condition == nullptr || operation == nullptr) syntax.unsupported(syntax.name());
  return {operation, negated ? kAny & ~condition->accepted : condition->accepted};
}

}  // namespace hipsim
