#include "tests/graph/order_defects.h"
#include "tests/graph/plan.h"
#include "tests/graph/random_edges.h"

namespace hipcts::graphs {
namespace {

struct Shape {
  const char* name;
  int nodes;
  Edges edges;
};

Edges fork_into(int branches) {
  Edges edges;
  for (int i = 1; i <= branches; ++i) edges.emplace_back(0, i);
  return edges;
}

// Checks the plan alone, and as a part of a large graph.
void add_order_tests(const std::string& name, const char* function, Level level, const Plan& plan) {
  add_test("GraphOrder", name, {covers(function), from_level(level)},
           [=] { expect_order(plan, Assembly::nodes_with_edges); });
  add_test("GraphOrderInLargeGraphs", name, {covers(function), from_level(Level::standard)},
           [=] { expect_order(plan, Assembly::padded); });
}

CONFORMANCE_TABLE(GraphShapes) {
  const Shape shapes[] = {
      {"AChain", 3, {{0, 1}, {1, 2}}},
      {"ADiamond", 4, {{0, 1}, {0, 2}, {1, 3}, {2, 3}}},
      {"AWideFork", 7, fork_into(6)},
      {"AForkOfThirteen", 14, fork_into(13)},
      {"AWideForkWithACrossEdge", 7, {{0, 1}, {0, 2}, {1, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}}},
      {"TwoRoots", 3, {{0, 2}, {1, 2}}},
      {"FourLoneNodes", 4, {}},
      {"CrossedBranches", 5, {{0, 1}, {0, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}}},
      {"AShortcut", 4, {{0, 3}, {0, 1}, {1, 2}, {2, 3}}},
      {"ABranchThatForksToRejoin", 5, {{0, 1}, {0, 2}, {2, 3}, {1, 4}, {2, 4}}},
  };
  for (const Shape& shape : shapes) {
    add_order_tests(std::string("HoldsIn") + shape.name, "hipGraphLaunch", Level::smoke,
                    {std::vector(shape.nodes, Role::kernel), shape.edges});
  }
}

CONFORMANCE_TEST(GraphOrder, HoldsInADiamondWithEdgesAddedLater,
                 covers("hipGraphAddDependencies")) {
  expect_order({std::vector(4, Role::kernel), {{0, 1}, {0, 2}, {1, 3}, {2, 3}}},
               Assembly::edges_afterwards);
}

CONFORMANCE_TEST(GraphOrder, HoldsInACapturedFork, covers("hipStreamEndCapture")) {
  expect_order({std::vector(3, Role::kernel), fork_into(2)}, Assembly::captured);
}

// Order passes through every kind of node. hip_runtime_api.h: "Disabled nodes are functionally
// equivalent to empty nodes".
CONFORMANCE_TABLE(GraphRoles) {
  constexpr Role kKernel = Role::kernel;
  for (int i = static_cast<int>(Role::host); i <= static_cast<int>(Role::disabled_memset); ++i) {
    const auto role = static_cast<Role>(i);
    const char* function = role >= Role::disabled_kernel ? "hipGraphNodeSetEnabled"
                           : role == Role::empty         ? "hipGraphAddEmptyNode"
                                                         : "hipGraphLaunch";
    const auto add = [&](const char* position, const Plan& plan) {
      add_order_tests(fmt::format("PassesThrough{}Node{}", name_of(role), position), function,
                      Level::standard, plan);
    };
    add("AtAJoin",
        {{kKernel, kKernel, kKernel, role, kKernel}, {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}}});
    add("AtAFork", {{kKernel, role, kKernel, kKernel}, {{0, 1}, {1, 2}, {1, 3}}});
    add("OnASideBranch", {{kKernel, kKernel, role, kKernel}, {{0, 1}, {0, 2}, {2, 3}}});
  }
}

bool has_known_defect(Role role) {
  const GraphOrderDefects defects = graph_order_defects();
  return (role == Role::branched_child && defects.branched_child) ||
         (role == Role::disabled_memset && defects.disabled_memset);
}

bool is_sound_only_inside_a_chain(Role role) {
  const GraphOrderDefects defects = graph_order_defects();
  if (role == Role::child || role == Role::branched_child) return defects.child_between_branches;
  if (role == Role::disabled_copy) return defects.disabled_copy_between_branches;
  return role >= Role::disabled_kernel && defects.disabled_kernel_or_memset_between_branches;
}

Plan random_plan(Random& random, std::vector<Role> roles, Assembly assembly) {
  const GraphOrderDefects defects = graph_order_defects();
  const bool may_fork = assembly != Assembly::edges_afterwards || !defects.fork_added_later;
  std::erase_if(roles, has_known_defect);
  Plan plan;
  Indices possible_parents;
  const auto add_node = [&plan](Role role, const Indices& parents) {
    add_edges_to(plan.roles.size(), parents, plan.edges);
    plan.roles.push_back(role);
    return static_cast<int>(plan.roles.size()) - 1;
  };
  // The last step may add three.
  for (const int count = 4 + random.below(most_random_nodes(13) - 5);
       std::ssize(plan.roles) < count;) {
    Indices parents;
    for (const int parent : possible_parents) {
      if (random.below(2 * possible_parents.size()) < 3) parents.push_back(parent);
    }
    if (!may_fork) parents = leaves_among(plan.roles.size(), plan.edges);
    const Role role = random.below(2) == 0 ? Role::kernel : random.pick(roles);
    possible_parents.push_back(
        is_sound_only_inside_a_chain(role)
            ? add_node(Role::kernel, {add_node(role, {add_node(Role::kernel, parents)})})
            : add_node(role, parents));
  }
  if (assembly == Assembly::captured && defects.second_leaf_of_a_capture) {
    add_node(Role::kernel, leaves_among(plan.roles.size(), plan.edges));
  }
  return plan;
}

CONFORMANCE_TABLE(GraphRandomOrder) {
  using enum Role;
  const auto add = [](const char* name, const char* function, Assembly assembly,
                      const std::vector<Role>& roles) {
    add_test("GraphRandomOrder", name, {covers(function), from_level(Level::standard)}, [=] {
      Random random;
      for (int i = by_level(1, 4, 200); i > 0; --i) {
        if (!expect_order(random_plan(random, roles, assembly), assembly, &random)) break;
      }
    });
  };
  add("HoldsAmongKernels", "hipGraphLaunch", Assembly::nodes_with_edges, {kernel});
  add("HoldsAmongMixedNodes", "hipGraphLaunch", Assembly::nodes_with_edges,
      {copy, memset, empty, event_record});
  add("HoldsAmongHostNodes", "hipGraphAddHostNode", Assembly::nodes_with_edges, {host});
  add("HoldsAmongChildren", "hipGraphAddChildGraphNode", Assembly::nodes_with_edges,
      {child, branched_child});
  add("HoldsAmongDisabledNodes", "hipGraphNodeSetEnabled", Assembly::nodes_with_edges,
      {disabled_kernel, disabled_copy, disabled_memset});
  add("HoldsForEdgesAddedLater", "hipGraphAddDependencies", Assembly::edges_afterwards, {kernel});
  add("HoldsAfterRemovals", "hipGraphRemoveDependencies", Assembly::edited, {kernel});
  add("HoldsInAClone", "hipGraphClone", Assembly::cloned, {kernel});
  add("HoldsInACapture", "hipStreamUpdateCaptureDependencies", Assembly::captured, {kernel});
}

}  // namespace
}  // namespace hipcts::graphs
