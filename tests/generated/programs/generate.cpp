#include "tests/generated/programs/generate.h"

#include "tests/generated/programs/expressions.h"
#include "tests/generated/programs/repair.h"

namespace hipcts::generated {
namespace {

// The first variables count loops, and nothing else assigns them: one for each depth of a thread's
// loops, and one for a group's.
constexpr unsigned kLoopDepths = 2;
constexpr unsigned kGroupCounter = kLoopDepths;
constexpr unsigned kCounters = kGroupCounter + 1;
constexpr unsigned kWordVariable = kCounters;  // a u32, for what threads pass to each other

struct Nesting {
  int depth_left = 0;
  unsigned loops = 0;
};

class KernelMaker {
 public:
  explicit KernelMaker(Random& random) : random_(random), maker_(random, kernel_) {}

  Kernel make(Kind kind) && {
    switch (kind) {
      case Kind::expressions:
        add_expressions();
        break;
      case Kind::control_flow:
        add_statements(3, 4, 2);
        break;
      case Kind::arrays:
        add_arrays();
        add_statements(2, 6, 1);
        break;
      // More 64-bit values than a thread of a block of 1024 has registers for.
      case Kind::many_values:
        add_statements(90, 4, 2);
        break;
    }
    return std::move(kernel_);
  }

 private:
  void add_expressions() {
    for (unsigned i = 0; i < 2; ++i) {
      const Type type = maker_.chance(50) ? Type::u32 : maker_.integer_type();
      kernel_.results.push_back(maker_.make(type, maker_.one_of({2, 2, 3})));
    }
  }

  void add_arrays() {
    for (unsigned i = 0, count = maker_.one_of({1, 2}); i < count; ++i) {
      const Type type = maker_.integer_type();
      const unsigned length = maker_.one_of({8, 8, 11, 16, 32});
      kernel_.arrays.push_back({type, length, maker_.chance(40)});
    }
  }

  void add_statements(unsigned variables, unsigned statements, int depth) {
    kernel_.variables.assign(kCounters, Type::u32);
    for (unsigned i = 0; i < variables; ++i) {
      const Type type = i == 0 ? Type::u32 : i < 8 ? maker_.integer_type() : Type::u64;
      kernel_.statements.push_back({Action::assign, kCounters + i, {maker_.make(type, 1)}});
      kernel_.variables.push_back(type);
    }
    for (unsigned i = 0; i < statements; ++i) {
      kernel_.statements.push_back(maker_.chance(20) ? between_threads(depth) : statement({depth}));
    }
    add_checksums();
  }

  void add_checksums() {
    const auto mix_in = [](Expression& sum, Expression value) {
      // They alternate, so that the compiler cannot reorder the sum and keep fewer values.
      const Op op = sum.op == Op::add ? Op::bit_xor : Op::add;
      sum = binary(op, std::move(sum), std::move(value));
    };
    std::vector<Expression> sums(kMostResults, constant(Type::u64, 0));
    for (unsigned i = kCounters; i < kernel_.variables.size(); ++i) {
      mix_in(sums[i % sums.size()], {Op::variable, kernel_.variables[i], i});
    }
    for (unsigned i = 0; i < kernel_.arrays.size(); ++i) {
      const Array& array = kernel_.arrays[i];
      // Between them, the threads read every element.
      const Expression index = binary(Op::remainder, {Op::thread, Type::u32}, array.length);
      mix_in(sums[i], {Op::element, array.type, i, {index}});
      mix_in(sums[i], {Op::element, array.type, i, {maker_.index(array.length, 0)}});
    }
    std::erase_if(sums, [](const Expression& sum) { return sum.op == Op::constant; });
    kernel_.results = std::move(sums);
  }

  Statement between_threads(int depth) {
    if (maker_.chance(60)) return of_group(depth, true);
    const bool shuffles = maker_.chance(60);
    return {shuffles ? Action::shuffle : Action::exchange,
            kWordVariable,
            {maker_.make(Type::u32, 1), maker_.index(shuffles ? kShuffleWidth : kThreads, 0)}};
  }

