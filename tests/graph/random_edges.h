#pragma once

#include "tests/graph/graphs.h"

// Builds the edges of random graphs, clear of the shapes that graph_order_defects() names.
namespace hipcts::graphs {

using Indices = std::vector<int>;

Indices leaves_among(int nodes, const Edges& edges);

// Makes `node`, the graph's newest, follow `parents`. If that gives a shape with a known defect, it
// follows every leaf instead, which keeps it behind all earlier nodes. Returns those it follows.
Indices add_edges_to(int node, Indices parents, Edges& edges);

// Whether it has one parent and one successor, which have no other edge on that side.
bool is_inside_a_chain(int node, const Edges& edges);

int most_random_nodes(int wanted);

}  // namespace hipcts::graphs
