#include "tests/graph/random_edges.h"

#include "tests/graph/order_defects.h"

namespace hipcts::graphs {
namespace {

using Edge = Edges::value_type;

int count_successors(int node, const Edges& edges) {
  return std::ranges::count(edges, node, &Edge::first);
}

int count_parents(int node, const Edges& edges) {
  return std::ranges::count(edges, node, &Edge::second);
}

bool has_shape_with_known_defect(int newest, const Edges& edges) {
  const GraphOrderDefects defects = graph_order_defects();
  if (defects.second_root && newest > 0 && count_parents(newest, edges) == 0) return true;
  return std::ranges::any_of(edges, [&](const Edge& edge) {
    const int successors = count_successors(edge.first, edges);
    return (defects.fifth_successor && successors > 4) ||
           (defects.edge_from_fork_to_join && successors > 1 &&
            count_parents(edge.second, edges) > 1);
  });
}

}  // namespace

Indices leaves_among(int nodes, const Edges& edges) {
  Indices leaves;
  for (int node = 0; node < nodes; ++node) {
    if (count_successors(node, edges) == 0) leaves.push_back(node);
  }
  return leaves;
}

Indices add_edges_to(int node, Indices parents, Edges& edges) {
  Edges tried = edges;
  for (const int parent : parents) tried.emplace_back(parent, node);
  if (has_shape_with_known_defect(node, tried)) parents = leaves_among(node, edges);
  for (const int parent : parents) edges.emplace_back(parent, node);
  return parents;
}

bool is_inside_a_chain(int node, const Edges& edges) {
  return count_parents(node, edges) == 1 && count_successors(node, edges) == 1 &&
         std::ranges::all_of(edges, [&](const Edge& edge) {
           return (edge.first != node && edge.second != node) ||
                  (count_successors(edge.first, edges) == 1 &&
                   count_parents(edge.second, edges) == 1);
         });
}

int most_random_nodes(int wanted) {
  return graph_order_defects().thirteenth_node ? std::min(wanted, 12) : wanted;
}

}  // namespace hipcts::graphs
