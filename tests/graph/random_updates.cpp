#include "common/device/steps.h"
#include "tests/graph/order_defects.h"
#include "tests/graph/random_edges.h"

// Random graphs that compute, edited between launches, against the same steps run one by one.
namespace hipcts::graphs {
namespace {

constexpr unsigned kCells = 6;
constexpr unsigned kCellWords = 24;

struct Step {
  enum class Kind { kernel, copy, memset };

  Kind kind;
  unsigned to = 0;
  unsigned from = 0;
  unsigned value = 0;
  bool enabled = true;

  bool conflicts_with(const Step& other) const {
    return to == other.to || to == other.from || from == other.to;
  }

  void run(std::vector<unsigned>& memory) const {
    for (unsigned i = 0; enabled && i < kCellWords; ++i) {
      const unsigned source = memory[from * kCellWords + i];
      memory[to * kCellWords + i] = kind == Kind::kernel ? source * 3 + value
                                    : kind == Kind::copy ? source
                                                         : value;
    }
  }
};

class RandomGraph {
 public:
  // In a chain every step follows the one before. Otherwise it follows those it conflicts with.
  RandomGraph(Random& random, bool chain)
      : random_(random), chain_(chain), model_(random_values<unsigned>(kCells * kCellWords)) {
    for (int i = 4 + random.below(most_random_nodes(15) - 3); i > 0; --i) {
      steps_.push_back({.kind = static_cast<Step::Kind>(random.below(4) % 3)});
      choose_operands(steps_.back());
      link_last_step();
    }
    nodes_ = build(graph_);
    exec_ = GraphExec(graph_);
  }

  bool expect_launch_matches(int launch) {
    exec_.run();
    for (const Step& step : steps_) step.run(model_);
    return expect_values(fmt::format("memory after launch {}", launch), memory_.read(), model_);
  }

  void set_one_node() {
    const std::size_t index = random_.below(steps_.size());
    Step& step = steps_[index];
    choose_new_operands(step);
    unsigned* to = cell(step.to);
    unsigned* from = cell(step.from);
    if (step.kind == Step::Kind::kernel) {
      unsigned count = kCellWords;
      void* arguments[] = {&to, &from, &count, &step.value};
      const hipKernelNodeParams kernel =
          kernel_parameters(address_of(kernels::triple_and_add), {1, count}, arguments);
      REQUIRE_HIP(hipGraphExecKernelNodeSetParams(exec_, nodes_[index], &kernel));
    } else if (step.kind == Step::Kind::copy) {
      REQUIRE_HIP(hipGraphExecMemcpyNodeSetParams1D(exec_, nodes_[index], to, from, kCellBytes,
                                                    hipMemcpyDefault));
    } else {
      const hipMemsetParams parameters = word_memset(to, kCellWords, step.value);
      REQUIRE_HIP(hipGraphExecMemsetNodeSetParams(exec_, nodes_[index], &parameters));
    }
  }

  void update_all_nodes() {
    for (Step& step : steps_) choose_new_operands(step);
    const Graph newer;
    build(newer);
    exec_.update(newer);
  }

  void toggle_one_node() {
    Indices candidates;
    for (int i = 0; i < std::ssize(steps_); ++i) {
      if (keeps_order_when_disabled(i)) candidates.push_back(i);
    }
    if (candidates.empty()) return;
    const int index = random_.pick(candidates);
    steps_[index].enabled = !steps_[index].enabled;
    REQUIRE_HIP(hipGraphNodeSetEnabled(exec_.get(), nodes_[index], steps_[index].enabled));
  }

  // CUDA: a node stays disabled through changes to its parameters.
  void toggle_and_change() {
    if (graph_execs_remember_enabled_nodes()) instantiate_again();
    toggle_one_node();
    random_.below(2) == 0 ? set_one_node() : update_all_nodes();
  }

 private:
  static constexpr std::size_t kCellBytes = kCellWords * sizeof(unsigned);

  unsigned* cell(unsigned index) const { return memory_.data() + index * kCellWords; }

