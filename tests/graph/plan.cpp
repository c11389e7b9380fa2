#include "tests/graph/plan.h"

#include <thread>

#include "kernels/graph/nodes.h"

namespace hipcts::graphs {
namespace {

using kernels::Board;
using kernels::Gate;

// Node i owns the board's slots 2i and 2i + 1. The work around the launch counts as two more nodes.
constexpr int kEarlierWork = 14;
constexpr int kLaterWork = 15;

bool is_disabled(Role role) { return role >= Role::disabled_kernel; }

// What the owner of a slot does on the board.
struct Visitor {
  unsigned slot;
  bool counts;
  bool looks;
  bool can_be_held;

  int node() const { return slot / 2; }
};

std::vector<Visitor> visitors_of(const Plan& plan) {
  std::vector<Visitor> visitors{{2 * kEarlierWork, true, true, true},
                                {2 * kLaterWork, true, true, false}};
  for (unsigned i = 0; i < plan.roles.size(); ++i) {
    const Role role = plan.roles[i];
    const bool kernel = role == Role::kernel || role == Role::child || role == Role::branched_child;
    const bool both = kernel || role == Role::host;
    visitors.push_back({2 * i, both || role == Role::memset, both || role == Role::copy, kernel});
    if (role == Role::branched_child) visitors.push_back({2 * i + 1, true, true, true});
  }
  return visitors;
}

bool must_precede(const Plan& plan, int first, int second) {
  if (first == second || first == kLaterWork || second == kEarlierWork) return false;
  if (first == kEarlierWork || second == kLaterWork) return true;
  return std::any_of(plan.edges.begin(), plan.edges.end(), [&](const auto& edge) {
    return edge.second == second && (edge.first == first || must_precede(plan, first, edge.first));
  });
}

std::string describe(int node) {
  if (node == kEarlierWork) return "the stream's earlier work";
  if (node == kLaterWork) return "the stream's later work";
  return fmt::format("node {}", node);
}

std::string describe(const Plan& plan) {
  std::string text = "nodes:";
  for (std::size_t i = 0; i < plan.roles.size(); ++i) {
    text += fmt::format(" {}={}", i, name_of(plan.roles[i]));
  }
  text += "\nedges:";
  for (const auto& [from, to] : plan.edges) text += fmt::format(" {}->{}", from, to);
  return text;
}

bool has_every_run(const Plan& plan, const Board& board) {
  return std::ranges::none_of(visitors_of(plan), [&board](const Visitor& one) {
    return one.counts && board.runs[one.slot] == 0;
  });
}

// Empty if the board shows a launch that kept to the plan.
std::string first_fault(const Plan& plan, const Board& board) {
  const std::vector<Visitor> visitors = visitors_of(plan);
  for (const Visitor& one : visitors) {
    if (board.runs[one.slot] != one.counts) {
      return fmt::format("{} ran {} times", describe(one.node()), board.runs[one.slot]);
    }
  }
  for (const Visitor& one : visitors) {
    for (const Visitor& other : visitors) {
      if (!one.looks || !other.counts) continue;
      count_values_checked(1);
      const bool seen = board.runs_seen[one.slot][other.slot] != 0;
      const int earlier = seen ? other.node() : one.node();
      const int later = seen ? one.node() : other.node();
      if (must_precede(plan, later, earlier)) {
        return fmt::format("{} overtook {}", describe(earlier), describe(later));
      }
    }
  }
  return "";
}

class PlannedGraph {
 public:
  PlannedGraph(const Plan& plan, Assembly assembly) : plan_(plan), nodes_(plan.roles.size()) {
    switch (assembly) {
      case Assembly::nodes_with_edges:
        add_nodes_with_edges();
        break;
      case Assembly::edges_afterwards:
        add_edges_afterwards();
        break;
      case Assembly::edited:
        add_too_much_and_remove();
        break;
      case Assembly::cloned:
        add_nodes_with_edges();
        replace_by_clone();
        break;
      case Assembly::captured:
        capture();
        break;
      case Assembly::padded:
        add_nodes_with_edges();
        for (int i = 0; i < 16; ++i) nodes_.push_back(graph_.add_empty());
        break;
    }
  }

