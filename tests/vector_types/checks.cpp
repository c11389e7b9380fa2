#include "tests/vector_types/checks.h"

#include <functional>

#include "common/harness.h"
#include "kernels/vector_types/rows.h"

namespace hipcts::vectors {
namespace {

using namespace kernels;
using reference::ComponentType;
using Op = reference::ComponentOperator;
using Word = std::uint64_t;

Word component(const VectorType& type, const VectorSlot& slot, int index) {
  Word bits = 0;
  std::memcpy(&bits, slot.bytes + index * type.component.size, type.component.size);
  return bits;
}

void set_component(const VectorType& type, VectorSlot& slot, int index, Word bits) {
  std::memcpy(slot.bytes + index * type.component.size, &bits, type.component.size);
}

long double value_of(const VectorType& type, const VectorSlot& slot, int index) {
  return reference::component_value(type.component, component(type, slot, index));
}

std::string show_vector(const VectorType& type, const VectorSlot& slot) {
  std::string text;
  for (int i = 0; i < type.rank; ++i) {
    text += fmt::format("{}{:.20g}", i == 0 ? "(" : ", ", value_of(type, slot, i));
  }
  return text + ")";
}

std::vector<VectorOperands> operands_of(const VectorType& type) {
  const bool is_real = type.component.kind == ComponentType::kReal;
  const auto family = is_real ? hipcts::detail::Family::real : hipcts::detail::Family::integer;
  const int width = 8 * static_cast<int>(type.component.size);
  const std::vector<Word> edges = edge_bits(family, width, hipcts::detail::Edges::few);
  Random random;
  const auto draw = [&] {
    return random.below(4) == 0 ? random.pick(edges) : random_bits(family, width, random);
  };

  std::vector<VectorOperands> rows(by_level(32, 256, 16384));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    VectorOperands& in = rows[row];
    // Comparisons need rows that are equal throughout, or in all but one component.
    const Word shared = draw();
    const auto odd_one = static_cast<int>(random.below(type.rank + 1));
    for (int i = 0; i < type.rank; ++i) {
      const Word a = row % 4 == 0 && i != odd_one ? shared : draw();
      set_component(type, in.a, i, a);
      set_component(type, in.b, i,
                    row % 4 == 0                   ? shared
                    : row % 4 == 1 && i != odd_one ? a
                                                   : draw());
      set_component(type, in.shift, i, random.below(width));
      do {
        set_component(type, in.divisor, i, draw());
      } while (!is_real &&
               (value_of(type, in.divisor, i) == 0 || value_of(type, in.divisor, i) == -1));
    }
  }
  return rows;
}

// Compares the vectors of one expression.
class VectorCheck {
 public:
  VectorCheck(const VectorType& type, std::string_view expression)
      : type_(type),
        differences_(fmt::format("{}{}: {}", type.prefix, type.name.c_str(), expression),
                     std::source_location::current()) {}

  // `want` gives a component, or nothing if any will do. The rest of the slot must be untouched.
  void add(const VectorSlot& left, const VectorSlot* right, const VectorSlot& got,
           const std::function<std::optional<Word>(int)>& want) {
    auto wanted = poisoned<VectorSlot>();
    for (int i = 0; i < type_.rank; ++i) {
      set_component(type_, wanted, i, want(i).value_or(component(type_, got, i)));
      if (std::isnan(value_of(type_, wanted, i)) && std::isnan(value_of(type_, got, i))) {
        set_component(type_, wanted, i, component(type_, got, i));
      }
    }
    const std::size_t row = rows_++;
    if (std::memcmp(&got, &wanted, sizeof got) == 0) return;
    differences_.add(row, [&] {
      const bool overran = std::memcmp(&got, &wanted, type_.rank * type_.component.size) == 0;
      return fmt::format("input {}{}: got {}{}, want {}", show_vector(type_, left),
                         right != nullptr ? ", " + show_vector(type_, *right) : "",
                         show_vector(type_, got), overran ? " and bytes after it" : "",
                         show_vector(type_, wanted));
    });
  }