  void instantiate_again() {
    const Graph current;
    build(current);
    exec_ = GraphExec(graph_);
    exec_.update(current);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (!steps_[i].enabled) REQUIRE_HIP(hipGraphNodeSetEnabled(exec_.get(), nodes_[i], 0));
    }
  }

  void choose_operands(Step& step) {
    step.to = random_.below(kCells);
    step.from = (step.to + 1 + random_.below(kCells - 1)) % kCells;
    step.value = random_.bits();
  }

  void link_last_step() {
    const int last = static_cast<int>(steps_.size()) - 1;
    Indices parents;
    for (int i = 0; i < last; ++i) {
      if (chain_ ? i + 1 == last : steps_[last].conflicts_with(steps_[i])) parents.push_back(i);
    }
    parents_.push_back(add_edges_to(last, parents, edges_));
  }

  bool keeps_order_when_disabled(int index) const {
    const GraphOrderDefects defects = graph_order_defects();
    const Step::Kind kind = steps_[index].kind;
    if (kind == Step::Kind::memset && defects.disabled_memset) return false;
    return chain_ || is_inside_a_chain(index, edges_) ||
           !(kind == Step::Kind::copy ? defects.disabled_copy_between_branches
                                      : defects.disabled_kernel_or_memset_between_branches);
  }

  // Other cells would need other edges, except in a chain.
  void choose_new_operands(Step& step) {
    if (chain_) return choose_operands(step);
    step.value = random_.bits();
  }

  Nodes build(const Graph& graph) const {
    Nodes nodes;
    for (const Step& step : steps_) {
      Nodes after;
      for (const int parent : parents_[nodes.size()]) after.push_back(nodes[parent]);
      if (step.kind == Step::Kind::kernel) {
        nodes.push_back(graph.add_kernel(after, kernels::triple_and_add, {1, kCellWords},
                                         cell(step.to), cell(step.from), kCellWords, step.value));
      } else if (step.kind == Step::Kind::copy) {
        nodes.push_back(graph.add_copy(cell(step.to), cell(step.from), kCellBytes, after));
      } else {
        nodes.push_back(graph.add(word_memset(cell(step.to), kCellWords, step.value), after));
      }
    }
    return nodes;
  }

  Random& random_;
  const bool chain_;
  std::vector<unsigned> model_;
  const Buffer<unsigned> memory_{model_};
  std::vector<Step> steps_;
  Edges edges_;
  std::vector<Indices> parents_;
  const Graph graph_;
  Nodes nodes_;
  GraphExec exec_;
};

void expect_graphs_match_model(bool chain, void (RandomGraph::*edit)()) {
  Random random;
  for (int graphs_left = by_level(1, 4, 200); graphs_left > 0; --graphs_left) {
    RandomGraph graph(random, chain);
    for (int launch = 0; launch < 6; ++launch) {
      if (!graph.expect_launch_matches(launch)) return;
      (graph.*edit)();
    }
  }
}

CONFORMANCE_TABLE(GraphPrograms) {
  for (const bool chain : {true, false}) {
    const auto add = [&](const RowName& name, const Trait& covered, const char* edit_in_words,
                         const Citation& written_in, void (RandomGraph::*edit)()) {
      const std::string promise = fmt::format(
          "A random {} computes what its nodes would one by one, as {} between launches.",
          chain ? "chain" : "graph", edit_in_words);
      add_test(
          chain ? "GraphRandomChain" : "GraphRandomBranches", name,
          {covered, promises(promise, written_in), from_row(name), from_level(Level::standard)},
          [=] { expect_graphs_match_model(chain, edit); });
    };
    add("MatchesTheModelAsNodesAreSet", covers("hipGraphLaunch"), "single nodes are set",
        cuda_guide("Individual Node Update"), &RandomGraph::set_one_node);
    add("MatchesTheModelThroughUpdates", covers("hipGraphExecUpdate"), "it is updated",
        cuda_api("cudaGraphExecUpdate"), &RandomGraph::update_all_nodes);
    add("MatchesTheModelAsNodesAreDisabled", covers("hipGraphNodeSetEnabled"),
        "nodes are disabled and changed", cuda_guide("Individual Node Enable"),
        &RandomGraph::toggle_and_change);
  }
}

}  // namespace
}  // namespace hipcts::graphs
