#include "tests/graph/order_check.h"

#include <thread>

#include "kernels/graph/nodes.h"

namespace hipcts::graphs {
namespace {

using kernels::KernelHold;
using kernels::RunLog;

// Node i owns the log's slots 2i and 2i + 1. The work around the launch counts as two more nodes.
constexpr int kEarlierWork = 14;
constexpr int kLaterWork = 15;

bool is_disabled(NodeKind kind) { return kind >= NodeKind::disabled_kernel; }

// What the owner of a slot does with the log.
struct SlotUse {
  unsigned slot;
  bool counts_its_run;
  bool reads_all_counts;
  bool can_be_held;

  int node() const { return slot / 2; }
};

std::vector<SlotUse> slot_uses(const GraphSpec& spec) {
  std::vector<SlotUse> uses{{.slot = 2 * kEarlierWork,
                             .counts_its_run = true,
                             .reads_all_counts = true,
                             .can_be_held = true},
                            {.slot = 2 * kLaterWork,
                             .counts_its_run = true,
                             .reads_all_counts = true,
                             .can_be_held = false}};
  for (unsigned i = 0; i < spec.kinds.size(); ++i) {
    const NodeKind kind = spec.kinds[i];
    const bool kernel =
        kind == NodeKind::kernel || kind == NodeKind::child || kind == NodeKind::branched_child;
    const bool both = kernel || kind == NodeKind::host;
    uses.push_back({.slot = 2 * i,
                    .counts_its_run = both || kind == NodeKind::memset,
                    .reads_all_counts = both || kind == NodeKind::copy,
                    .can_be_held = kernel});
    if (kind == NodeKind::branched_child)
      uses.push_back({.slot = 2 * i + 1,
                      .counts_its_run = true,
                      .reads_all_counts = true,
                      .can_be_held = true});
  }
  return uses;
}

bool must_precede(const GraphSpec& spec, int first, int second) {
  if (first == second || first == kLaterWork || second == kEarlierWork) return false;
  if (first == kEarlierWork || second == kLaterWork) return true;
  return std::any_of(spec.edges.begin(), spec.edges.end(), [&](const auto& edge) {
    return edge.second == second && (edge.first == first || must_precede(spec, first, edge.first));
  });
}

std::string describe(int node) {
  if (node == kEarlierWork) return "the stream's earlier work";
  if (node == kLaterWork) return "the stream's later work";
  return fmt::format("node {}", node);
}

std::string describe(const GraphSpec& spec) {
  std::string text = "nodes:";
  for (std::size_t i = 0; i < spec.kinds.size(); ++i) {
    text += fmt::format(" {}={}", i, name_of(spec.kinds[i]));
  }
  text += "\nedges:";
  for (const auto& [from, to] : spec.edges) text += fmt::format(" {}->{}", from, to);
  return text;
}

bool has_every_run(const GraphSpec& spec, const RunLog& log) {
  return std::ranges::none_of(slot_uses(spec), [&log](const SlotUse& one) {
    return one.counts_its_run && log.runs[one.slot] == 0;
  });
}

// Empty if the log shows a launch that kept to the edges.
std::string first_fault(const GraphSpec& spec, const RunLog& log) {
  const std::vector<SlotUse> uses = slot_uses(spec);
  for (const SlotUse& one : uses) {
    if (log.runs[one.slot] != one.counts_its_run) {
      return fmt::format("{} ran {} times", describe(one.node()), log.runs[one.slot]);
    }
  }
  for (const SlotUse& one : uses) {
    for (const SlotUse& other : uses) {
      if (!one.reads_all_counts || !other.counts_its_run) continue;
      count_values_checked(1);
      const bool seen = log.runs_seen[one.slot][other.slot] != 0;
      const int earlier = seen ? other.node() : one.node();
      const int later = seen ? one.node() : other.node();
      if (must_precede(spec, later, earlier)) {
        return fmt::format("{} overtook {}", describe(earlier), describe(later));
      }
    }
  }
  return "";
}

class LoggingGraph {
 public:
  LoggingGraph(const GraphSpec& spec, BuildMethod method) : spec_(spec), nodes_(spec.kinds.size()) {
    switch (method) {
      case BuildMethod::nodes_with_edges:
        add_nodes_with_edges();
        break;
      case BuildMethod::edges_afterwards:
        add_edges_afterwards();
        break;
      case BuildMethod::edited:
        add_too_much_and_remove();
        break;
      case BuildMethod::cloned:
        add_nodes_with_edges();
        replace_by_clone();
        break;
      case BuildMethod::captured:
        capture();
        break;
      case BuildMethod::padded:
        add_nodes_with_edges();
        for (int i = 0; i < 16; ++i) nodes_.push_back(graph_.add_empty());
        break;
    }
  }