  void report() const { differences_.report(rows_); }

 private:
  const VectorType& type_;
  Differences differences_;
  std::size_t rows_ = 0;
};

struct Run {
  const VectorType& type;
  std::vector<VectorOperands> in = operands_of(type);
  std::vector<VectorOperators> out =
      map_on_device<VectorOperators>(type.prefix + "operators of " + type.name, in);
};

int left_index(int form, int index) { return form == kScalarLeft ? 0 : index; }
int right_index(int form, int index) {
  return form == kScalarRight || form == kAssignScalar ? 0 : index;
}

std::string spell(const char* symbol, int form) {
  return fmt::format("{} {}{} {}", form == kScalarLeft ? "a.x" : "a", symbol,
                     form >= kAssignVector ? "=" : "", right_index(form, 1) == 0 ? "b.x" : "b");
}

struct Binary {
  BinaryOperator slot;
  const char* symbol;
  Op meaning;
  VectorSlot VectorOperands::* right = &VectorOperands::b;
};

constexpr Binary kBinaries[] = {
    {kAdd, "+", Op::add},
    {kSubtract, "-", Op::subtract},
    {kMultiply, "*", Op::multiply},
    {kDivide, "/", Op::divide, &VectorOperands::divisor},
    {kRemainder, "%", Op::remainder, &VectorOperands::divisor},
    {kBitAnd, "&", Op::bit_and},
    {kBitOr, "|", Op::bit_or},
    {kBitXor, "^", Op::bit_xor},
    {kShiftLeft, "<<", Op::shift_left, &VectorOperands::shift},
    {kShiftRight, ">>", Op::shift_right, &VectorOperands::shift},
};

struct Unary {
  UnaryResult slot;
  const char* expression;
  Op meaning;
};

constexpr Unary kUnaries[] = {
    {kNegated, "-a", Op::negate},
    {kComplemented, "~a", Op::complement},
    {kPreIncremented, "++a", Op::increment},
    {kPreDecremented, "--a", Op::decrement},
    {kPostIncrementValue, "a++", Op::identity},
    {kPostDecrementValue, "a--", Op::identity},
    {kPostIncremented, "a after a++", Op::increment},
    {kPostDecremented, "a after a--", Op::decrement},
};

void check_binary(const Run& run, const Binary& op, int form) {
  const VectorType& type = run.type;
  VectorCheck check(type, spell(op.symbol, form));
  for (std::size_t row = 0; row < run.in.size(); ++row) {
    const VectorSlot& left = run.in[row].a;
    const VectorSlot& right = run.in[row].*op.right;
    check.add(left, &right, run.out[row].binary[op.slot][form], [&](int i) {
      return apply_to_components(op.meaning, type.component,
                                 component(type, left, left_index(form, i)),
                                 component(type, right, right_index(form, i)));
    });
  }
  check.report();
}

void check_unary(const Run& run, const Unary& op) {
  VectorCheck check(run.type, op.expression);
  for (std::size_t row = 0; row < run.in.size(); ++row) {
    const VectorSlot& a = run.in[row].a;
    check.add(a, nullptr, run.out[row].unary[op.slot], [&](int i) {
      return apply_to_components(op.meaning, run.type.component, component(run.type, a, i), 0);
    });
  }
  check.report();
}

// Vectors are equal if all of their components are.
void check_comparisons(const Run& run, int form) {
  const VectorType& type = run.type;
  Differences differences(fmt::format("{}{}: {} and {}", type.prefix, type.name.c_str(),
                                      spell("==", form), spell("!=", form)),
                          std::source_location::current());
  for (std::size_t row = 0; row < run.in.size(); ++row) {
    const VectorOperands& in = run.in[row];
    bool equal = true;
    for (int i = 0; i < type.rank; ++i) {
      equal = equal && value_of(type, in.a, left_index(form, i)) ==
                           value_of(type, in.b, right_index(form, i));
    }
    const std::array<int, 2> got{run.out[row].equal[form], run.out[row].unequal[form]};
    const std::array<int, 2> want{equal, !equal};
    if (got == want) continue;
    differences.add(row, [&] {
      return fmt::format("input {}, {}: got {}, want {}", show_vector(type, in.a),
                         show_vector(type, in.b), show(got), show(want));
    });
  }
  differences.report(run.in.size());
}

std::vector<VectorMembers> use_members(const VectorType& type,
                                       const std::vector<VectorOperands>& operands) {
  return map_on_device<VectorMembers>(type.prefix + "members of " + type.name, operands);
}

}  // namespace