  // A wave function is defined in divergent code if all the threads that it reads are there too.
  Statement of_group(int depth, bool may_loop) {
    if (depth == 0 || maker_.chance(25)) {
      if (maker_.chance(40)) return {Action::group_vote, kWordVariable, {maker_.condition(0)}};
      return {Action::group_shuffle,
              kWordVariable,
              {maker_.make(Type::u32, 1), maker_.index(kGroupSize, 0)}};
    }
    const bool loops = may_loop && maker_.chance(40);
    const auto body = [&] {
      Block statements{of_group(depth - 1, may_loop && !loops)};
      const auto place = statements.begin() + static_cast<int>(random_.below(2));
      statements.insert(place, statement({depth - 1}));
      return statements;
    };
    if (loops) {
      return {Action::group_loop, kGroupCounter, {maker_.index(kMostIterations + 1, 0)}, {body()}};
    }
    return {Action::group_branch,
            0,
            {maker_.condition(0)},
            {body(), maker_.chance(50) ? body() : Block()}};
  }

  Block block(Nesting nesting, unsigned least) {
    --nesting.depth_left;
    Block statements;
    for (unsigned i = 0, count = least + random_.below(2); i < count; ++i) {
      statements.push_back(statement(nesting));
    }
    return statements;
  }

  Statement statement(Nesting nesting) {
    if (nesting.loops > 0 && maker_.chance(20)) {
      return {maker_.one_of({Action::break_if, Action::continue_if}), 0, {maker_.condition(0)}};
    }
    if (nesting.depth_left > 0 && maker_.chance(50)) return compound(nesting);
    if (!kernel_.arrays.empty() && maker_.chance(65)) return store();
    const unsigned target = kCounters + random_.below(kernel_.variables.size() - kCounters);
    return {
        Action::assign, target, {maker_.make(kernel_.variables[target], maker_.one_of({1, 1, 2}))}};
  }

  Statement compound(Nesting nesting) {
    if (nesting.loops < kLoopDepths && maker_.chance(40)) {
      const unsigned counter = nesting.loops++;
      return {Action::loop, counter, {maker_.index(kMostIterations + 1, 0)}, {block(nesting, 2)}};
    }
    if (maker_.chance(70)) {
      return {Action::branch, 0, {maker_.condition(1)}, {block(nesting, 1), block(nesting, 0)}};
    }
    Statement choice{Action::choose, 0, {maker_.index(maker_.one_of({4, 8}), 0)}};
    for (unsigned i = 0, cases = maker_.one_of({3, 4}); i < cases; ++i) {
      Block& body = choice.bodies.emplace_back(block(nesting, i % 2));
      if (maker_.chance(70)) body.push_back({Action::break_if, 0, {constant(Type::i32, 1)}});
    }
    return choice;
  }

  Statement store() {
    const unsigned target = random_.below(kernel_.arrays.size());
    const Array& array = kernel_.arrays[target];
    if (maker_.chance(55)) {
      return {Action::store_element,
              target,
              {maker_.index(array.length, 0), maker_.make(array.type, 1)}};
    }
    const Type type = maker_.integer_type();
    return {Action::store_bytes,
            target,
            {maker_.index(array.offsets_for(type), 0), maker_.make(type, 1)}};
  }

  Random& random_;
  Kernel kernel_;
  ExpressionMaker maker_;
};

}  // namespace

Inputs generate_inputs(Random& random) {
  const Kernel none;
  ExpressionMaker maker(random, none);
  const auto fill = [&](Input& input) {
    for (const Type type : kIntegerTypes) {
      for (unsigned which = 0; which < 2; ++which) {
        input.set(type, which, maker.chance(50) ? random.bits() : maker.number(type));
      }
    }
  };
  Inputs inputs;
  for (Input& input : inputs.of_threads) fill(input);
  fill(inputs.argument);
  return inputs;
}

Kernel generate_kernel(Kind kind, const Inputs& inputs, Random& random) {
  Kernel kernel = KernelMaker(random).make(kind);
  make_defined(kernel, inputs);
  return kernel;
}

}  // namespace hipcts::generated