  bool expect_shape() const { return expect_topology(graph_, nodes_, spec_.edges); }

  std::string launch_holding(unsigned slot) const {
    const GraphExec exec(graph_);
    for (int i = 0; i < size(); ++i) {
      if (is_disabled(spec_.kinds[i])) {
        REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), nodes_[i], 0));
      }
    }
    log_.write({RunLog{}});
    *hold_.host() = {.held_slot = slot};
    {
      const std::jthread releaser(release_after_launch, hold_.host());
      launch_log_run(stream_, 2 * kEarlierWork);
      REQUIRE_HIP(hipGraphLaunch(exec, stream_));
      launch_log_run(stream_, 2 * kLaterWork);
    }
    REQUIRE_HIP(hipStreamSynchronize(stream_));
    // A branch that the stream has lost track of may be unknown to the device's wait too. It must
    // end before the executable graph is destroyed, and be reported as overtaken and not as
    // missing.
    synchronize();
    eventually([&] { return has_every_run(spec_, log_.read_one()); }, std::chrono::seconds(2));
    return first_fault(spec_, log_.read_one());
  }

 private:
  struct HostNodeData {
    RunLog* log;
    unsigned slot;
  };

  static void log_run_on_host(void* data) {
    const auto [log, slot] = *static_cast<HostNodeData*>(data);
    std::copy_n(log->runs, RunLog::kSlots, log->runs_seen[slot]);
    ++std::atomic_ref(log->runs[slot]);
  }

  // Gives wrongly ordered work the time to overtake. A launch is free to wait for the held kernel,
  // hence the limits.
  static void release_after_launch(const std::stop_token& launched, KernelHold* hold) {
    using std::chrono::milliseconds;
    eventually([&] { return launched.stop_requested(); }, milliseconds(200));
    eventually([&] { return std::atomic_ref(hold->holding) != 0; }, milliseconds(200));
    std::this_thread::sleep_for(milliseconds(10));
    std::atomic_ref(hold->held_slot) = KernelHold{}.held_slot;
  }

  void launch_log_run(hipStream_t stream, unsigned slot) const {
    launch(kernels::log_run, {1, 1, 0, stream}, log_.data(), hold_.data(), slot);
  }

  Node add_log_run(const Graph& graph, unsigned slot, const Nodes& after = {}) const {
    return graph.add_kernel(after, kernels::log_run, {1, 1}, log_.data(), hold_.data(), slot);
  }

  Node add(int index, const Nodes& after) {
    const unsigned slot = 2 * index;
    const NodeKind kind = spec_.kinds[index];
    RunLog* log = log_.data();
    if (kind == NodeKind::kernel || kind == NodeKind::disabled_kernel)
      return add_log_run(graph_, slot, after);
    if (kind == NodeKind::empty) return graph_.add_empty(after);
    if (kind == NodeKind::host) {
      host_node_data_[index] = {log_.host(), slot};
      return graph_.add(hipHostNodeParams{log_run_on_host, &host_node_data_[index]}, after);
    }
    if (kind == NodeKind::copy || kind == NodeKind::disabled_copy) {
      return graph_.add_copy(log->runs_seen[slot], log->runs, sizeof log->runs, after);
    }
    if (kind == NodeKind::memset || kind == NodeKind::disabled_memset) {
      return graph_.add(word_memset(&log->runs[slot], 1, 1), after);
    }
    if (kind == NodeKind::event_record) {
      Node node = nullptr;
      REQUIRE_HIP(hipGraphAddEventRecordNode(&node, graph_, after.data(), after.size(),
                                             events_.emplace_back()));
      return node;
    }
    const Graph child;
    if (kind != NodeKind::empty_child) add_log_run(child, slot);
    if (kind == NodeKind::branched_child) add_log_run(child, slot + 1);
    return graph_.add_child(child, after);
  }

  Nodes parents_of(int index) const {
    Nodes parents;
    for (const auto& [from, to] : spec_.edges) {
      if (to == index) parents.push_back(nodes_[from]);
    }
    return parents;
  }

  int size() const { return spec_.kinds.size(); }

  void add_nodes_with_edges() {
    for (int i = 0; i < size(); ++i) nodes_[i] = add(i, parents_of(i));
  }

  void add_edges_afterwards() {
    for (int i = size() - 1; i >= 0; --i) nodes_[i] = add(i, {});
    for (const auto& [from, to] : spec_.edges) {
      REQUIRE_HIP(hipGraphAddDependencies(graph_, &nodes_[from], &nodes_[to], 1));
    }
  }

  void add_too_much_and_remove() {
    for (int i = 0; i < size(); ++i) nodes_[i] = add(i, {nodes_.begin(), nodes_.begin() + i});
    REQUIRE_HIP(hipGraphDestroyNode(add_log_run(graph_, 2 * kLaterWork, {nodes_[0]})));
    for (int to = 0; to < size(); ++to) {
      for (int from = 0; from < to; ++from) {
        if (std::count(spec_.edges.begin(), spec_.edges.end(), std::pair{from, to}) != 0) continue;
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
      launch_log_run(capture.stream(), 2 * i);
      nodes_[i] = capture_dependencies(capture.stream()).at(0);
    }
    continue_after(nodes_);
    graph_ = capture.end();
  }

  const GraphSpec& spec_;
  // In device memory if possible: a launch may wait, to copy or set host memory itself.
  const Buffer<RunLog> log_{1,
                            std::count(spec_.kinds.begin(), spec_.kinds.end(), NodeKind::host) == 0
                                ? MemoryKind::device
                                : MemoryKind::pinned};
  const Buffer<KernelHold> hold_{1, MemoryKind::pinned};
  // It shares no hardware queue with the graph's own streams, which would hide a missing wait.
  const Owned<hipStream_t, destroy_idle_stream> stream_ = separate_stream();
  std::array<HostNodeData, kEarlierWork> host_node_data_{};
  std::vector<Event> events_;
  Nodes nodes_;
  Graph graph_;
};

}  // namespace

const char* name_of(NodeKind kind) {
  constexpr const char* kNames[] = {
      "Kernel", "Host",          "Copy",       "Memset",         "Empty",        "EventRecord",
      "Child",  "BranchedChild", "EmptyChild", "DisabledKernel", "DisabledCopy", "DisabledMemset"};
  return kNames[static_cast<int>(kind)];
}

bool expect_order(const GraphSpec& spec, BuildMethod method, Random* random) {
  const LoggingGraph graph(spec, method);
  if (!graph.expect_shape()) return false;
  std::vector<unsigned> slots;
  for (const SlotUse& use : slot_uses(spec)) {
    if (use.can_be_held) slots.push_back(use.slot);
  }
  if (random != nullptr) slots = {random->pick(slots), random->pick(slots)};
  for (const unsigned slot : slots) {
    const std::string fault = graph.launch_holding(slot);
    if (fault.empty()) continue;
    fail(fmt::format("{}, with {} held back\n{}", fault, describe(slot / 2), describe(spec)));
    return false;
  }
  return true;
}

}  // namespace hipcts::graphs
