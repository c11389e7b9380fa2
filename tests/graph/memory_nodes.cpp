#include "common/device/steps.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"
#include "tests/graph/graphs.h"

// Allocation and free nodes, after the documentation of cudaGraphAddMemAllocNode.
namespace hipcts::graphs {
namespace {

constexpr unsigned kWords = 1000;
constexpr std::size_t kBytes = kWords * sizeof(unsigned);

hipMemAllocNodeParams request(std::size_t bytes) {
  hipMemAllocNodeParams parameters{};
  parameters.poolProps.allocType = hipMemAllocationTypePinned;
  parameters.poolProps.location.type = hipMemLocationTypeDevice;
  parameters.poolProps.location.id = settings().device;
  parameters.bytesize = bytes;
  return parameters;
}

// A chain that allocates and then stores input * 3 + 1 in the allocation.
struct Producer {
  explicit Producer(std::size_t bytes = kBytes) {
    hipMemAllocNodeParams parameters = request(bytes);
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

  Node add_reader_and_free() const {
    const Node reader = add_reader(graph, {last});
    Node node = nullptr;
    REQUIRE_HIP(hipGraphAddMemFreeNode(&node, graph.get(), &reader, 1, scratch));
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

CONFORMANCE_TEST(GraphMemory, ServesNodesBetweenAllocationAndFree,
                 covers("hipGraphAddMemAllocNode", "hipGraphAddMemFreeNode")) {
  Producer producer;
  producer.add_reader_and_free();
  const GraphExec instance(producer.graph);
  for (int i = 0; i < 3; ++i) {
    instance.run();
    producer.expect_output_then_renew_input();
  }
}

CONFORMANCE_TEST(GraphMemory, GettersGiveTheAllocation,
                 covers("hipGraphMemAllocNodeGetParams", "hipGraphMemFreeNodeGetParams")) {
  const Producer producer;
  const Node free = producer.add_reader_and_free();
  expect_type(producer.allocation, kAllocationNode);
  expect_type(free, kFreeNode);
  auto got = poisoned<hipMemAllocNodeParams>();
  REQUIRE_HIP(hipGraphMemAllocNodeGetParams(producer.allocation, &got));
  expect_address("dptr", got.dptr, producer.scratch);
  expect_number("bytesize", got.bytesize, kBytes);
  expect_number("location.id", got.poolProps.location.id, settings().device);
  auto* freed = poisoned<void*>();
  REQUIRE_HIP(hipGraphMemFreeNodeGetParams(free, &freed));
  expect_address("the freed address", freed, producer.scratch);
  EXPECT_HIP_ERROR(hipGraphMemAllocNodeGetParams(free, &got), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipGraphMemFreeNodeGetParams(producer.allocation, &freed), hipErrorInvalidValue);
}

CONFORMANCE_TEST(GraphMemory, OutlivesTheLaunchUntilAStreamFreesIt,
                 covers("hipGraphAddMemAllocNode")) {
  Producer producer;
  const GraphExec instance(producer.graph);
  instance.run();
  producer.read_in_stream();
  REQUIRE_HIP(hipFreeAsync(producer.scratch, nullptr));
  producer.expect_output_then_renew_input();
}

CONFORMANCE_TEST(GraphMemory, IsAllocatedAgainOnceFreed, covers("hipGraphAddMemAllocNode")) {
  Producer producer;
  producer.add_reader(producer.graph, {producer.last});
  const GraphExec instance(producer.graph);
  for (int i = 0; i < 2; ++i) {
    instance.run();
    producer.expect_output_then_renew_input();
    REQUIRE_HIP(hipFree(producer.scratch));
  }
}

// The next launch of the producer shows that the allocation was freed.
CONFORMANCE_TEST(GraphMemory, IsFreedByAnotherGraph, covers("hipGraphAddMemFreeNode")) {
  Producer producer;
  const Graph consumer;
  const Node reader = producer.add_reader(consumer, {});
  Node free = nullptr;
  REQUIRE_HIP(hipGraphAddMemFreeNode(&free, consumer.get(), &reader, 1, producer.scratch));
  expect_topology(consumer, {reader, free}, {{0, 1}});
  const GraphExec producing(producer.graph);
  const GraphExec consuming(consumer);
  for (int i = 0; i < 2; ++i) {
    producing.run();
    consuming.run();
    producer.expect_output_then_renew_input();
  }
}

CONFORMANCE_TEST(GraphMemory, IsFreedByADriverStyleNode, covers("hipDrvGraphAddMemFreeNode")) {
  Producer producer;
  const Node reader = producer.add_reader(producer.graph, {producer.last});
  Node free = nullptr;
  REQUIRE_HIP(hipDrvGraphAddMemFreeNode(&free, producer.graph.get(), &reader, 1,
                                        to_deviceptr(producer.scratch)));
  const GraphExec instance(producer.graph);
  for (int i = 0; i < 2; ++i) {
    instance.run();
    producer.expect_output_then_renew_input();
  }
}

CONFORMANCE_TEST(GraphMemory, IsFreedAtTheNextLaunchOnRequest,
                 covers("hipGraphInstantiateWithFlags")) {
  Producer producer;
  GraphExec instance;
  REQUIRE_HIP(hipGraphInstantiateWithFlags(instance.out(), producer.graph,
                                           hipGraphInstantiateFlagAutoFreeOnLaunch));
  for (int i = 0; i < 3; ++i) {
    instance.run();
    producer.read_in_stream();
    producer.expect_output_then_renew_input();
  }
  REQUIRE_HIP(hipFree(producer.scratch));
}

CONFORMANCE_TEST(GraphMemory, BlocksTheNextLaunchWhileUnfreed, covers("hipGraphLaunch")) {
  const Producer producer;
  const GraphExec instance(producer.graph);
  instance.run();
  EXPECT_HIP_ERROR(hipGraphLaunch(instance, nullptr), hipErrorInvalidValue);
  REQUIRE_HIP(hipFree(producer.scratch));
}

// A graph that passes the input through an allocation of its own.
void expect_relays(const std::function<Graph(const Buffer<unsigned>& words)>& build) {
  const Buffer<unsigned> words(std::vector(kWords, 1U));
  const GraphExec instance(build(words));
  instance.run();
  instance.run();
  expect_all("words tripled and increased four times", words.read(), 121U);
}

CONFORMANCE_TEST(GraphMemory, IsCapturedFromAStream, covers("hipMallocAsync", "hipFreeAsync")) {
  require_memory_pools();
  expect_relays([](const Buffer<unsigned>& words) {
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

CONFORMANCE_TEST(GraphMemory, ComesFromGenericNodes, covers("hipGraphAddNode")) {
  expect_relays([](const Buffer<unsigned>& words) {
    Graph graph;
    hipGraphNodeParams allocation{};
    allocation.type = kAllocationNode;
    allocation.alloc = request(kBytes);
    Node node = nullptr;
    REQUIRE_HIP(hipGraphAddNode(&node, graph.get(), nullptr, 0, &allocation));
    auto* scratch = static_cast<unsigned*>(allocation.alloc.dptr);
    const Node writer = Producer::add_transform(graph, scratch, words.data(), {node});
    const Node reader = Producer::add_transform(graph, words.data(), scratch, {writer});
    hipGraphNodeParams free{};
    free.type = kFreeNode;
    free.free.dptr = scratch;
    REQUIRE_HIP(hipGraphAddNode(&node, graph.get(), &reader, 1, &free));
    return graph;
  });
}

CONFORMANCE_TABLE(GraphMemoryRestrictions) {
  const auto add = [](const char* name, const char* function, hipError_t (*call)(const Producer&)) {
    add_test("GraphMemory", std::string("Forbids") + name,
             {covers(function), from_level(Level::standard)}, [=] {
               const Producer producer;
               producer.add_reader_and_free();
               const GraphExec instance(producer.graph);
               expect_error(call(producer), {hipErrorNotSupported, hipErrorInvalidValue}, function);
             });
  };
  add("Cloning", "hipGraphClone", [](const Producer& producer) {
    hipGraph_t clone = nullptr;
    return hipGraphClone(&clone, producer.graph);
  });
  add("ASecondInstance", "hipGraphInstantiate", [](const Producer& producer) {
    hipGraphExec_t instance = nullptr;
    return hipGraphInstantiate(&instance, producer.graph, nullptr, nullptr, 0);
  });
  add("DestroyingItsNode", "hipGraphDestroyNode",
      [](const Producer& producer) { return hipGraphDestroyNode(producer.allocation); });
  add("RemovingEdges", "hipGraphRemoveDependencies", [](const Producer& producer) {
    return hipGraphRemoveDependencies(producer.graph, &producer.allocation, &producer.last, 1);
  });
  add("ASecondFree", "hipGraphAddMemFreeNode", [](const Producer& producer) {
    Node node = nullptr;
    return hipGraphAddMemFreeNode(&node, producer.graph.get(), &producer.last, 1, producer.scratch);
  });
  add("FreeingOrdinaryMemory", "hipGraphAddMemFreeNode", [](const Producer& producer) {
    Node node = nullptr;
    return hipGraphAddMemFreeNode(&node, producer.graph.get(), nullptr, 0, producer.input.data());
  });
  add("AnEmptyAllocation", "hipGraphAddMemAllocNode", [](const Producer& producer) {
    Node node = nullptr;
    hipMemAllocNodeParams parameters = request(0);
    return hipGraphAddMemAllocNode(&node, producer.graph.get(), nullptr, 0, &parameters);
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
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  constexpr std::size_t kLarge = 4 << 20;
  const auto expect_usage = [](const char* when, bool current, bool high) {
    const auto expect = [&](const char* name, hipGraphMemAttributeType attribute, bool large) {
      const std::uint64_t bytes = usage(attribute);
      if (large ? bytes >= kLarge && bytes <= device_properties().totalGlobalMem : bytes == 0)
        return count_values_checked(1);
      fail(
          fmt::format("{} {}: got {}, want {}", name, when, bytes, large ? "at least 4 MiB" : "0"));
    };
    expect("used memory", hipGraphMemAttrUsedMemCurrent, current);
    expect("reserved memory", hipGraphMemAttrReservedMemCurrent, current);
    expect("the peak of used memory", hipGraphMemAttrUsedMemHigh, high);
    expect("the peak of reserved memory", hipGraphMemAttrReservedMemHigh, high);
  };
  expect_usage("at first", false, false);
  {
    const Producer producer(kLarge);
    const GraphExec instance(producer.graph);
    instance.run();
    REQUIRE_HIP(hipDeviceGraphMemTrim(settings().device));
    expect_usage("while allocated", true, true);
    REQUIRE_HIP(hipFreeAsync(producer.scratch, nullptr));
    synchronize();
  }
  REQUIRE_HIP(hipDeviceGraphMemTrim(settings().device));
  expect_usage("after the trim", false, true);
  for (const auto peak : {hipGraphMemAttrUsedMemHigh, hipGraphMemAttrReservedMemHigh}) {
    std::uint64_t zero = 0;
    REQUIRE_HIP(hipDeviceSetGraphMemAttribute(settings().device, peak, &zero));
  }
  expect_usage("after the reset", false, false);
}

}  // namespace
}  // namespace hipcts::graphs
