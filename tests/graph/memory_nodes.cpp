#include "common/device/steps.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"
#include "tests/graph/graphs.h"

// Allocation and free nodes.
namespace hipcts::graphs {
namespace {

const Citation kAllocationNodes = cuda_api("cudaGraphAddMemAllocNode");

constexpr unsigned kWords = 1000;
constexpr std::size_t kBytes = kWords * sizeof(unsigned);

hipMemAllocNodeParams allocation_parameters(std::size_t bytes) {
  hipMemAllocNodeParams parameters{};
  parameters.poolProps.allocType = hipMemAllocationTypePinned;
  parameters.poolProps.location.type = hipMemLocationTypeDevice;
  parameters.poolProps.location.id = settings().device;
  parameters.bytesize = bytes;
  return parameters;
}

// A chain that allocates and then stores input * 3 + 1 in the allocation.
struct AllocatingGraph {
  explicit AllocatingGraph(std::size_t bytes = kBytes) {
    hipMemAllocNodeParams parameters = allocation_parameters(bytes);
    const Node root = graph.add_empty();
    const hipError_t result =
        hipGraphAddMemAllocNode(&allocation, graph.get(), &root, 1, &parameters);
    if (result == hipErrorNotSupported && hipGetLastError() == result) require_memory_pools();
    require_success(result, "hipGraphAddMemAllocNode");
    expect_topology(graph, {root, allocation}, {{0, 1}});
    scratch = static_cast<unsigned*>(parameters.dptr);
    last = add_transform(graph, scratch, input.data(), {allocation});
  }

  static Node add_transform(const Graph& graph, unsigned* to, unsigned* from, const Nodes& after) {
    return graph.add_kernel(after, kernels::triple_and_add, covering(kWords), to, from, kWords, 1);
  }

  Node add_reader(const Graph& to, const Nodes& after) const {
    return add_transform(to, output.data(), scratch, after);
  }

  void expect_is_in_the_graph(Node node) const {
    expect_number("how often the new node is in the graph",
                  std::ranges::count(nodes_of(graph), node), 1);
  }

  Node add_reader_and_free() const {
    const Node reader = add_reader(graph, {last});
    Node node = nullptr;
    REQUIRE_HIP(hipGraphAddMemFreeNode(&node, graph.get(), &reader, 1, scratch));
    expect_is_in_the_graph(node);
    return node;
  }

  void read_in_stream() const {
    launch(kernels::triple_and_add, covering(kWords), output.data(), scratch, kWords, 1);
  }

  void expect_output_then_renew_input() {
    expect_mapped("the output", output.read(), [](unsigned x) { return 9 * x + 4; }, values);
    values = random_values<unsigned>(kWords, values[0]);
    input.write(values);
  }

