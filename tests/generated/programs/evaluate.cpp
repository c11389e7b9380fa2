#include "tests/generated/programs/evaluate.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <stdexcept>

#include "tests/generated/programs/operators.h"

namespace hipcts::generated {
namespace {

enum class Flow { goes_on, breaks, continues };

class Thread {
 public:
  Thread(const Kernel& kernel, const Inputs& inputs, unsigned index)
      : kernel_(kernel), inputs_(inputs), index_(index), variables_(kernel.variables.size()) {
    for (const Array& array : kernel.arrays) {
      const unsigned size = facts(array.type).bytes();
      auto& bytes = arrays_.emplace_back(array.length * size);
      for (unsigned i = 0; i < array.length; ++i) {
        const Value start = 37 * i + index;
        std::memcpy(&bytes[i * size], &start, size);
      }
    }
  }

  void assign(unsigned variable, Value value) { variables_[variable] = value; }

  Value below(Value bound, const Expression& node) {
    const Value value = value_of(node);
    if (value >= bound) throw Undefined(node);
    return value;
  }

  Value value_of(const Expression& node) {
    const auto operand = [&](int which) { return value_of(node.operands[which]); };
    switch (node.op) {
      case Op::constant:
        return node.number;
      case Op::thread:
        return index_;
      case Op::input:
        return inputs_.of_threads[index_].get(node.type, node.number);
      case Op::argument:
        return inputs_.argument.get(node.type, node.number);
      case Op::variable:
        return variables_[node.number];
      case Op::parameter:
        return parameters_[node.number];
      case Op::element:
      case Op::bytes:
        return loaded(node);
      case Op::call:
        return called(node);
      case Op::both:
        return operand(0) != 0 && operand(1) != 0;
      case Op::either:
        return operand(0) != 0 || operand(1) != 0;
      case Op::select:
        return operand(operand(0) != 0 ? 1 : 2);
      default:
        break;
    }
    const Value first = operand(0);
    return node.operands.size() == 1 ? apply_unary(node, first)
                                     : apply_binary(node, first, operand(1));
  }

  Flow run(const Statement& statement) {
    const Expression& first = statement.operands[0];
    switch (statement.action) {
      case Action::assign:
        assign(statement.target, value_of(first));
        return Flow::goes_on;
      case Action::store_element:
      case Action::store_bytes:
        store(statement);
        return Flow::goes_on;
      case Action::branch:
        return run(statement.bodies[value_of(first) != 0 ? 0 : 1]);
      case Action::loop:
        run_loop(statement);
        return Flow::goes_on;
      case Action::choose:
        return run_cases(statement);
      case Action::break_if:
        return value_of(first) != 0 ? Flow::breaks : Flow::goes_on;
      case Action::continue_if:
        return value_of(first) != 0 ? Flow::continues : Flow::goes_on;
      default:
        throw std::logic_error("one thread cannot run this alone");
    }
  }

 private:
  using Parameters = std::array<Value, kParameterTypes.size()>;

  Flow run(const Block& block) {
    for (const Statement& statement : block) {
      if (const Flow flow = run(statement); flow != Flow::goes_on) return flow;
    }
    return Flow::goes_on;
  }

  void run_loop(const Statement& loop) {
    Value& counter = variables_[loop.target];
    for (counter = 0; counter < below(kMostIterations + 1, loop.operands[0]); ++counter) {
      if (run(loop.bodies[0]) == Flow::breaks) break;
    }
  }

  Flow run_cases(const Statement& choice) {
    const std::size_t cases = choice.bodies.size();
    for (std::size_t i = std::min<Value>(value_of(choice.operands[0]), cases - 1); i < cases; ++i) {
      const Flow flow = run(choice.bodies[i]);
      if (flow == Flow::breaks) break;
      if (flow == Flow::continues) return flow;
    }
    return Flow::goes_on;
  }

  std::uint8_t* address(unsigned array, bool by_element, const Expression& place, Type type) {
    auto& bytes = arrays_[array];
    const unsigned size = facts(type).bytes();
    return &bytes[by_element ? size * below(kernel_.arrays[array].length, place)
                             : below(bytes.size() - size + 1, place)];
  }

