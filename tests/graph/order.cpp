#include "tests/graph/order_check.h"
#include "tests/graph/order_defects.h"
#include "tests/graph/random_edges.h"

namespace hipcts::graphs {
namespace {

const Citation kEdgesOrderNodes = hip_manual("HIP graphs, Using HIP graphs") +
                                  cuda_guide("Graph Structure") + cuda_guide("Using Graph APIs");

struct Shape {
  RowName name;
  int nodes;
  Edges edges;
};

Edges fork_into(int branches) {
  Edges edges;
  for (int i = 1; i <= branches; ++i) edges.emplace_back(0, i);
  return edges;
}

// Checks the graph alone, and as a part of a large graph.
void add_order_tests(const RowName& name, const char* function, Level level, const GraphSpec& spec,
                     const std::string& promise, const Citation& written_in) {
  add_test(
      "GraphOrder", name,
      {covers(function), promises(promise + ".", written_in), from_row(name), from_level(level)},
      [=] { expect_order(spec, BuildMethod::nodes_with_edges); });
  add_test("GraphOrderInLargeGraphs", name,
           {covers(function), promises(promise + ", beside 16 empty nodes.", written_in),
            from_row(name), from_level(Level::standard)},
           [=] { expect_order(spec, BuildMethod::padded); });
}

CONFORMANCE_TABLE(GraphShapes) {
  const Shape shapes[] = {
      {.name = "AChain", .nodes = 3, .edges = {{0, 1}, {1, 2}}},
      {.name = "ADiamond", .nodes = 4, .edges = {{0, 1}, {0, 2}, {1, 3}, {2, 3}}},
      {.name = "AWideFork", .nodes = 7, .edges = fork_into(6)},
      {.name = "AForkOfThirteen", .nodes = 14, .edges = fork_into(13)},
      {.name = "AWideForkWithACrossEdge",
       .nodes = 7,
       .edges = {{0, 1}, {0, 2}, {1, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}}},
      {.name = "TwoRoots", .nodes = 3, .edges = {{0, 2}, {1, 2}}},
      {.name = "FourLoneNodes", .nodes = 4, .edges = {}},
      {.name = "CrossedBranches",
       .nodes = 5,
       .edges = {{0, 1}, {0, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}}},
      {.name = "AShortcut", .nodes = 4, .edges = {{0, 3}, {0, 1}, {1, 2}, {2, 3}}},
      {.name = "ABranchThatForksToRejoin",
       .nodes = 5,
       .edges = {{0, 1}, {0, 2}, {2, 3}, {1, 4}, {2, 4}}},
  };
  for (const Shape& shape : shapes) {
    add_order_tests(
        {"HoldsIn" + shape.name, shape.name.where}, "hipGraphLaunch", Level::smoke,
        {std::vector(shape.nodes, NodeKind::kernel), shape.edges},
        fmt::format(
            "Each of {} kernel nodes runs once, in the order of the edges and of the stream",
            shape.nodes),
        kEdgesOrderNodes);
  }
}

CONFORMANCE_TEST(
    GraphOrder, HoldsInADiamondWithEdgesAddedLater, covers("hipGraphAddDependencies"),
    promises("Edges from hipGraphAddDependencies order the nodes, whichever node was added first.",
             kEdgesOrderNodes)) {
  expect_order({std::vector(4, NodeKind::kernel), {{0, 1}, {0, 2}, {1, 3}, {2, 3}}},
               BuildMethod::edges_afterwards);
}

CONFORMANCE_TEST(
    GraphOrder, HoldsInACapturedFork, covers("hipStreamEndCapture"),
    promises(
        "Both branches of a captured fork run after its root, and before the stream's later work.",
        kEdgesOrderNodes)) {
  expect_order({std::vector(3, NodeKind::kernel), fork_into(2)}, BuildMethod::captured);
}

CONFORMANCE_TABLE(GraphNodeKinds) {
  constexpr NodeKind kKernel = NodeKind::kernel;
  for (int i = static_cast<int>(NodeKind::host); i <= static_cast<int>(NodeKind::disabled_memset);
       ++i) {
    const auto kind = static_cast<NodeKind>(i);
    const char* function = kind >= NodeKind::disabled_kernel ? "hipGraphNodeSetEnabled"
                           : kind == NodeKind::empty         ? "hipGraphAddEmptyNode"
                                                             : "hipGraphLaunch";
    const Citation written_in =
        kind >= NodeKind::disabled_kernel ? kEdgesOrderNodes + hip_api(function) : kEdgesOrderNodes;
    const auto add = [&](const RowName& position, const GraphSpec& spec) {
      add_order_tests(
          {fmt::format("PassesThrough{}Node{}", name_of(kind), position.c_str()), position.where},
          function, Level::standard, spec,
          fmt::format("What follows the {} node waits for all that precedes it", name_of(kind)),
          written_in);
    };
    add("AtAJoin",
        {{kKernel, kKernel, kKernel, kind, kKernel}, {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}}});
    add("AtAFork", {{kKernel, kind, kKernel, kKernel}, {{0, 1}, {1, 2}, {1, 3}}});
    add("OnASideBranch", {{kKernel, kKernel, kind, kKernel}, {{0, 1}, {0, 2}, {2, 3}}});
  }
}

bool has_known_defect(NodeKind kind) {
  const GraphOrderDefects defects = graph_order_defects();
  return (kind == NodeKind::branched_child && defects.branched_child) ||
         (kind == NodeKind::disabled_memset && defects.disabled_memset);
}

bool is_sound_only_inside_a_chain(NodeKind kind) {
  const GraphOrderDefects defects = graph_order_defects();
  if (kind == NodeKind::child || kind == NodeKind::branched_child)
    return defects.child_between_branches;
  if (kind == NodeKind::disabled_copy) return defects.disabled_copy_between_branches;
  return kind >= NodeKind::disabled_kernel && defects.disabled_kernel_or_memset_between_branches;
}

GraphSpec random_spec(Random& random, std::vector<NodeKind> kinds, BuildMethod method) {
  const GraphOrderDefects defects = graph_order_defects();
  const bool may_fork = method != BuildMethod::edges_afterwards || !defects.fork_added_later;
  std::erase_if(kinds, has_known_defect);
  GraphSpec spec;
  Indices possible_parents;
  const auto add_node = [&spec](NodeKind kind, const Indices& parents) {
    add_edges_to(spec.kinds.size(), parents, spec.edges);
    spec.kinds.push_back(kind);
    return static_cast<int>(spec.kinds.size()) - 1;
  };
  // The last step may add three.
  for (const int count = 4 + random.below(most_random_nodes(13) - 5);
       std::ssize(spec.kinds) < count;) {
    Indices parents;
    for (const int parent : possible_parents) {
      if (random.below(2 * possible_parents.size()) < 3) parents.push_back(parent);
    }
    if (!may_fork) parents = leaves_among(spec.kinds.size(), spec.edges);
    const NodeKind kind = random.below(2) == 0 ? NodeKind::kernel : random.pick(kinds);
    possible_parents.push_back(
        is_sound_only_inside_a_chain(kind)
            ? add_node(NodeKind::kernel, {add_node(kind, {add_node(NodeKind::kernel, parents)})})
            : add_node(kind, parents));
  }
  if (method == BuildMethod::captured && defects.second_leaf_of_a_capture) {
    add_node(NodeKind::kernel, leaves_among(spec.kinds.size(), spec.edges));
  }
  return spec;
}

CONFORMANCE_TABLE(GraphRandomOrder) {
  using enum NodeKind;
  const auto add = [](const RowName& name, const char* function, const char* graphs,
                      BuildMethod method, const std::vector<NodeKind>& kinds) {
    add_test(
        "GraphRandomOrder", name,
        {covers(function),
         promises(fmt::format("No node runs before its dependencies in random graphs {}.", graphs),
                  kEdgesOrderNodes),
         from_row(name), from_level(Level::standard)},
        [=] {
          Random random;
          for (int i = by_level(1, 4, 200); i > 0; --i) {
            if (!expect_order(random_spec(random, kinds, method), method, &random)) break;
          }
        });
  };
  add("HoldsAmongKernels", "hipGraphLaunch", "of kernels", BuildMethod::nodes_with_edges, {kernel});
  add("HoldsAmongMixedNodes", "hipGraphLaunch", "with memcpy, memset, empty and event nodes",
      BuildMethod::nodes_with_edges, {copy, memset, empty, event_record});
  add("HoldsAmongHostNodes", "hipGraphAddHostNode", "with host nodes",
      BuildMethod::nodes_with_edges, {host});
  add("HoldsAmongChildren", "hipGraphAddChildGraphNode", "with child graphs",
      BuildMethod::nodes_with_edges, {child, branched_child});
  add("HoldsAmongDisabledNodes", "hipGraphNodeSetEnabled", "with disabled nodes",
      BuildMethod::nodes_with_edges, {disabled_kernel, disabled_copy, disabled_memset});
  add("HoldsForEdgesAddedLater", "hipGraphAddDependencies", "whose edges are added last",
      BuildMethod::edges_afterwards, {kernel});
  add("HoldsAfterRemovals", "hipGraphRemoveDependencies", "that have lost edges and a node",
      BuildMethod::edited, {kernel});
  add("HoldsInAClone", "hipGraphClone", "that are clones", BuildMethod::cloned, {kernel});
  add("HoldsInACapture", "hipStreamUpdateCaptureDependencies", "that are captured",
      BuildMethod::captured, {kernel});
}

}  // namespace
}  // namespace hipcts::graphs