  std::vector<unsigned> values = random_values<unsigned>(kWords);
  const Buffer<unsigned> input{values};
  const Buffer<unsigned> output{kWords};
  const Graph graph;
  Node allocation = nullptr;
  Node last = nullptr;
  unsigned* scratch = nullptr;
};

CONFORMANCE_TEST(
    GraphMemory, ServesNodesBetweenAllocationAndFree,
    covers("hipGraphAddMemAllocNode", "hipGraphAddMemFreeNode"),
    promises(
        "In every launch, kernels between an allocation node and its free node can use the memory.",
        kAllocationNodes)) {
  AllocatingGraph allocating;
  allocating.add_reader_and_free();
  const GraphExec exec(allocating.graph);
  for (int i = 0; i < 3; ++i) {
    exec.run();
    allocating.expect_output_then_renew_input();
  }
}

CONFORMANCE_TEST(GraphMemory, GettersGiveTheAllocation,
                 covers("hipGraphMemAllocNodeGetParams", "hipGraphMemFreeNodeGetParams"),
                 promises("The getters of allocation and free nodes give their parameters, and "
                          "refuse the other type.",
                          hip_api("hipGraphMemAllocNodeGetParams") +
                              hip_api("hipGraphMemFreeNodeGetParams"))) {
  const AllocatingGraph allocating;
  const Node free = allocating.add_reader_and_free();
  expect_type(allocating.allocation, kAllocationNode);
  expect_type(free, kFreeNode);
  auto got = poisoned<hipMemAllocNodeParams>();
  REQUIRE_HIP(hipGraphMemAllocNodeGetParams(allocating.allocation, &got));
  expect_address("dptr", got.dptr, allocating.scratch);
  expect_number("bytesize", got.bytesize, kBytes);
  expect_number("location.id", got.poolProps.location.id, settings().device);
  auto* freed = poisoned<void*>();
  REQUIRE_HIP(hipGraphMemFreeNodeGetParams(free, &freed));
  expect_address("the freed address", freed, allocating.scratch);
  EXPECT_HIP_ERROR(hipGraphMemAllocNodeGetParams(free, &got), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipGraphMemFreeNodeGetParams(allocating.allocation, &freed),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(GraphMemory, OutlivesTheLaunchUntilAStreamFreesIt,
                 covers("hipGraphAddMemAllocNode"),
                 promises("Memory that a graph does not free keeps its contents after the launch, "
                          "until hipFreeAsync.",
                          kAllocationNodes)) {
  AllocatingGraph allocating;
  const GraphExec exec(allocating.graph);
  exec.run();
  allocating.read_in_stream();
  REQUIRE_HIP(hipFreeAsync(allocating.scratch, nullptr));
  allocating.expect_output_then_renew_input();
}

CONFORMANCE_TEST(GraphMemory, IsAllocatedAgainOnceFreed, covers("hipGraphAddMemAllocNode"),
                 promises("After hipFree of its allocation, a graph can be launched again.",
                          kAllocationNodes)) {
  AllocatingGraph allocating;
  allocating.add_reader(allocating.graph, {allocating.last});
  const GraphExec exec(allocating.graph);
  for (int i = 0; i < 2; ++i) {
    exec.run();
    allocating.expect_output_then_renew_input();
    REQUIRE_HIP(hipFree(allocating.scratch));
  }
}

CONFORMANCE_TEST(
    GraphMemory, IsFreedByAnotherGraph, covers("hipGraphAddMemFreeNode"),
    promises(
        "Another graph can read and free a graph's allocation, so that the first can run again.",
        kAllocationNodes)) {
  AllocatingGraph allocating;
  const Graph freeing;
  const Node reader = allocating.add_reader(freeing, {});
  Node free = nullptr;
  REQUIRE_HIP(hipGraphAddMemFreeNode(&free, freeing.get(), &reader, 1, allocating.scratch));
  expect_topology(freeing, {reader, free}, {{0, 1}});
  const GraphExec allocating_exec(allocating.graph);
  const GraphExec freeing_exec(freeing);
  for (int i = 0; i < 2; ++i) {
    allocating_exec.run();
    freeing_exec.run();
    allocating.expect_output_then_renew_input();
  }
}

CONFORMANCE_TEST(GraphMemory, IsFreedByADriverStyleNode, covers("hipDrvGraphAddMemFreeNode"),
                 promises("A node from hipDrvGraphAddMemFreeNode frees the allocation, so that the "
                          "graph can run again.",
                          hip_api("hipDrvGraphAddMemFreeNode") + kAllocationNodes)) {
  AllocatingGraph allocating;
  const Node reader = allocating.add_reader(allocating.graph, {allocating.last});
  Node free = nullptr;
  REQUIRE_HIP(hipDrvGraphAddMemFreeNode(&free, allocating.graph.get(), &reader, 1,
                                        to_deviceptr(allocating.scratch)));
  allocating.expect_is_in_the_graph(free);
  const GraphExec exec(allocating.graph);
  for (int i = 0; i < 2; ++i) {
    exec.run();
    allocating.expect_output_then_renew_input();
  }
}

CONFORMANCE_TEST(
    GraphMemory, IsFreedAtTheNextLaunchOnRequest, covers("hipGraphInstantiateWithFlags"),
    promises(
        "With AutoFreeOnLaunch, a graph can be launched again while its allocation is not freed.",
        hip_api("hipGraphInstantiateFlagAutoFreeOnLaunch") +
            cuda_api("cudaGraphInstantiateWithFlags"))) {
  AllocatingGraph allocating;
  GraphExec exec;
  REQUIRE_HIP(hipGraphInstantiateWithFlags(exec.out(), allocating.graph,
                                           hipGraphInstantiateFlagAutoFreeOnLaunch));
  for (int i = 0; i < 3; ++i) {
    exec.run();
    allocating.read_in_stream();
    allocating.expect_output_then_renew_input();
  }
  REQUIRE_HIP(hipFree(allocating.scratch));
}

CONFORMANCE_TEST(GraphMemory, BlocksTheNextLaunchWhileUnfreed, covers("hipGraphLaunch"),
                 promises("hipGraphLaunch returns hipErrorInvalidValue while the last launch's "
                          "allocation is not freed.",
                          cuda_api("cudaGraphLaunch"))) {
  const AllocatingGraph allocating;
  const GraphExec exec(allocating.graph);
  exec.run();
  EXPECT_HIP_ERROR(hipGraphLaunch(exec, nullptr), hipErrorInvalidValue);
  REQUIRE_HIP(hipFree(allocating.scratch));
}

// A graph that passes the input through an allocation of its own.
void expect_passes_through_allocation(
    const std::function<Graph(const Buffer<unsigned>& words)>& build) {
  const Buffer<unsigned> words(std::vector(kWords, 1U));
  const GraphExec exec(build(words));
  exec.run();
  exec.run();
  expect_all("words tripled and increased four times", words.read(), 121U);
}

CONFORMANCE_TEST(
    GraphMemory, IsCapturedFromAStream, covers("hipMallocAsync", "hipFreeAsync"),
    promises("Captured hipMallocAsync and hipFreeAsync allocate and free in every launch.",
             cuda_guide("Graph Memory Nodes"))) {
  require_memory_pools();
  expect_passes_through_allocation([](const Buffer<unsigned>& words) {
    Capture capture;
    const Launch shape = covering(kWords, capture.stream());
    unsigned* scratch = nullptr;
    REQUIRE_HIP(hipMallocAsync(reinterpret_cast<void**>(&scratch), kBytes, shape.stream));
    launch(kernels::triple_and_add, shape, scratch, words.data(), kWords, 1);
    launch(kernels::triple_and_add, shape, words.data(), scratch, kWords, 1);
    REQUIRE_HIP(hipFreeAsync(scratch, shape.stream));
    return capture.end();
  });
}

CONFORMANCE_TEST(
    GraphMemory, ComesFromGenericNodes, covers("hipGraphAddNode"),
    promises("hipGraphAddNode adds allocation and free nodes, and gives the address in alloc.dptr.",
             cuda_api("cudaGraphAddNode"))) {
  expect_passes_through_allocation([](const Buffer<unsigned>& words) {
    Graph graph;
    hipGraphNodeParams allocation{};
    allocation.type = kAllocationNode;
    allocation.alloc = allocation_parameters(kBytes);
    Node node = nullptr;
    REQUIRE_HIP(hipGraphAddNode(&node, graph.get(), nullptr, 0, &allocation));
    auto* scratch = static_cast<unsigned*>(allocation.alloc.dptr);
    const Node writer = AllocatingGraph::add_transform(graph, scratch, words.data(), {node});
    const Node reader = AllocatingGraph::add_transform(graph, words.data(), scratch, {writer});
    hipGraphNodeParams free{};
    free.type = kFreeNode;
    free.free.dptr = scratch;
    REQUIRE_HIP(hipGraphAddNode(&node, graph.get(), &reader, 1, &free));
    return graph;
  });
}

CONFORMANCE_TABLE(GraphMemoryRestrictions) {
  const auto add = [](const RowName& name, const char* function, const char* refused,
                      const Citation& written_in, hipError_t (*call)(const AllocatingGraph&)) {
    add_test(
        "GraphMemory", std::string("Forbids") + name,
        {covers(function), promises(fmt::format("{} refuses {}.", function, refused), written_in),
         from_row(name), from_level(Level::standard)},
        [=] {
          const AllocatingGraph allocating;
          allocating.add_reader_and_free();
          const GraphExec exec(allocating.graph);
          expect_error(call(allocating), {hipErrorNotSupported, hipErrorInvalidValue}, function);
        });
  };
  add("Cloning", "hipGraphClone", "a graph that has an allocation node", kAllocationNodes,
      [](const AllocatingGraph& allocating) {
        hipGraph_t clone = nullptr;
        return hipGraphClone(&clone, allocating.graph);
      });
  add("ASecondInstance", "hipGraphInstantiate",
      "a graph that allocates while it has another executable graph", kAllocationNodes,
      [](const AllocatingGraph& allocating) {
        hipGraphExec_t exec = nullptr;
        return hipGraphInstantiate(&exec, allocating.graph, nullptr, nullptr, 0);
      });
  add("DestroyingItsNode", "hipGraphDestroyNode", "an allocation node", kAllocationNodes,
      [](const AllocatingGraph& allocating) { return hipGraphDestroyNode(allocating.allocation); });
  add("RemovingEdges", "hipGraphRemoveDependencies",
      "an edge of a graph that has an allocation node", kAllocationNodes,
      [](const AllocatingGraph& allocating) {
        return hipGraphRemoveDependencies(allocating.graph, &allocating.allocation,
                                          &allocating.last, 1);
      });
  add("ASecondFree", "hipGraphAddMemFreeNode", "an allocation that the graph already frees",
      cuda_api("cudaGraphAddMemFreeNode"), [](const AllocatingGraph& allocating) {
        Node node = nullptr;
        return hipGraphAddMemFreeNode(&node, allocating.graph.get(), &allocating.last, 1,
                                      allocating.scratch);
      });
  add("FreeingOrdinaryMemory", "hipGraphAddMemFreeNode", "memory from hipMalloc",
      cuda_api("cudaGraphAddMemFreeNode"), [](const AllocatingGraph& allocating) {
        Node node = nullptr;
        return hipGraphAddMemFreeNode(&node, allocating.graph.get(), nullptr, 0,
                                      allocating.input.data());
      });
  add("AnEmptyAllocation", "hipGraphAddMemAllocNode", "a bytesize of 0",
      document("no document; such a node has no address to give"),
      [](const AllocatingGraph& allocating) {
        Node node = nullptr;
        hipMemAllocNodeParams parameters = allocation_parameters(0);
        return hipGraphAddMemAllocNode(&node, allocating.graph.get(), nullptr, 0, &parameters);
      });
}

std::uint64_t usage(hipGraphMemAttributeType attribute) {
  auto bytes = poisoned<std::uint64_t>();
  REQUIRE_HIP(hipDeviceGetGraphMemAttribute(settings().device, attribute, &bytes));
  return bytes;
}

// The counts are the process's, so no other test may have added to them.
CONFORMANCE_TEST(GraphMemory, IsCountedTrimmedAndForgotten,
                 covers("hipDeviceGetGraphMemAttribute", "hipDeviceSetGraphMemAttribute",
                        "hipDeviceGraphMemTrim"),
                 fresh_process(), from_level(Level::standard),
                 promises("Graph memory is counted until it is freed and trimmed, and its peaks "
                          "until they are reset.",
                          cuda_api("cudaDeviceGetGraphMemAttribute") +
                              cuda_api("cudaDeviceSetGraphMemAttribute") +
                              hip_api("hipDeviceGraphMemTrim"))) {
  select_test_device();
  constexpr std::size_t kLarge = 4 << 20;
  enum Amount { zero_bytes, large };
  struct Usage {
    Amount current;
    Amount peak;
  };
  const auto expect_usage = [](const char* when, Usage want) {
    const auto expect = [&](const char* name, hipGraphMemAttributeType attribute, Amount amount) {
      const std::uint64_t bytes = usage(attribute);
      if (amount == large ? bytes >= kLarge && bytes <= device_properties().totalGlobalMem
                          : bytes == 0)
        return count_values_checked(1);
      fail(fmt::format("{} {}: got {}, want {}", name, when, bytes,
                       amount == large ? "at least 4 MiB" : "0"));
    };
    expect("used memory", hipGraphMemAttrUsedMemCurrent, want.current);
    expect("reserved memory", hipGraphMemAttrReservedMemCurrent, want.current);
    expect("the peak of used memory", hipGraphMemAttrUsedMemHigh, want.peak);
    expect("the peak of reserved memory", hipGraphMemAttrReservedMemHigh, want.peak);
  };
  expect_usage("at first", {.current = zero_bytes, .peak = zero_bytes});
  {
    const AllocatingGraph allocating(kLarge);
    const GraphExec exec(allocating.graph);
    exec.run();
    REQUIRE_HIP(hipDeviceGraphMemTrim(settings().device));
    expect_usage("while allocated", {.current = large, .peak = large});
    REQUIRE_HIP(hipFreeAsync(allocating.scratch, nullptr));
    synchronize();
  }
  REQUIRE_HIP(hipDeviceGraphMemTrim(settings().device));
  expect_usage("after the trim", {.current = zero_bytes, .peak = large});
  for (const auto peak : {hipGraphMemAttrUsedMemHigh, hipGraphMemAttrReservedMemHigh}) {
    std::uint64_t zero = 0;
    REQUIRE_HIP(hipDeviceSetGraphMemAttribute(settings().device, peak, &zero));
  }
  expect_usage("after the reset", {.current = zero_bytes, .peak = zero_bytes});
}

}  // namespace
}  // namespace hipcts::graphs