  bool expect_shape() const { return expect_topology(graph_, nodes_, plan_.edges); }

  std::string launch_holding(unsigned slot) const {
    const GraphExec instance(graph_);
    for (int i = 0; i < size(); ++i) {
      if (is_disabled(plan_.roles[i])) {
        REQUIRE_HIP(hipGraphNodeSetEnabled(instance.get(), nodes_[i], 0));
      }
    }
    board_.write({Board{}});
    *gate_.host() = {.held_slot = slot};
    {
      const std::jthread releaser(release_after_launch, gate_.host());
      visit(stream_, 2 * kEarlierWork);
      REQUIRE_HIP(hipGraphLaunch(instance, stream_));
      visit(stream_, 2 * kLaterWork);
    }
    REQUIRE_HIP(hipStreamSynchronize(stream_));
    // A branch that the stream has lost track of may be unknown to the device's wait too. It must
    // end before the instance is destroyed, and be reported as overtaken and not as missing.
    synchronize();
    eventually([&] { return has_every_run(plan_, board_.read_one()); }, std::chrono::seconds(2));
    return first_fault(plan_, board_.read_one());
  }

 private:
  struct HostVisit {
    Board* board;
    unsigned slot;
  };

  static void visit_on_host(void* data) {
    const auto [board, slot] = *static_cast<HostVisit*>(data);
    std::copy_n(board->runs, Board::kSlots, board->runs_seen[slot]);
    ++std::atomic_ref(board->runs[slot]);
  }

  // Gives wrongly ordered work the time to overtake. A launch is free to wait for the held kernel,
  // hence the limits.
  static void release_after_launch(const std::stop_token& launched, Gate* gate) {
    using std::chrono::milliseconds;
    eventually([&] { return launched.stop_requested(); }, milliseconds(200));
    eventually([&] { return std::atomic_ref(gate->holding) != 0; }, milliseconds(200));
    std::this_thread::sleep_for(milliseconds(10));
    std::atomic_ref(gate->held_slot) = Gate{}.held_slot;
  }

  void visit(hipStream_t stream, unsigned slot) const {
    launch(kernels::visit_board, {1, 1, 0, stream}, board_.data(), gate_.data(), slot);
  }

  Node add_visit(const Graph& graph, unsigned slot, const Nodes& after = {}) const {
    return graph.add_kernel(after, kernels::visit_board, {1, 1}, board_.data(), gate_.data(), slot);
  }

  Node add(int index, const Nodes& after) {
    const unsigned slot = 2 * index;
    const Role role = plan_.roles[index];
    Board* board = board_.data();
    if (role == Role::kernel || role == Role::disabled_kernel)
      return add_visit(graph_, slot, after);
    if (role == Role::empty) return graph_.add_empty(after);
    if (role == Role::host) {
      host_visits_[index] = {board_.host(), slot};
      return graph_.add(hipHostNodeParams{visit_on_host, &host_visits_[index]}, after);
    }
    if (role == Role::copy || role == Role::disabled_copy) {
      return graph_.add_copy(board->runs_seen[slot], board->runs, sizeof board->runs, after);
    }
    if (role == Role::memset || role == Role::disabled_memset) {
      return graph_.add(word_memset(&board->runs[slot], 1, 1), after);
    }
    if (role == Role::event_record) {
      Node node = nullptr;
      REQUIRE_HIP(hipGraphAddEventRecordNode(&node, graph_, after.data(), after.size(),
                                             events_.emplace_back()));
      return node;
    }
    const Graph child;
    if (role != Role::empty_child) add_visit(child, slot);
    if (role == Role::branched_child) add_visit(child, slot + 1);
    return graph_.add_child(child, after);
  }