  Value loaded(const Expression& node) {
    Value bits = 0;
    std::memcpy(&bits, address(node.number, node.op == Op::element, node.operands[0], node.type),
                facts(node.type).bytes());
    return wrapped(node.type, bits);
  }

  void store(const Statement& statement) {
    const Type type = statement.operands[1].type;
    const Value value = value_of(statement.operands[1]);
    const bool by_element = statement.action == Action::store_element;
    std::memcpy(address(statement.target, by_element, statement.operands[0], type), &value,
                facts(type).bytes());
  }

  Value called(const Expression& call) {
    Parameters passed{};
    for (std::size_t i = 0; i < passed.size(); ++i) passed[i] = value_of(call.operands[i]);
    std::swap(parameters_, passed);
    const Value result = value_of(call.operands.back());
    parameters_ = passed;
    return result;
  }

  const Kernel& kernel_;
  const Inputs& inputs_;
  unsigned index_;
  std::vector<Value> variables_;
  std::vector<std::vector<std::uint8_t>> arrays_;
  Parameters parameters_{};
};

using Threads = std::span<Thread>;

void pass_between(Threads threads, const Statement& statement) {
  std::array<Value, kThreads> offered{};
  for (std::size_t i = 0; i < threads.size(); ++i) {
    offered[i] = threads[i].value_of(statement.operands[0]);
  }
  for (Thread& thread : threads) {
    thread.assign(statement.target, offered[thread.below(threads.size(), statement.operands[1])]);
  }
}

void vote(Threads group, const Statement& statement) {
  Value votes = 0;
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (group[i].value_of(statement.operands[0]) != 0) votes |= Value{1} << i;
  }
  for (Thread& thread : group) thread.assign(statement.target, votes);
}

// Every thread computes the value, so it must be defined in all.
Value of_first(Threads group, const Expression& node) {
  for (Thread& thread : group.subspan(1)) thread.value_of(node);
  return group[0].value_of(node);
}

void run_together(Threads threads, const Block& block);

void loop_together(Threads group, const Statement& loop) {
  for (Value count = 0;; ++count) {
    for (Thread& thread : group) thread.assign(loop.target, count);
    const Value limit = of_first(group, loop.operands[0]);
    if (limit > kMostIterations) throw Undefined(loop.operands[0]);
    if (count >= limit) return;
    run_together(group, loop.bodies[0]);
  }
}

void run_as_one(Threads group, const Statement& statement) {
  switch (statement.action) {
    case Action::group_branch:
      return run_together(group,
                          statement.bodies[of_first(group, statement.operands[0]) != 0 ? 0 : 1]);
    case Action::group_loop:
      return loop_together(group, statement);
    case Action::group_vote:
      return vote(group, statement);
    default:
      return pass_between(group, statement);
  }
}

unsigned threads_that_share(Action action) {
  if (action == Action::exchange) return kThreads;
  return action == Action::shuffle ? kShuffleWidth : kGroupSize;
}

void run_together(Threads threads, const Block& block) {
  for (const Statement& statement : block) {
    if (statement.action < Action::group_branch) {
      for (Thread& thread : threads) thread.run(statement);
      continue;
    }
    const unsigned size = threads_that_share(statement.action);
    for (std::size_t first = 0; first < threads.size(); first += size) {
      run_as_one(threads.subspan(first, size), statement);
    }
  }
}

}  // namespace

Results evaluate(const Kernel& kernel, const Inputs& inputs) {
  std::vector<Thread> threads;
  threads.reserve(kThreads);
  for (unsigned i = 0; i < kThreads; ++i) threads.emplace_back(kernel, inputs, i);
  run_together(threads, kernel.statements);
  Results results(kernel.results.size());
  for (std::size_t which = 0; which < results.size(); ++which) {
    for (unsigned i = 0; i < kThreads; ++i) {
      results[which][i] = threads[i].value_of(kernel.results[which]);
    }
  }
  return results;
}

}  // namespace hipcts::generated
