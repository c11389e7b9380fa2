#include "common/check/bad_calls.h"
#include "common/hip/files.h"
#include "tests/graph/operation.h"

namespace hipcts::graphs {
namespace {

// Two roots, each with an edge to both of two middle nodes, which lead to the last.
struct FiveNodeGraph {
  FiveNodeGraph() {
    nodes = {graph.add_empty(), graph.add_empty()};
    nodes.push_back(graph.add_empty({nodes[0], nodes[1]}));
    nodes.push_back(graph.add_empty({nodes[0], nodes[1]}));
    nodes.push_back(graph.add_empty({nodes[2], nodes[3]}));
  }

  bool expect_shape() const { return expect_topology(graph, nodes, edges); }

  void destroy(int index) {
    REQUIRE_HIP(hipGraphDestroyNode(std::exchange(nodes[index], nullptr)));
    std::erase_if(edges, [&](auto edge) { return edge.first == index || edge.second == index; });
  }

  const Graph graph;
  Nodes nodes;
  Edges edges{{0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 4}, {3, 4}};
};

CONFORMANCE_TEST(
    GraphTopology, ANewGraphIsEmpty, covers("hipGraphCreate", "hipGraphDestroy"), fresh_process(),
    from_level(Level::standard),
    promises(
        "hipGraphCreate works as a process's first call, and gives a graph without nodes or edges.",
        cuda_api("cudaGraphCreate"))) {
  expect_topology(Graph(), {}, {});
}

CONFORMANCE_TEST(
    GraphTopology, QueriesGiveWhatWasAdded,
    covers("hipGraphAddEmptyNode", "hipGraphGetNodes", "hipGraphGetRootNodes", "hipGraphGetEdges",
           "hipGraphNodeGetDependencies", "hipGraphNodeGetDependentNodes", "hipGraphNodeGetType"),
    promises("The queries of nodes, roots, edges and dependencies give just what was added.",
             hip_api("hipGraphGetNodes") + hip_api("hipGraphGetEdges"))) {
  const FiveNodeGraph fixture;
  fixture.expect_shape();
  expect_type(fixture.nodes[0], hipGraphNodeTypeEmpty);
}

struct ListQuery {
  RowName function;
  std::vector<int> entries;  // indices of the nodes that it lists, in any order
  hipError_t (*call)(const FiveNodeGraph&, Node*, std::size_t*);
};

void expect_fills_just_the_room(const ListQuery& query) {
  const FiveNodeGraph fixture;
  const std::size_t length = query.entries.size();
  for (const std::size_t room : {length - 1, length, length + 2}) {
    Nodes list(room + 1, poisoned<Node>());
    std::size_t count = room;
    require_success(query.call(fixture, list.data(), &count), query.function);
    expect_number("the count", count, std::min(room, length));
    Nodes unlisted;
    for (const int index : query.entries) unlisted.push_back(fixture.nodes[index]);
    for (std::size_t i = 0; i < room; ++i) {
      if (i >= length) {
        expect_address("a spare entry", list[i], nullptr);
      } else if (const auto found = std::ranges::find(unlisted, list[i]); found != unlisted.end()) {
        unlisted.erase(found);
      } else {
        fail(fmt::format("entry {} is not a node that is yet to be listed", i));
      }
    }
    expect_address("the entry after the room", list[room], poisoned<Node>());
  }
}

CONFORMANCE_TABLE(GraphListQueries) {
  using Size = std::size_t;
  const ListQuery queries[] = {
      {.function = "hipGraphGetNodes",
       .entries = {0, 1, 2, 3, 4},
       .call = [](const FiveNodeGraph& fixture, Node* list,
                  Size* count) { return hipGraphGetNodes(fixture.graph, list, count); }},
      {.function = "hipGraphGetRootNodes",
       .entries = {0, 1},
       .call = [](const FiveNodeGraph& fixture, Node* list,
                  Size* count) { return hipGraphGetRootNodes(fixture.graph, list, count); }},
      {.function = "hipGraphGetEdges",
       .entries = {2, 2, 3, 3, 4, 4},
       .call =
           [](const FiveNodeGraph& fixture, Node* list, Size* count) {
             return hipGraphGetEdges(fixture.graph, Nodes(*count).data(), list, count);
           }},
      {.function = "hipGraphNodeGetDependencies",
       .entries = {2, 3},
       .call =
           [](const FiveNodeGraph& fixture, Node* list, Size* count) {
             return hipGraphNodeGetDependencies(fixture.nodes[4], list, count);
           }},
      {.function = "hipGraphNodeGetDependentNodes",
       .entries = {2, 3},
       .call =
           [](const FiveNodeGraph& fixture, Node* list, Size* count) {
             return hipGraphNodeGetDependentNodes(fixture.nodes[0], list, count);
           }},
  };
  for (const ListQuery& query : queries) {
    add_test("GraphTopology", test_name_for(query.function) + "FillsJustTheRoomGiven",
             {covers(query.function),
              promises(fmt::format("{} writes just the entries asked for, with null in spare ones, "
                                   "and counts the nodes written.",
                                   query.function.c_str()),
                       hip_api(query.function)),
              from_row(query.function)},
             [=] { expect_fills_just_the_room(query); });
  }
}

CONFORMANCE_TEST(
    GraphTopology, FollowsRandomEditsOfEdges,
    covers("hipGraphAddDependencies", "hipGraphRemoveDependencies"),
    promises("After edges are added or removed, every query gives just the edges that remain.",
             hip_api("hipGraphAddDependencies") + hip_api("hipGraphRemoveDependencies"))) {
  FiveNodeGraph fixture;
  Random random;
  for (int round = by_level(10, 100, 5000); fixture.expect_shape() && round > 0; --round) {
    const bool adding = random.below(2) == 0;
    Nodes from;
    Nodes to;
    for (int child = 1; child < 5; ++child) {
      const std::pair<int, int> edge(random.below(child), child);
      const bool present = std::count(fixture.edges.begin(), fixture.edges.end(), edge) != 0;
      if (present == adding) continue;
      from.push_back(fixture.nodes[edge.first]);
      to.push_back(fixture.nodes[edge.second]);
      if (std::erase(fixture.edges, edge) == 0) fixture.edges.push_back(edge);
    }
    if (from.empty()) continue;
    const auto edit = adding ? hipGraphAddDependencies : hipGraphRemoveDependencies;
    REQUIRE_HIP(edit(fixture.graph, from.data(), to.data(), from.size()));
  }
}

CONFORMANCE_TEST(GraphTopology, ADestroyedNodeTakesItsEdgesAlong, covers("hipGraphDestroyNode"),
                 from_level(Level::standard),
                 promises("hipGraphDestroyNode removes every edge to and from the node.",
                          cuda_api("cudaGraphDestroyNode"))) {
  std::array order{0, 1, 2, 3, 4};
  do {
    FiveNodeGraph fixture;
    for (const int index : order) {
      fixture.destroy(index);
      // Edges to a node that is gone may damage the heap.
      if (!fixture.expect_shape()) return retire_process();
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

CONFORMANCE_TEST(GraphTopology, SuccessorsOfADestroyedNodeStillRun, covers("hipGraphDestroyNode"),
                 promises("A destroyed node does not run, and a node that depended on it does.",
                          cuda_api("cudaGraphDestroyNode"))) {
  const Operation destroyed({hipGraphNodeTypeKernel});
  const Operation successor({hipGraphNodeTypeKernel}, ArgumentSet::replacement);
  const Graph graph;
  const Node node = graph.add(destroyed.kernel_params);
  graph.add(successor.kernel_params, {node});
  REQUIRE_HIP(hipGraphDestroyNode(node));
  GraphExec(graph).run();
  destroyed.expect_not_done("of the destroyed node");
  successor.expect_done("of its successor");
}

CONFORMANCE_TEST(GraphTopology, ARefusedNodeIsNotAdded, covers("hipGraphAddEmptyNode"),
                 promises("A null dependency returns hipErrorInvalidValue, and no node is added.",
                          hip_api("hipErrorInvalidValue") +
                              document("no document; a call that fails should have no effect"))) {
  const FiveNodeGraph fixture;
  const Node dependencies[] = {fixture.nodes[0], nullptr};
  Node node = nullptr;
  EXPECT_HIP_ERROR(hipGraphAddEmptyNode(&node, fixture.graph, dependencies, 2),
                   hipErrorInvalidValue);
  fixture.expect_shape();
}

CONFORMANCE_TEST(
    GraphTopology, ACycleIsRefused, covers("hipGraphAddDependencies", "hipGraphInstantiate"),
    from_level(Level::standard),
    promises(
        "hipGraphAddDependencies or hipGraphInstantiate returns hipErrorInvalidValue for a cycle.",
        hip_manual("HIP graphs, Using HIP graphs") + hip_api("hipErrorInvalidValue"))) {
  const FiveNodeGraph fixture;
  hipError_t result =
      hipGraphAddDependencies(fixture.graph, &fixture.nodes[4], &fixture.nodes[2], 1);
  hipGraphExec_t exec = nullptr;
  if (result == hipSuccess) {
    result = hipGraphInstantiate(&exec, fixture.graph, nullptr, nullptr, 0);
  }
  expect_error(result, {hipErrorInvalidValue}, "making and instantiating a cycle");
}

Nodes clones_in(const Graph& clone, Nodes nodes) {
  for (Node& node : nodes) node = clone.clone_of(node);
  return nodes;
}

CONFORMANCE_TEST(GraphClone, HasTheSameShape, covers("hipGraphClone", "hipGraphNodeFindInClone"),
                 promises("A clone has a node for each node of its original, with the same edges.",
                          hip_api("hipGraphClone") + hip_api("hipGraphNodeFindInClone"))) {
  const FiveNodeGraph fixture;
  const Graph clone = fixture.graph.clone();
  expect_topology(clone, clones_in(clone, fixture.nodes), fixture.edges);
}

CONFORMANCE_TEST(
    GraphClone, IsEditedApartFromItsOriginal, covers("hipGraphClone"),
    promises("Nodes and edges that are added to a clone do not appear in its original.",
             cuda_api("cudaGraphClone"))) {
  const FiveNodeGraph fixture;
  const Graph clone = fixture.graph.clone();
  Nodes nodes = clones_in(clone, fixture.nodes);
  Edges edges = fixture.edges;
  nodes.push_back(clone.add_empty({nodes[4]}));
  REQUIRE_HIP(hipGraphAddDependencies(clone, &nodes[0], &nodes[1], 1));
  edges.insert(edges.end(), {{4, 5}, {0, 1}});
  expect_topology(clone, nodes, edges);
  fixture.expect_shape();
}

CONFORMANCE_TEST(GraphClone, HasParametersOfItsOwn, covers("hipGraphClone"),
                 promises("Setting the parameters of a node does not change an earlier clone.",
                          cuda_api("cudaGraphClone"))) {
  const Operation cloned({hipGraphNodeTypeKernel});
  const Operation later({hipGraphNodeTypeKernel}, ArgumentSet::replacement);
  const Graph graph;
  const Node node = graph.add(cloned.kernel_params);
  const Graph clone = graph.clone();
  REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &later.kernel_params));
  GraphExec(clone).run();
  cloned.expect_done("of the clone");
  later.expect_not_done("of the clone");
}

CONFORMANCE_TEST(GraphChildNode, RunsChildrenOfChildren, covers("hipGraphAddChildGraphNode"),
                 promises("A launch runs a kernel that is two child graphs deep.",
                          cuda_api("cudaGraphAddChildGraphNode"))) {
  Operation operation({hipGraphNodeTypeGraph});
  const Graph middle;
  middle.add_child(operation.child_graph(), {middle.add_empty()});
  const Graph outer;
  outer.add_empty({outer.add_child(middle)});
  GraphExec(outer).run();
  operation.expect_done("after the launch");
}

std::string dot_of(hipGraph_t graph, unsigned flags) {
  const TemporaryFile file("");
  REQUIRE_HIP(hipGraphDebugDotPrint(graph, file.path(), flags));
  return read_file(file.path());
}

std::size_t occurrences(const std::string& text, const std::string& word) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) ++count;
  return count;
}

CONFORMANCE_TEST(GraphDot, HasAnArrowForEachEdge, covers("hipGraphDebugDotPrint"),
                 promises("hipGraphDebugDotPrint writes one digraph, with balanced braces and one "
                          "arrow for each edge.",
                          hip_api("hipGraphDebugDotPrint"))) {
  const FiveNodeGraph fixture;
  const std::string dot = dot_of(fixture.graph, 0);
  expect_number("digraphs", occurrences(dot, "digraph"), 1);
  expect_number("arrows", occurrences(dot, "->"), fixture.edges.size());
  expect_number("closing braces", occurrences(dot, "}"), occurrences(dot, "{"));
}

CONFORMANCE_TEST(GraphDot, SaysMoreWhenVerbose, covers("hipGraphDebugDotPrint"),
                 promises("hipGraphDebugDotFlagsVerbose makes the file for a memset node longer.",
                          hip_api("hipGraphDebugDotFlagsVerbose"))) {
  const Operation operation({hipGraphNodeTypeMemset});
  const Graph graph;
  graph.add(operation.memset_params);
  EXPECT_GT(dot_of(graph, hipGraphDebugDotFlagsVerbose).size(), dot_of(graph, 0).size());
}

}  // namespace
}  // namespace hipcts::graphs
