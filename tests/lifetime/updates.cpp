#include "kernels/graph/nodes.h"
#include "kernels/lifetime/words.h"
#include "tests/graph/graphs.h"
#include "tests/lifetime/rows.h"

// Each way to change a node, of a graph or of an executable graph that lives on.
namespace hipcts::lifetime {
namespace {

using graphs::Graph;
using graphs::GraphExec;
using graphs::Node;

constexpr std::size_t kWordSize = sizeof(unsigned);

// AMD keeps a graph's kernel arguments in chunks of 128 KiB, and each window must fill one: with a
// WideArgument, or with the 128 bytes or more of a memset or a copy.
constexpr unsigned kWideChanges = 64;
constexpr unsigned kNarrowChanges = 1280;

// The parameters of each type of node, such that it stores `value` in `target`.
struct NodeParameters {
  NodeParameters(const Buffer<unsigned>& target, unsigned value)
      : to(target.data()), source(std::vector{value}), host_store{target.host(), value} {
    wide.value = value;
    copy.srcPtr = make_hipPitchedPtr(source.data(), kWordSize, kWordSize, 1);
    copy.dstPtr = make_hipPitchedPtr(to, kWordSize, kWordSize, 1);
    copy.extent = {kWordSize, 1, 1};
    copy.kind = hipMemcpyDeviceToDevice;
    child.add(kernel);
  }

  unsigned* to;
  const Buffer<unsigned> source;
  kernels::WideArgument wide{};
  void* arguments[2] = {&to, &wide};
  hipKernelNodeParams kernel =
      graphs::kernel_parameters(address_of(kernels::store_wide_argument), {1, 1}, arguments);
  hipMemsetParams memset = graphs::word_memset(to, 1, source.read_one());
  hipMemcpy3DParms copy{};
  HostStore host_store;
  hipHostNodeParams host{HostStore::run, &host_store};
  const Graph child;
  const Event event{hipEventDisableTiming};
  // The node that is made of them, alone in its graph.
  const Graph graph;
  Node node = nullptr;
};

using Add = Node (*)(NodeParameters&);
using Change = hipError_t (*)(hipGraphExec_t, Node, NodeParameters&);

Node add_kernel_node(NodeParameters& p) { return p.graph.add(p.kernel); }
Node add_memset_node(NodeParameters& p) { return p.graph.add(p.memset); }
Node add_host_node(NodeParameters& p) { return p.graph.add(p.host); }
Node add_child_node(NodeParameters& p) { return p.graph.add_child(p.child); }
Node add_1d_copy_node(NodeParameters& p) {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddMemcpyNode1D(&node, p.graph, nullptr, 0, p.to, p.source.data(), kWordSize,
                                      hipMemcpyDeviceToDevice));
  return node;
}

Node add_copy_node(NodeParameters& p) {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddMemcpyNode(&node, p.graph, nullptr, 0, &p.copy));
  return node;
}

hipError_t update_whole_graph(hipGraphExec_t exec, Node, NodeParameters& p) {
  Node culprit = nullptr;
  hipGraphExecUpdateResult why{};
  return hipGraphExecUpdate(exec, p.graph, &culprit, &why);
}

struct UpdateRow {
  RowName name;
  const char* function;
  Add add;
  Change change;
  unsigned changes = kNarrowChanges;  // in a window
  MemoryKind target = MemoryKind::device;
};

const UpdateRow kUpdates[] = {
    // A window of this one takes the 2 MiB by which hipMemGetInfo moves.
    {"UpdateOfKernel", "hipGraphExecUpdate", add_kernel_node, update_whole_graph,
     10 * kWideChanges},
    {"UpdateOfMemset", "hipGraphExecUpdate", add_memset_node, update_whole_graph},
    {"UpdateOfCopy", "hipGraphExecUpdate", add_1d_copy_node, update_whole_graph},
    {"UpdateOfHostNode", "hipGraphExecUpdate", add_host_node, update_whole_graph, kHostOnly,
     MemoryKind::pinned},
    {"UpdateOfChild", "hipGraphExecUpdate", add_child_node, update_whole_graph, kWideChanges},
    {"Kernel", "hipGraphExecKernelNodeSetParams", add_kernel_node,
     [](auto exec, Node node, auto& p) {
       return hipGraphExecKernelNodeSetParams(exec, node, &p.kernel);
     },
     kWideChanges},
    {"Memset", "hipGraphExecMemsetNodeSetParams", add_memset_node,
     [](auto exec, Node node, auto& p) {
       return hipGraphExecMemsetNodeSetParams(exec, node, &p.memset);
     }},
    {"Copy", "hipGraphExecMemcpyNodeSetParams", add_copy_node,
     [](auto exec, Node node, auto& p) {
       return hipGraphExecMemcpyNodeSetParams(exec, node, &p.copy);
     }},
    {"Copy1D", "hipGraphExecMemcpyNodeSetParams1D", add_1d_copy_node,
     [](auto exec, Node node, auto& p) {
       return hipGraphExecMemcpyNodeSetParams1D(exec, node, p.to, p.source.data(), kWordSize,
                                                hipMemcpyDeviceToDevice);
     }},
    {"CopyFromSymbol", "hipGraphExecMemcpyNodeSetParamsFromSymbol",
     [](NodeParameters& p) {
       const std::size_t offset = p.wide.value * kWordSize;
       const void* const symbol = kernels::graph_symbol(0);
       REQUIRE_HIP(hipMemcpyToSymbol(symbol, &p.wide.value, kWordSize, offset));
       const Node root = p.graph.add_empty();
       Node node = nullptr;
       REQUIRE_HIP(hipGraphAddMemcpyNodeFromSymbol(&node, p.graph, &root, 1, p.to, symbol,
                                                   kWordSize, offset, hipMemcpyDeviceToDevice));
       return node;
     },
     [](auto exec, Node node, auto& p) {
       return hipGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, p.to, kernels::graph_symbol(0),
                                                        kWordSize, p.wide.value * kWordSize,
                                                        hipMemcpyDeviceToDevice);
     }},
    {"CopyToSymbol", "hipGraphExecMemcpyNodeSetParamsToSymbol",
     [](NodeParameters& p) {
       const void* const symbol = kernels::graph_symbol(0);
       void* address = nullptr;
       REQUIRE_HIP(hipGetSymbolAddress(&address, symbol));
       Node node = nullptr;
       REQUIRE_HIP(hipGraphAddMemcpyNodeToSymbol(&node, p.graph, nullptr, 0, symbol,
                                                 p.source.data(), kWordSize, 0,
                                                 hipMemcpyDeviceToDevice));
       p.graph.add_copy(p.to, address, kWordSize, {node});
       return node;
     },
     [](auto exec, Node node, auto& p) {
       return hipGraphExecMemcpyNodeSetParamsToSymbol(exec, node, kernels::graph_symbol(0),
                                                      p.source.data(), kWordSize, 0,
                                                      hipMemcpyDeviceToDevice);
     }},
    {"HostNode", "hipGraphExecHostNodeSetParams", add_host_node,
     [](auto exec, Node node, auto& p) {
       return hipGraphExecHostNodeSetParams(exec, node, &p.host);
     },
     kHostOnly, MemoryKind::pinned},
    {"Child", "hipGraphExecChildGraphNodeSetParams", add_child_node,
     [](auto exec, Node node, auto& p) {
       return hipGraphExecChildGraphNodeSetParams(exec, node, p.child);
     },
     kWideChanges},
    {"AnyNode", "hipGraphExecNodeSetParams", add_kernel_node,
     [](auto exec, Node node, auto& p) {
       hipGraphNodeParams parameters{};
       parameters.type = hipGraphNodeTypeKernel;
       parameters.kernel = p.kernel;
       return hipGraphExecNodeSetParams(exec, node, &parameters);
     },
     kWideChanges},
};

