#include "tests/generated/programs/search.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "tests/generated/programs/simplify.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

constexpr std::chrono::minutes kTimeToReduce{2};
constexpr unsigned kMostReductions = 8;
constexpr int kMostSuspects = 4;

// What hiding takes away from later programs should be little, so rare operators are blamed first.
int commonness_of(Op op) {
  constexpr std::array kRarestFirst{
      Op::on_vectors, Op::divide,  Op::remainder, Op::popcount, Op::leading_zeros, Op::reverse_bits,
      Op::multiply,   Op::minimum, Op::maximum,   Op::select,   Op::shift_right,   Op::shift_left};
  if (op == Op::cast) return kRarestFirst.size() + 1;
  return static_cast<int>(std::ranges::find(kRarestFirst, op) - kRarestFirst.begin());
}

// Operators that a compiler is likely to treat as one.
using OperatorKind = std::tuple<int, Op, unsigned>;

OperatorKind kind_of(const Expression& node) {
  const Op op = node.op == Op::remainder ? Op::divide
                : node.op == Op::maximum ? Op::minimum
                                         : node.op;
  return {commonness_of(op), op, op == Op::on_vectors ? 0 : facts(node.type).bits};
}

Avoidance hiding_operands_of(const OperatorKind& kind) {
  return at_each_node([kind](Expression& node) {
    if (node.op != Op::opaque && kind_of(node) == kind) std::ranges::for_each(node.operands, hide);
  });
}

}  // namespace

bool Search::has_given_up() const { return reductions_ == kMostReductions; }

void Search::check(std::vector<Kernel> kernels, const Inputs& inputs) {
  std::vector<WrongKernel> wrong = wrong_among(kernels, inputs);
  const auto size = [](const WrongKernel& each) { return size_of(each.kernel); };
  for (; !wrong.empty() && !has_given_up(); ++reductions_) {
    const auto smallest = std::ranges::min_element(wrong, {}, size);
    const WrongKernel reduced = reduce(
        *smallest, inputs, [&](const auto& batch) { return run(batch, inputs); }, kTimeToReduce);
    if (std::ranges::none_of(found_, [&](const Miscompile& known) {
          return operators_of(known.example.kernel) == operators_of(reduced.kernel);
        })) {
      found_.push_back({{avoiding(avoidances_, reduced.kernel), reduced.outcome}, inputs});
    }
    wrong.erase(smallest);
    const std::optional<Avoidance> avoidance = way_round(reduced.kernel, inputs);
    if (!avoidance) continue;
    avoidances_.push_back(*avoidance);
    kernels.resize(wrong.size());
    std::ranges::transform(wrong, kernels.begin(), &WrongKernel::kernel);
    wrong = wrong_among(kernels, inputs);
  }
}

std::vector<Outcome> Search::run(std::vector<Kernel> kernels, const Inputs& inputs) const {
  if (kernels.empty()) return {};
  for (Kernel& kernel : kernels) kernel = avoiding(avoidances_, std::move(kernel));
  return run_(kernels, inputs);
}

std::vector<WrongKernel> Search::wrong_among(const std::vector<Kernel>& kernels,
                                             const Inputs& inputs) const {
  const std::vector<Outcome> outcomes = run(kernels, inputs);
  std::vector<WrongKernel> wrong;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    if (!is_right(outcomes[i], kernels[i], inputs)) wrong.push_back({kernels[i], outcomes[i]});
  }
  return wrong;
}

std::optional<Avoidance> Search::way_round(const Kernel& reduced, const Inputs& inputs) const {
  std::set<OperatorKind> kinds;
  Kernel visited = reduced;
  for_each_node(visited, [&](const Expression& node) {
    if (!node.operands.empty()) kinds.insert(kind_of(node));
  });
  for (const OperatorKind& kind : kinds | std::views::take(kMostSuspects)) {
    Avoidance avoidance = hiding_operands_of(kind);
    if (is_right(run({avoiding({avoidance}, reduced)}, inputs)[0], reduced, inputs))
      return avoidance;
  }
  return std::nullopt;
}

}  // namespace hipcts::generated
