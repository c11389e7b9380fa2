#pragma once

#include <initializer_list>

#include "common/inputs/random.h"
#include "tests/generated/programs/tree.h"

namespace hipcts::generated {

// Random expressions over a kernel's variables and arrays. Uniform trees seldom meet the patterns
// that AMD's backend turns into one instruction, so most nodes are such patterns.
class ExpressionMaker {
 public:
  ExpressionMaker(Random& random, const Kernel& kernel) : random_(random), kernel_(kernel) {}

  Expression make(Type type, int depth);
  Expression condition(int depth);
  // A u32 below `bound`.
  Expression index(unsigned bound, int depth);
  // Often at the edge of a type, or of what an instruction holds inline.
  Value number(Type type);
  Type integer_type();
  Type floating_type();

  bool chance(unsigned percent) { return random_.below(100) < percent; }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(choices.size())];
  }

 private:
  // Each takes an integer type of at least 32 bits, and may give any other.
  using Pattern = Expression (ExpressionMaker::*)(Type, int);

  Expression leaf(Type type);
  Expression load();
  Expression floating(Type type, int depth);
  Expression narrow(int depth);
  Value shift_count(Type type);

  Expression arithmetic(Type type, int depth);
  Expression unary(Type type, int depth);
  Expression shift(Type type, int depth);
  Expression converted(Type type, int depth);
  Expression part_of_word(Type type, int depth);
  Expression bit_field(Type type, int depth);
  Expression packed_parts(Type type, int depth);
  Expression merged_bits(Type type, int depth);
  Expression rotation(Type type, int depth);
  Expression clamp(Type type, int depth);
  Expression multiply_add(Type type, int depth);
  Expression high_product(Type type, int depth);
  Expression dot_product(Type type, int depth);
  Expression division(Type type, int depth);
  Expression selection(Type type, int depth);
  Expression carry_or_saturation(Type type, int depth);
  Expression pair_of_halves(Type type, int depth);
  Expression on_vectors(Type type, int depth);
  Expression from_floating(Type type, int depth);
  Expression call(Type type, int depth);

  Random& random_;
  const Kernel& kernel_;
  bool is_in_function_ = false;
};

}  // namespace hipcts::generated
