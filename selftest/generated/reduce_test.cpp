#include "tests/generated/programs/reduce.h"

#include "common/harness.h"
#include "tests/generated/programs/generate.h"
#include "tests/generated/programs/reproducer.h"
#include "tests/generated/programs/simplify.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

void plant_fault(std::vector<Expression>& nodes) {
  for (Expression& node : nodes) {
    if (node.op == Op::bit_xor) node.op = Op::bit_or;
    plant_fault(node.operands);
  }
}

void plant_fault(Block& block) {
  for (Statement& statement : block) {
    plant_fault(statement.operands);
    for (Block& body : statement.bodies) plant_fault(body);
  }
}

// A compiler that takes ^ for |.
Results miscompiled(Kernel kernel, const Inputs& inputs) {
  plant_fault(kernel.statements);
  plant_fault(kernel.results);
  try {
    return evaluate(kernel, inputs);
  } catch (const Undefined&) {
    return Results(kernel.results.size());
  }
}

TEST(Reduce, LeavesAFewLinesThatHoldTheFault) {
  Random random;
  const Inputs inputs = generate_inputs(random);
  std::vector<WrongKernel> wrong;
  for (const Kind kind : {Kind::expressions, Kind::control_flow, Kind::arrays}) {
    for (const std::size_t wanted = wrong.size() + 3; wrong.size() < wanted;) {
      const Kernel kernel = generate_kernel(kind, inputs, random);
      const Results got = miscompiled(kernel, inputs);
      if (got != evaluate(kernel, inputs)) wrong.push_back({kernel, got});
    }
  }
  reduce(wrong, inputs, [&](const std::vector<Kernel>& batch) {
    std::vector<Results> got;
    for (const Kernel& kernel : batch) {
      EXPECT_TRUE(is_well_formed(kernel));
      got.push_back(miscompiled(kernel, inputs));
    }
    return got;
  });
  for (const WrongKernel& each : wrong) {
    const std::string source = source_of(each.kernel, "kernel");
    SCOPED_TRACE(source);
    EXPECT_TRUE(each.got == miscompiled(each.kernel, inputs));
    EXPECT_NE(first_difference(each, inputs).find(": got "), std::string::npos);
    EXPECT_EQ(std::ranges::count(source, '^'), 1);
    EXPECT_LE(std::ranges::count(source, '\n'), 10);
  }
}

}  // namespace
}  // namespace hipcts::generated
