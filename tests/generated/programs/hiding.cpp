#include "tests/generated/programs/hiding.h"

namespace hipcts::generated {
namespace {

void visit_nodes(std::vector<Expression>& nodes, const NodeVisit& visit) {
  for (Expression& node : nodes) {
    visit_nodes(node.operands, visit);
    visit(node);
  }
}

void visit_nodes(Block& block, const NodeVisit& visit) {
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

void for_each_node(Kernel& kernel, const NodeVisit& visit) {
  visit_nodes(kernel.statements, visit);
  visit_nodes(kernel.results, visit);
}

Avoidance at_each_node(NodeVisit visit) {
  return [visit = std::move(visit)](Kernel& kernel) { for_each_node(kernel, visit); };
}

Kernel avoiding(const std::vector<Avoidance>& avoidances, Kernel kernel) {
  for (const Avoidance& avoidance : avoidances) avoidance(kernel);
  return kernel;
}

}  // namespace hipcts::generated
