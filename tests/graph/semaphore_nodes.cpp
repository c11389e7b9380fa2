#include "common/device/steps.h"
#include "tests/graph/graphs.h"

// A semaphore comes from another API, and HIP on Linux imports none. So these nodes have an empty
// list, with which they still have a type, parameters and a place in the graph's order.
namespace hipcts::graphs {
namespace {

template <typename Params>
struct SemaphoreCalls {
  const char* kind;
  hipGraphNodeType type;
  RowName add_name;
  hipError_t (*add)(Node*, hipGraph_t, const Node*, std::size_t, const Params*);
  RowName get_name;
  hipError_t (*get)(Node, Params*);
  RowName set_name;
  hipError_t (*set)(Node, const Params*);
  RowName exec_set_name;
  hipError_t (*exec_set)(hipGraphExec_t, Node, const Params*);
};

#define NAMED_CALL(function) #function, [](auto... arguments) { return function(arguments...); }

const SemaphoreCalls<SemaphoreSignalNodeParams> kSignalCalls{
    "Signal",
    kSemaphoreSignalNode,
    NAMED_CALL(hipGraphAddExternalSemaphoresSignalNode),
    NAMED_CALL(hipGraphExternalSemaphoresSignalNodeGetParams),
    NAMED_CALL(hipGraphExternalSemaphoresSignalNodeSetParams),
    NAMED_CALL(hipGraphExecExternalSemaphoresSignalNodeSetParams)};

const SemaphoreCalls<SemaphoreWaitNodeParams> kWaitCalls{
    "Wait",
    kSemaphoreWaitNode,
    NAMED_CALL(hipGraphAddExternalSemaphoresWaitNode),
    NAMED_CALL(hipGraphExternalSemaphoresWaitNodeGetParams),
    NAMED_CALL(hipGraphExternalSemaphoresWaitNodeSetParams),
    NAMED_CALL(hipGraphExecExternalSemaphoresWaitNodeSetParams)};

#undef NAMED_CALL

// Two kernels that do not commute, with a semaphore node as the only path between them.
template <typename Params>
class SemaphoreChain {
 public:
  explicit SemaphoreChain(const SemaphoreCalls<Params>& calls) : calls_(calls) {
    require_semaphore_call(calls.add_name.c_str());
    first_ =
        graph.add_kernel({}, kernels::triple_and_add, {1, 1}, word_.data(), word_.data(), 1, 1);
    require_success(calls.add(&node, graph, &first_, 1, &no_semaphores), calls.add_name);
    last_ =
        graph.add_kernel({node}, kernels::triple_and_add, {1, 1}, word_.data(), word_.data(), 1, 2);
  }

  void expect_shape() const {
    expect_type(node, calls_.type);
    expect_topology(graph, {first_, node, last_}, {{0, 1}, {1, 2}});
  }

  void expect_no_semaphores() const {
    auto got = poisoned<Params>();
    require_success(calls_.get(node, &got), calls_.get_name);
    expect_number("numExtSems", got.numExtSems, 0);
  }

  void expect_runs_in_order(const GraphExec& exec) const {
    word_.write({10});
    exec.run();
    expect_number("the word after both kernels", word_.read_one(), (10 * 3 + 1) * 3 + 2);
  }

  const Params no_semaphores{};
  const Graph graph;
  Node node = nullptr;

 private:
  const SemaphoreCalls<Params>& calls_;
  const Buffer<unsigned> word_{1};
  Node first_ = nullptr;
  Node last_ = nullptr;
};

template <typename Params>
void add_semaphore_tests(const SemaphoreCalls<Params>& calls) {
  using Chain = SemaphoreChain<Params>;
  const auto add = [&](const char* name, const RowName& function, const char* promise,
                       const std::function<void(const Chain&)>& check) {
    add_test(fmt::format("GraphSemaphore{}Node", calls.kind), name,
             {covers(function), from_row(function), from_level(Level::standard),
              promises(fmt::format("{} {}", function, promise),
                       hip_api(function) + cuda_api("cuda" + function.substr(3)))},
             [&calls, check] { check(Chain(calls)); });
  };
  add("RunsBetweenItsNeighbours", calls.add_name,
      "adds a node of its type, which follows its dependencies and precedes its dependents.",
      [](const Chain& chain) {
        chain.expect_shape();
        chain.expect_runs_in_order(GraphExec(chain.graph));
      });
  add("GivesItsParameters", calls.get_name, "gives the number of semaphores that the node has.",
      [](const Chain& chain) { chain.expect_no_semaphores(); });
  add("KeepsItsPlaceWithNewParameters", calls.set_name,
      "sets the node's list, and leaves its type and edges.", [&calls](const Chain& chain) {
        require_success(calls.set(chain.node, &chain.no_semaphores), calls.set_name);
        chain.expect_no_semaphores();
        chain.expect_shape();
        chain.expect_runs_in_order(GraphExec(chain.graph));
      });
  add("KeepsItsPlaceInAnUpdatedExec", calls.exec_set_name,
      "takes a list of the same length, and the executable graph still runs in order.",
      [&calls](const Chain& chain) {
        const GraphExec exec(chain.graph);
        chain.expect_runs_in_order(exec);
        require_success(calls.exec_set(exec, chain.node, &chain.no_semaphores),
                        calls.exec_set_name);
        chain.expect_runs_in_order(exec);
      });
}

CONFORMANCE_TABLE(SemaphoreNodes) {
  add_semaphore_tests(kSignalCalls);
  add_semaphore_tests(kWaitCalls);
}

}  // namespace
}  // namespace hipcts::graphs
