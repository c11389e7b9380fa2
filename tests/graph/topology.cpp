#include "common/check/bad_calls.h"
#include "common/hip/files.h"
#include "tests/graph/job.h"

namespace hipcts::graphs {
namespace {

// Two roots, each with an edge to both of two middle nodes, which lead to the last.
struct Lattice {
  Lattice() {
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

CONFORMANCE_TEST(GraphTopology, ANewGraphIsEmpty, covers("hipGraphCreate", "hipGraphDestroy"),
                 fresh_process(), from_level(Level::standard)) {
  expect_topology(Graph(), {}, {});
}

CONFORMANCE_TEST(GraphTopology, QueriesGiveWhatWasAdded,
                 covers("hipGraphAddEmptyNode", "hipGraphGetNodes", "hipGraphGetRootNodes",
                        "hipGraphGetEdges", "hipGraphNodeGetDependencies",
                        "hipGraphNodeGetDependentNodes", "hipGraphNodeGetType")) {
  const Lattice lattice;
  lattice.expect_shape();
  expect_type(lattice.nodes[0], hipGraphNodeTypeEmpty);
}

struct ListQuery {
  const char* function;
  std::vector<int> entries;  // in any order
  hipError_t (*call)(const Lattice&, Node*, std::size_t*);
};

// hip_runtime_api.h: as many entries as were asked for are filled in, with null after the last.
void expect_fills_just_the_room(const ListQuery& query) {
  const Lattice lattice;
  const std::size_t length = query.entries.size();
  for (const std::size_t room : {length - 1, length, length + 2}) {
    Nodes list(room + 1, poisoned<Node>());
    std::size_t count = room;
    require_success(query.call(lattice, list.data(), &count), query.function);
    expect_number("the count", count, std::min(room, length));
    Nodes unlisted;
    for (const int index : query.entries) unlisted.push_back(lattice.nodes[index]);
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
      {"hipGraphGetNodes",
       {0, 1, 2, 3, 4},
       [](const Lattice& of, Node* list, Size* count) {
         return hipGraphGetNodes(of.graph, list, count);
       }},
      {"hipGraphGetRootNodes",
       {0, 1},
       [](const Lattice& of, Node* list, Size* count) {
         return hipGraphGetRootNodes(of.graph, list, count);
       }},
      {"hipGraphGetEdges",
       {2, 2, 3, 3, 4, 4},
       [](const Lattice& of, Node* list, Size* count) {
         return hipGraphGetEdges(of.graph, Nodes(*count).data(), list, count);
       }},
      {"hipGraphNodeGetDependencies",
       {2, 3},
       [](const Lattice& of, Node* list, Size* count) {
         return hipGraphNodeGetDependencies(of.nodes[4], list, count);
       }},
      {"hipGraphNodeGetDependentNodes",
       {2, 3},
       [](const Lattice& of, Node* list, Size* count) {
         return hipGraphNodeGetDependentNodes(of.nodes[0], list, count);
       }},
  };
  for (const ListQuery& query : queries) {
    add_test("GraphTopology", test_name_for(query.function) + "FillsJustTheRoomGiven",
             {covers(query.function)}, [=] { expect_fills_just_the_room(query); });
  }
}

CONFORMANCE_TEST(GraphTopology, FollowsRandomEditsOfEdges,
                 covers("hipGraphAddDependencies", "hipGraphRemoveDependencies")) {
  Lattice lattice;
  Random random;
  for (int round = by_level(10, 100, 5000); lattice.expect_shape() && round > 0; --round) {
    const bool adding = random.below(2) == 0;
    Nodes from;
    Nodes to;
    for (int child = 1; child < 5; ++child) {
      const std::pair<int, int> edge(random.below(child), child);
      const bool present = std::count(lattice.edges.begin(), lattice.edges.end(), edge) != 0;
      if (present == adding) continue;
      from.push_back(lattice.nodes[edge.first]);
      to.push_back(lattice.nodes[edge.second]);
      if (std::erase(lattice.edges, edge) == 0) lattice.edges.push_back(edge);
    }
    if (from.empty()) continue;
    const auto edit = adding ? hipGraphAddDependencies : hipGraphRemoveDependencies;
    REQUIRE_HIP(edit(lattice.graph, from.data(), to.data(), from.size()));
  }
}

CONFORMANCE_TEST(GraphTopology, ADestroyedNodeTakesItsEdgesAlong, covers("hipGraphDestroyNode"),
                 from_level(Level::standard)) {
  std::array order{0, 1, 2, 3, 4};
  do {
    Lattice lattice;
    for (const int index : order) {
      lattice.destroy(index);
      // Edges to a node that is gone may damage the heap.
      if (!lattice.expect_shape()) return retire_process();
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

CONFORMANCE_TEST(GraphTopology, SuccessorsOfADestroyedNodeStillRun, covers("hipGraphDestroyNode")) {
  const Job destroyed({Work::Kind::kernel});
  const Job successor({Work::Kind::kernel}, Job::Variant::second);
  const Graph graph;
  const Node node = graph.add(destroyed.kernel);
  graph.add(successor.kernel, {node});
  REQUIRE_HIP(hipGraphDestroyNode(node));
  GraphExec(graph).run();
  destroyed.expect_not_done("of the destroyed node");
  successor.expect_done("of its successor");
}

CONFORMANCE_TEST(GraphTopology, ARefusedNodeIsNotAdded, covers("hipGraphAddEmptyNode")) {
  const Lattice lattice;
  const Node dependencies[] = {lattice.nodes[0], nullptr};
  Node node = nullptr;
  EXPECT_HIP_ERROR(hipGraphAddEmptyNode(&node, lattice.graph, dependencies, 2),
                   hipErrorInvalidValue);
  lattice.expect_shape();
}

// Either call may be the one to notice.
CONFORMANCE_TEST(GraphTopology, ACycleIsRefused,
                 covers("hipGraphAddDependencies", "hipGraphInstantiate"),
                 from_level(Level::standard)) {
  const Lattice lattice;
  hipError_t result =
      hipGraphAddDependencies(lattice.graph, &lattice.nodes[4], &lattice.nodes[2], 1);
  hipGraphExec_t instance = nullptr;
  if (result == hipSuccess) {
    result = hipGraphInstantiate(&instance, lattice.graph, nullptr, nullptr, 0);
  }
  expect_error(result, {hipErrorInvalidValue}, "making and instantiating a cycle");
}

Nodes clones_in(const Graph& clone, Nodes nodes) {
  for (Node& node : nodes) node = clone.clone_of(node);
  return nodes;
}

CONFORMANCE_TEST(GraphClone, HasTheSameShape, covers("hipGraphClone", "hipGraphNodeFindInClone")) {
  const Lattice lattice;
  const Graph clone = lattice.graph.clone();
  expect_topology(clone, clones_in(clone, lattice.nodes), lattice.edges);
}

CONFORMANCE_TEST(GraphClone, IsEditedApartFromItsOriginal, covers("hipGraphClone")) {
  const Lattice lattice;
  const Graph clone = lattice.graph.clone();
  Nodes nodes = clones_in(clone, lattice.nodes);
  Edges edges = lattice.edges;
  nodes.push_back(clone.add_empty({nodes[4]}));
  REQUIRE_HIP(hipGraphAddDependencies(clone, &nodes[0], &nodes[1], 1));
  edges.insert(edges.end(), {{4, 5}, {0, 1}});
  expect_topology(clone, nodes, edges);
  lattice.expect_shape();
}

CONFORMANCE_TEST(GraphClone, HasParametersOfItsOwn, covers("hipGraphClone")) {
  const Job cloned({Work::Kind::kernel});
  const Job later({Work::Kind::kernel}, Job::Variant::second);
  const Graph graph;
  const Node node = graph.add(cloned.kernel);
  const Graph clone = graph.clone();
  REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &later.kernel));
  GraphExec(clone).run();
  cloned.expect_done("of the clone");
  later.expect_not_done("of the clone");
}

CONFORMANCE_TEST(GraphChildNode, RunsChildrenOfChildren, covers("hipGraphAddChildGraphNode")) {
  Job job({Work::Kind::child});
  const Graph middle;
  middle.add_child(job.child(), {middle.add_empty()});
  const Graph outer;
  outer.add_empty({outer.add_child(middle)});
  GraphExec(outer).run();
  job.expect_done("after the launch");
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

CONFORMANCE_TEST(GraphDot, HasAnArrowForEachEdge, covers("hipGraphDebugDotPrint")) {
  const Lattice lattice;
  const std::string dot = dot_of(lattice.graph, 0);
  expect_number("digraphs", occurrences(dot, "digraph"), 1);
  expect_number("arrows", occurrences(dot, "->"), lattice.edges.size());
  expect_number("closing braces", occurrences(dot, "}"), occurrences(dot, "{"));
}

CONFORMANCE_TEST(GraphDot, SaysMoreWhenVerbose, covers("hipGraphDebugDotPrint")) {
  const Job job({Work::Kind::fill});
  const Graph graph;
  graph.add(job.fill);
  EXPECT_GT(dot_of(graph, hipGraphDebugDotFlagsVerbose).size(), dot_of(graph, 0).size());
}

}  // namespace
}  // namespace hipcts::graphs