// CUDA's table of alignments. For the 32-byte types CUDA 13 has both 16 and 32.
void check_layout(const VectorType& type) {
  const VectorMembers device = use_members(type, {VectorOperands{}}).at(0);
  const std::size_t size = type.rank * type.component.size;
  const std::size_t alignment = type.rank == 3 ? type.component.size : size;
  constexpr std::array kKinds{TypeSketch::kSigned, TypeSketch::kUnsigned, TypeSketch::kFloat};
  const auto expect = [&](const char* what, std::size_t got, std::size_t want) {
    expect_all(fmt::format("{} of {}", what, type.name.c_str()), std::vector{got}, want);
  };
  expect("the size", device.size, size);
  expect("the alignment", device.alignment, size == 32 && device.alignment == 16 ? 16 : alignment);
  expect("the size of a member", device.component.size, type.component.size);
  expect("the kind of a member", device.component.kind, kKinds.at(type.component.kind));
  expect("the host compiler's size", type.host_size, device.size);
  expect("the host compiler's alignment", type.host_alignment, device.alignment);
}

void check_make_and_members(const VectorType& type) {
  const std::vector<VectorOperands> in = operands_of(type);
  const std::vector<VectorMembers> out = use_members(type, in);
  VectorCheck made(type, type.make_function);
  VectorCheck read(type, "the members, last first");
  VectorCheck written(type, "b, with each member but x set to that of a");
  for (std::size_t row = 0; row < in.size(); ++row) {
    const VectorSlot& a = in[row].a;
    const VectorSlot& b = in[row].b;
    made.add(a, nullptr, out[row].made, [&](int i) { return component(type, a, i); });
    read.add(a, nullptr, out[row].read,
             [&](int i) { return component(type, a, type.rank - 1 - i); });
    written.add(a, &b, out[row].written, [&](int i) { return component(type, i == 0 ? b : a, i); });
  }
  for (const VectorCheck* check : {&made, &read, &written}) check->report();
  if (out[0].make_gives_the_type != 1)
    fail(fmt::format("{} gives no {}", type.make_function, type.name.c_str()));
}

void check_operators(const VectorType& type) {
  const Run run{type};
  const bool is_real = type.component.kind == ComponentType::kReal;
  const int forms = has_every_form(type.rank, type.component.size) ? kOperandForms : 1;
  for (int form = 0; form < forms && (type.assigns || form < kAssignVector); ++form) {
    for (const Binary& op : kBinaries) {
      if (op.slot == kShiftLeft && form == kScalarLeft) continue;
      if (op.slot <= kDivide || (!is_real && form != kAssignScalar)) check_binary(run, op, form);
    }
    if (form < kAssignVector) check_comparisons(run, form);
  }
  for (const Unary& op : kUnaries) {
    if (op.slot >= kPreIncremented && !type.assigns) continue;
    if (op.slot == kNegated && type.component.kind == ComponentType::kUnsigned) continue;
    if (op.slot != kComplemented || !is_real) check_unary(run, op);
  }
  if (run.out[0].mistyped != 0) {
    fail(fmt::format("{}{}: {} operators give another type", type.prefix, type.name.c_str(),
                     run.out[0].mistyped));
  }
}

}  // namespace hipcts::vectors
