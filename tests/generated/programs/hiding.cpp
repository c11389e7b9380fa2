#include "tests/generated/programs/hiding.h"

namespace hipcts::generated {
namespace {

using Visit = std::function<void(Expression&)>;

void visit_nodes(std::vector<Expression>& nodes, const Visit& visit) {
  for (Expression& node : nodes) {
    visit_nodes(node.operands, visit);
    visit(node);
  }
}

void visit_nodes(Block& block, const Visit& visit) {
  for (Statement& statement : block) {
    visit_nodes(statement.operands, visit);
    for (Block& body : statement.bodies) visit_nodes(body, visit);
  }
}

}  // namespace

void hide(Expression& node) {
  if (node.op == Op::opaque) return;
  Expression hidden{Op::opaque, node.type};
  hidden.operands.push_back(std::move(node));
  node = std::move(hidden);
}

void for_each_node(Kernel& kernel, const Visit& visit) {
  visit_nodes(kernel.statements, visit);
  visit_nodes(kernel.results, visit);
}

Kernel avoiding(const std::vector<Avoidance>& avoidances, Kernel kernel) {
  for (const Avoidance& avoidance : avoidances) for_each_node(kernel, avoidance);
  return kernel;
}

}  // namespace hipcts::generated
