// The search and its reducer, against compilers with planted faults.

#include "tests/generated/programs/search.h"

#include <set>

#include "common/harness.h"
#include "tests/generated/programs/generate.h"
#include "tests/generated/programs/reproducer.h"
#include "tests/generated/programs/simplify.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

using Fault = NodeVisit;

Search::Run compiler_with(const Fault& fault) {
  return [fault](const std::vector<Kernel>& kernels, const Inputs& inputs) {
    std::vector<Outcome> outcomes;
    for (Kernel kernel : kernels) {
      EXPECT_TRUE(is_well_formed(kernel));
      try {
        for_each_node(kernel, fault);
        outcomes.push_back({evaluate(kernel, inputs)});
      } catch (const Undefined&) {
        outcomes.push_back({Results(kernel.results.size())});
      } catch (const Trouble& trouble) {
        outcomes.push_back({{}, trouble});
      }
    }
    return outcomes;
  };
}

bool is_plain(const Expression& node, Op op, Type type) {
  return node.op == op && node.type == type && node.operands[0].op != Op::opaque;
}

void take_xor_for_or(Expression& node) {
  if (is_plain(node, Op::bit_xor, Type::u32)) node.op = Op::bit_or;
}

std::vector<Miscompile> found_with(const Fault& fault, Kind kind, std::size_t count,
                                   const std::vector<Avoidance>& listed = {}) {
  Random random;
  const Inputs inputs = generate_inputs(random);
  std::vector<Kernel> kernels(count);
  for (Kernel& kernel : kernels) kernel = generate_kernel(kind, inputs, random);
  Search search(compiler_with(fault), listed);
  search.check(kernels, inputs);
  return search.found();
}

std::set<std::string> operators_in(const std::vector<Miscompile>& found) {
  std::set<std::string> operators;
  for (const Miscompile& each : found) operators.insert(operators_of(each.example.kernel));
  return operators;
}

TEST(Search, LeavesAFewLinesThatHoldTheFault) {
  for (const Kind kind : {Kind::expressions, Kind::control_flow, Kind::arrays}) {
    const auto found = found_with(take_xor_for_or, kind, 400);
    ASSERT_EQ(found.size(), 1);
    const std::string source = source_of(found[0].example.kernel, "kernel");
    SCOPED_TRACE(source);
    EXPECT_NE(first_difference(found[0].example, found[0].inputs).find(": got "),
              std::string::npos);
    EXPECT_EQ(std::ranges::count(source, '^'), 1);
    EXPECT_LE(std::ranges::count(source, '\n'), 10);
  }
}

void take_xor_for_or_and_64_bit_xor_for_and(Expression& node) {
  take_xor_for_or(node);
  if (is_plain(node, Op::bit_xor, Type::u64)) node.op = Op::bit_and;
}

TEST(Search, ReportsEachCauseOnce) {
  const auto found = found_with(take_xor_for_or_and_64_bit_xor_for_and, Kind::expressions, 400);
  EXPECT_EQ(found.size(), 2);
  EXPECT_EQ(operators_in(found), std::set<std::string>({"u32 ^", "u64 ^"}));
}

TEST(Search, FindsWhatAListedMiscompileStandsBeside) {
  const Avoidance listed = at_each_node([](Expression& node) {
    if (is_plain(node, Op::bit_xor, Type::u32)) hide(node.operands[0]);
  });
  EXPECT_TRUE(found_with(take_xor_for_or, Kind::expressions, 400, {listed}).empty());
  EXPECT_EQ(operators_in(found_with(take_xor_for_or_and_64_bit_xor_for_and, Kind::expressions, 400,
                                    {listed})),
            std::set<std::string>({"u64 ^"}));
}

TEST(Search, ReducesWhatCrashesTheCompiler) {
  const Fault crash = [](Expression& node) {
    // NOLINTNEXTLINE(bugprone-std-exception-baseclass)
    if (node.op == Op::reverse_bits) throw Trouble{"crashes on", "Stack dump"};
  };
  const auto found = found_with(crash, Kind::expressions, 200);
  ASSERT_EQ(operators_in(found), std::set<std::string>({"u32 __brev"}));
  EXPECT_EQ(first_difference(found[0].example, found[0].inputs), "Stack dump");
}

}  // namespace
}  // namespace hipcts::generated
