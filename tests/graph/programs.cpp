#include "common/device/steps.h"
#include "tests/graph/order_defects.h"
#include "tests/graph/random_edges.h"

// Random graphs that compute, edited between launches, against the same steps run one by one.
namespace hipcts::graphs {
namespace {

constexpr unsigned kCells = 6;
constexpr unsigned kCellWords = 24;

struct Step {
  enum class Kind { kernel, copy, fill };

  Kind kind;
  unsigned to;
  unsigned from;
  unsigned value;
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

class Program {
 public:
  // In a chain every step follows the one before. Otherwise it follows those it conflicts with.
  Program(Random& random, bool chain)
      : random_(random), chain_(chain), model_(random_values<unsigned>(kCells * kCellWords)) {
    for (int i = 4 + random.below(most_random_nodes(15) - 3); i > 0; --i) {
      steps_.push_back({static_cast<Step::Kind>(random.below(4) % 3), 0, 0, 0});
      choose_operands(steps_.back());
      link_last_step();
    }
    nodes_ = build(graph_);
    instance_ = GraphExec(graph_);
  }

  bool expect_launch_matches(int launch) {
    instance_.run();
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
      REQUIRE_HIP(hipGraphExecKernelNodeSetParams(instance_, nodes_[index], &kernel));
    } else if (step.kind == Step::Kind::copy) {
      REQUIRE_HIP(hipGraphExecMemcpyNodeSetParams1D(instance_, nodes_[index], to, from, kCellBytes,
                                                    hipMemcpyDefault));
    } else {
      const hipMemsetParams fill = word_memset(to, kCellWords, step.value);
      REQUIRE_HIP(hipGraphExecMemsetNodeSetParams(instance_, nodes_[index], &fill));
    }
  }

  void update_all_nodes() {
    for (Step& step : steps_) choose_new_operands(step);
    const Graph newer;
    build(newer);
    instance_.update(newer);
  }

  void toggle_one_node() {
    Indices candidates;
    for (int i = 0; i < std::ssize(steps_); ++i) {
      if (keeps_order_when_disabled(i)) candidates.push_back(i);
    }
    if (candidates.empty()) return;
    const int index = random_.pick(candidates);
    steps_[index].enabled = !steps_[index].enabled;
    REQUIRE_HIP(hipGraphNodeSetEnabled(instance_.get(), nodes_[index], steps_[index].enabled));
  }

  // CUDA: a node stays disabled through changes to its parameters.
  void toggle_and_change() {
    if (instances_remember_enabled_nodes()) instantiate_again();
    toggle_one_node();
    random_.below(2) == 0 ? set_one_node() : update_all_nodes();
  }

 private:
  static constexpr std::size_t kCellBytes = kCellWords * sizeof(unsigned);

  unsigned* cell(unsigned index) const { return memory_.data() + index * kCellWords; }

  void instantiate_again() {
    const Graph current;
    build(current);
    instance_ = GraphExec(graph_);
    instance_.update(current);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (!steps_[i].enabled) REQUIRE_HIP(hipGraphNodeSetEnabled(instance_.get(), nodes_[i], 0));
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
    if (kind == Step::Kind::fill && defects.disabled_memset) return false;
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
  GraphExec instance_;
};

void expect_programs_match(bool chain, void (Program::*edit)()) {
  Random random;
  for (int programs = by_level(1, 4, 200); programs > 0; --programs) {
    Program program(random, chain);
    for (int launch = 0; launch < 6; ++launch) {
      if (!program.expect_launch_matches(launch)) return;
      (program.*edit)();
    }
  }
}

CONFORMANCE_TABLE(GraphPrograms) {
  for (const bool chain : {true, false}) {
    const auto add = [&](const char* name, const Trait& covered, void (Program::*edit)()) {
      add_test(chain ? "GraphRandomChain" : "GraphRandomBranches", name,
               {covered, from_level(Level::standard)}, [=] { expect_programs_match(chain, edit); });
    };
    add("MatchesTheModelAsNodesAreSet", covers("hipGraphLaunch"), &Program::set_one_node);
    add("MatchesTheModelThroughUpdates", covers("hipGraphExecUpdate"), &Program::update_all_nodes);
    add("MatchesTheModelAsNodesAreDisabled", covers("hipGraphNodeSetEnabled"),
        &Program::toggle_and_change);
  }
}

}  // namespace
}  // namespace hipcts::graphs