  Nodes parents_of(int index) const {
    Nodes parents;
    for (const auto& [from, to] : plan_.edges) {
      if (to == index) parents.push_back(nodes_[from]);
    }
    return parents;
  }

  int size() const { return plan_.roles.size(); }

  void add_nodes_with_edges() {
    for (int i = 0; i < size(); ++i) nodes_[i] = add(i, parents_of(i));
  }

  void add_edges_afterwards() {
    for (int i = size() - 1; i >= 0; --i) nodes_[i] = add(i, {});
    for (const auto& [from, to] : plan_.edges) {
      REQUIRE_HIP(hipGraphAddDependencies(graph_, &nodes_[from], &nodes_[to], 1));
    }
  }

  void add_too_much_and_remove() {
    for (int i = 0; i < size(); ++i) nodes_[i] = add(i, {nodes_.begin(), nodes_.begin() + i});
    REQUIRE_HIP(hipGraphDestroyNode(add_visit(graph_, 2 * kLaterWork, {nodes_[0]})));
    for (int to = 0; to < size(); ++to) {
      for (int from = 0; from < to; ++from) {
        if (std::count(plan_.edges.begin(), plan_.edges.end(), std::pair{from, to}) != 0) continue;
        REQUIRE_HIP(hipGraphRemoveDependencies(graph_, &nodes_[from], &nodes_[to], 1));
      }
    }
  }

  void replace_by_clone() {
    Graph clone = graph_.clone();
    for (Node& node : nodes_) node = clone.clone_of(node);
    graph_ = std::move(clone);
  }

  void capture() {
    Capture capture;
    const auto continue_after = [&](Nodes nodes) {
      REQUIRE_HIP(hipStreamUpdateCaptureDependencies(capture.stream(), nodes.data(), nodes.size(),
                                                     hipStreamSetCaptureDependencies));
    };
    for (int i = 0; i < size(); ++i) {
      continue_after(parents_of(i));
      visit(capture.stream(), 2 * i);
      nodes_[i] = capture_tail(capture.stream()).at(0);
    }
    continue_after(nodes_);
    graph_ = capture.end();
  }

  const Plan& plan_;
  // In device memory if possible: a launch may wait, to copy or fill host memory itself.
  const Buffer<Board> board_{1, std::count(plan_.roles.begin(), plan_.roles.end(), Role::host) == 0
                                    ? MemoryKind::device
                                    : MemoryKind::pinned};
  const Buffer<Gate> gate_{1, MemoryKind::pinned};
  // It shares no hardware queue with the graph's own streams, which would hide a missing wait.
  const Owned<hipStream_t, destroy_idle_stream> stream_ = separate_stream();
  std::array<HostVisit, kEarlierWork> host_visits_{};
  std::vector<Event> events_;
  Nodes nodes_;
  Graph graph_;
};

}  // namespace

const char* name_of(Role role) {
  constexpr const char* kNames[] = {
      "Kernel", "Host",          "Copy",       "Memset",         "Empty",        "EventRecord",
      "Child",  "BranchedChild", "EmptyChild", "DisabledKernel", "DisabledCopy", "DisabledMemset"};
  return kNames[static_cast<int>(role)];
}

bool expect_order(const Plan& plan, Assembly assembly, Random* random) {
  const PlannedGraph graph(plan, assembly);
  if (!graph.expect_shape()) return false;
  std::vector<unsigned> slots;
  for (const Visitor& visitor : visitors_of(plan)) {
    if (visitor.can_be_held) slots.push_back(visitor.slot);
  }
  if (random != nullptr) slots = {random->pick(slots), random->pick(slots)};
  for (const unsigned slot : slots) {
    const std::string fault = graph.launch_holding(slot);
    if (fault.empty()) continue;
    fail(fmt::format("{}, with {} held back\n{}", fault, describe(slot / 2), describe(plan)));
    return false;
  }
  return true;
}

}  // namespace hipcts::graphs
