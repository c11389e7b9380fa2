#include "common/device/steps.h"
#include "tests/graph/graphs.h"

namespace hipcts::graphs {
namespace {

CONFORMANCE_TEST(
    GraphDisabledNodes, MayBeSwappedBetweenLaunches, covers("hipGraphNodeSetEnabled"),
    promises("Each launch runs just the nodes that are enabled at the time of that launch.",
             hip_api("hipGraphNodeSetEnabled"))) {
  const Buffer<unsigned> words(std::vector(2, 1U));
  const Graph graph;
  const auto add_tripling = [&](unsigned* word, const Nodes& after) {
    return graph.add_kernel(after, kernels::triple_and_add, {1, 1}, word, word, 1, 0);
  };
  const Node first = add_tripling(words.data(), {});
  const Node second = add_tripling(words.data() + 1, {first});
  const GraphExec exec(graph);

  REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), first, 0));
  exec.run();
  expect_values("the words, with the first node disabled", words.read(), std::vector{1U, 3U});

  REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), first, 1));
  REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), second, 0));
  exec.run();
  expect_values("the words, with the second node disabled", words.read(), std::vector{3U, 3U});
}

}  // namespace
}  // namespace hipcts::graphs