void expect_stores(const GraphExec& exec, const Stream& stream, const Buffer<unsigned>& target,
                   unsigned value) {
  REQUIRE_HIP(hipGraphLaunch(exec, stream));
  stream.synchronize();
  expect_number("what the changed node stored", target.read_one(), value);
}

// Changes back and forth, between a launch of the first version and one of the second.
void repeat_update(const UpdateRow& row) {
  const Buffer<unsigned> target(1, row.target);
  const Stream stream;
  NodeParameters versions[] = {{target, 1}, {target, 2}};
  for (NodeParameters& version : versions) version.node = row.add(version);
  const GraphExec exec(versions[0].graph);
  expect_stores(exec, stream, target, 1);
  expect_no_leak(row.changes, [&](unsigned n) {
    require_success(row.change(exec, versions[0].node, versions[n % 2]), row.function);
    // Some setters succeed and leave an error, which has a test of its own.
    static_cast<void>(hipGetLastError());
  });
  expect_stores(exec, stream, target, 2);
}

CONFORMANCE_TABLE(GraphUpdates) {
  for (const UpdateRow& row : kUpdates) {
    add_test("UpdateLifetime", row.name,
             {covers(row.function), from_row(row.name), from_level(Level::standard),
              promises(fmt::format("{} can change one executable graph again and again, and the "
                                   "process holds no more for it.",
                                   row.function),
                       hip_api(row.function))},
             [&row] { repeat_update(row); });
  }
}

const std::vector<Row> kOtherChanges{
    {"KernelOfGraph",
     {"hipGraphKernelNodeSetParams"},
     [] {
       const Buffer<unsigned> target(1);
       NodeParameters versions[] = {{target, 1}, {target, 2}};
       const Node node = add_kernel_node(versions[0]);
       expect_no_leak(kHostOnly, [&](unsigned n) {
         REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &versions[n % 2].kernel));
       });
       expect_stores(GraphExec(versions[0].graph), Stream(), target, 2);
     }},
    {"Enabling",
     {"hipGraphNodeSetEnabled"},
     [] {
       const Buffer<unsigned> target(1);
       NodeParameters parameters(target, 1);
       const Node node = add_kernel_node(parameters);
       const GraphExec exec(parameters.graph);
       expect_no_leak(2 * kWideChanges, [&](unsigned n) {
         REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), node, n % 2));
       });
       expect_stores(exec, Stream(), target, 1);
     }},
    {"EventNodes",
     {"hipGraphExecEventRecordNodeSetEvent", "hipGraphExecEventWaitNodeSetEvent"},
     [] {
       const Buffer<unsigned> target(1);
       NodeParameters p(target, 1);
       const Event other(hipEventDisableTiming);
       Node record = nullptr;
       Node wait = nullptr;
       REQUIRE_HIP(hipGraphAddEventRecordNode(&record, p.graph, nullptr, 0, p.event));
       REQUIRE_HIP(hipGraphAddEventWaitNode(&wait, p.graph, &record, 1, p.event));
       p.graph.add(p.kernel, {wait});
       const GraphExec exec(p.graph);
       expect_no_leak(kHostOnly, [&](unsigned n) {
         const Event& event = n % 2 == 0 ? p.event : other;
         REQUIRE_HIP(hipGraphExecEventRecordNodeSetEvent(exec, record, event));
         REQUIRE_HIP(hipGraphExecEventWaitNodeSetEvent(exec, wait, event));
       });
       expect_stores(exec, Stream(), target, 1);
     }},
};

CONFORMANCE_TABLE(OtherGraphChanges) { add_rows("UpdateLifetime", kOtherChanges); }

}  // namespace
}  // namespace hipcts::lifetime
