#include "common/hip/attributes.h"
#include "kernels/graph/nodes.h"
#include "tests/graph/operation.h"

namespace hipcts::graphs {
namespace {

// A launch in three dimensions, with dynamic shared memory.
struct LaunchIn3D {
  static constexpr unsigned kWords = 300;

  void expect_ran() const {
    expect_values("grid, block and shared sum", results.read(),
                  {2, 3, 4, 5, 6, 7, kWords * (kWords + 1) / 2});
  }

  Buffer<unsigned> results{7};
  unsigned* output = results.data();
  unsigned words = kWords;
  void* arguments[2] = {&output, &words};
  hipKernelNodeParams parameters =
      kernel_parameters(address_of(kernels::describe_launch),
                        {{2, 3, 4}, {5, 6, 7}, kWords * sizeof(unsigned)}, arguments);
};

CONFORMANCE_TEST(
    GraphKernelNode, GetsItsShapeAndSharedMemory, covers("hipGraphAddKernelNode"),
    promises("A kernel node runs with the gridDim, blockDim and sharedMemBytes that it was given.",
             cuda_api("cudaGraphAddKernelNode"))) {
  const LaunchIn3D launch_3d;
  const Graph graph;
  graph.add(launch_3d.parameters);
  GraphExec(graph).run();
  launch_3d.expect_ran();
}

CONFORMANCE_TEST(GraphKernelNode, NeedsNoListForNoArguments, covers("hipGraphAddKernelNode"),
                 promises("kernelParams may be null for a kernel that has no parameters.",
                          document("no document; CUDA asks for one pointer for each parameter"))) {
  const MemoryOperand symbol = symbol_operand(0, {.width = 4});
  symbol.write({41, 0, 0, 0});
  const Graph graph;
  graph.add(kernel_parameters(address_of(kernels::bump_graph_symbol), {1, 1}, nullptr));
  GraphExec(graph).run();
  expect_values("the symbol", symbol.read(), {42, 0, 0, 0});
}

CONFORMANCE_TEST(
    GraphKernelNode, TakesArgumentsInOneBuffer, covers("hipGraphAddKernelNode"),
    promises("hipGraphAddKernelNode copies the kernel's arguments from the buffer in extra.",
             cuda_api("cudaGraphAddKernelNode"))) {
  Operation operation({hipGraphNodeTypeKernel});
  operation.kernel_params.kernelParams = nullptr;
  operation.kernel_params.extra = operation.extra;
  const Graph graph;
  graph.add(operation.kernel_params);
  operation.forget_arguments();
  GraphExec(graph).run();
  operation.expect_done("after the launch");
}

// `change` gives an executable graph whose kernel node runs another function, with another
// signature. A release that gets this wrong damages the heap.
void expect_function_changes(GraphExec (*change)(const Graph&, Node, const hipKernelNodeParams&)) {
  const Operation operation({hipGraphNodeTypeKernel});
  const LaunchIn3D launch_3d;
  const Graph graph;
  change(graph, graph.add(operation.kernel_params), launch_3d.parameters).run();
  launch_3d.expect_ran();
  operation.expect_not_done("of the replaced kernel");
}

CONFORMANCE_TEST(
    GraphKernelNode, SetterChangesTheFunction, covers("hipGraphKernelNodeSetParams"),
    fresh_process(),
    promises("hipGraphKernelNodeSetParams may give a node a kernel with another signature.",
             hip_api("hipGraphKernelNodeSetParams"))) {
  expect_function_changes([](const Graph& graph, Node node, const hipKernelNodeParams& kernel) {
    REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &kernel));
    return GraphExec(graph);
  });
}

CONFORMANCE_TEST(
    GraphKernelNode, ExecSetterChangesTheFunction, covers("hipGraphExecKernelNodeSetParams"),
    fresh_process(),
    promises("hipGraphExecKernelNodeSetParams may give a node a kernel with another signature.",
             cuda_api("cudaGraphExecKernelNodeSetParams"))) {
  expect_function_changes([](const Graph& graph, Node node, const hipKernelNodeParams& kernel) {
    GraphExec exec(graph);
    REQUIRE_HIP(hipGraphExecKernelNodeSetParams(exec, node, &kernel));
    return exec;
  });
}

CONFORMANCE_TEST(
    GraphKernelNode, SetterTakesWhatTheGetterGave,
    covers("hipGraphKernelNodeGetParams", "hipGraphKernelNodeSetParams"),
    promises(
        "hipGraphKernelNodeSetParams accepts the node's own kernelParams, as the getter gave them.",
        cuda_api("cudaGraphKernelNodeGetParams"))) {
  const LaunchIn3D launch_3d;
  hipKernelNodeParams parameters = launch_3d.parameters;
  parameters.gridDim = 1;
  const Graph graph;
  const Node node = graph.add(parameters);
  parameters = poisoned<hipKernelNodeParams>();
  REQUIRE_HIP(hipGraphKernelNodeGetParams(node, &parameters));
  parameters.gridDim = launch_3d.parameters.gridDim;
  REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &parameters));
  GraphExec(graph).run();
  launch_3d.expect_ran();
}

class KernelNodeWithAttributes {
 public:
  KernelNodeWithAttributes() {
    REQUIRE_EXPORTED(hipGraphKernelNodeSetAttribute);
    REQUIRE_EXPORTED(hipGraphKernelNodeGetAttribute);
  }

  void set(hipKernelNodeAttrID attribute, const hipKernelNodeAttrValue& value) const {
    REQUIRE_HIP(hipGraphKernelNodeSetAttribute(node, attribute, &value));
  }

  hipKernelNodeAttrValue get(hipKernelNodeAttrID attribute) const {
    auto value = poisoned<hipKernelNodeAttrValue>();
    REQUIRE_HIP(hipGraphKernelNodeGetAttribute(node, attribute, &value));
    return value;
  }

  // Every integer attribute is at the start of the union.
  void set_integer(hipKernelNodeAttrID attribute, int integer) const {
    hipKernelNodeAttrValue value{};
    value.cooperative = integer;
    set(attribute, value);
  }

  void expect_integer(hipKernelNodeAttrID attribute, int want) const {
    expect_number("the attribute", get(attribute).cooperative, want);
  }

  const Operation operation{{hipGraphNodeTypeKernel}};
  const Graph graph;
  const Node node = graph.add(operation.kernel_params);
};

constexpr auto kCooperative = hipKernelNodeAttributeCooperative;
constexpr auto kWindow = hipKernelNodeAttributeAccessPolicyWindow;

const Citation kNodeAttributes =
    hip_api("hipGraphKernelNodeSetAttribute") + hip_api("hipGraphKernelNodeGetAttribute");

Trait covers_attributes() {
  return covers("hipGraphKernelNodeSetAttribute", "hipGraphKernelNodeGetAttribute");
}

// An empty window, since a device may allow no larger one.
hipKernelNodeAttrValue streaming_window(void* base) {
  hipKernelNodeAttrValue value{};
  value.accessPolicyWindow.base_ptr = base;
  value.accessPolicyWindow.hitRatio = 0.5F;
  value.accessPolicyWindow.hitProp = hipAccessPropertyStreaming;
  value.accessPolicyWindow.missProp = hipAccessPropertyNormal;
  return value;
}

CONFORMANCE_TEST(
    GraphKernelAttribute, CooperativeIsReadBack, covers_attributes(),
    promises(
        "The cooperative attribute starts as 0 and keeps what is set, and the node still runs.",
        kNodeAttributes)) {
  require_cooperative_launch();
  const KernelNodeWithAttributes kernel;
  kernel.expect_integer(kCooperative, 0);
  kernel.set_integer(kCooperative, 1);
  kernel.expect_integer(kCooperative, 1);
  GraphExec(kernel.graph).run();
  kernel.operation.expect_done("after the launch");
}

CONFORMANCE_TEST(
    GraphKernelAttribute, PriorityIsReadBack, covers_attributes(),
    promises("A kernel node keeps the greatest and the least stream priority as its priority.",
             kNodeAttributes)) {
  const hipKernelNodeAttrID priority = kernel_priority_attribute();
  int least = 0;
  int greatest = 0;
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  const KernelNodeWithAttributes kernel;
  for (const int value : {greatest, least}) {
    kernel.set_integer(priority, value);
    kernel.expect_integer(priority, value);
  }
}

CONFORMANCE_TABLE(GraphKernelMemSyncAttributes) {
  for (const AttributeRow& row : {mem_sync_domain_row(), mem_sync_domain_map_row()}) {
    add_test("GraphKernelAttribute", row.short_name() + "IsReadBack",
             {covers_attributes(), from_level(Level::standard),
              promises(fmt::format("A kernel node keeps each value of {}.", row.name),
                       kNodeAttributes + hip_api("hipLaunchAttributeID"))},
             [row] {
               const std::vector<AttributeValue> values = row.values();
               const KernelNodeWithAttributes kernel;
               for (const AttributeValue& value : values) {
                 kernel.set(row.id, value);
                 row.expect_same(kernel.get(row.id), value);
               }
             });
  }
}

CONFORMANCE_TEST(GraphKernelAttribute, WindowIsReadBack, covers_attributes(),
                 promises("A kernel node keeps every field of its access policy window.",
                          kNodeAttributes)) {
  const KernelNodeWithAttributes kernel;
  kernel.set(kWindow, streaming_window(kernel.operation.dst));
  const hipAccessPolicyWindow window = kernel.get(kWindow).accessPolicyWindow;
  expect_address("base_ptr", window.base_ptr, kernel.operation.dst);
  expect_number("num_bytes", window.num_bytes, 0);
  expect_number("hitRatio in percent", std::lround(100 * window.hitRatio), 50);
  expect_number("hitProp", window.hitProp, hipAccessPropertyStreaming);
  expect_number("missProp", window.missProp, hipAccessPropertyNormal);
}

CONFORMANCE_TEST(
    GraphKernelAttribute, OutlastsTheSettingOfAnother, covers_attributes(),
    promises("Setting the access policy window leaves the cooperative attribute as it was.",
             kNodeAttributes)) {
  const KernelNodeWithAttributes kernel;
  kernel.set_integer(kCooperative, 1);
  kernel.set(kWindow, streaming_window(kernel.operation.dst));
  kernel.expect_integer(kCooperative, 1);
}

CONFORMANCE_TEST(
    GraphKernelAttribute, IsCopiedFromSourceToDestination,
    covers("hipGraphKernelNodeCopyAttributes"),
    promises("hipGraphKernelNodeCopyAttributes gives its second node the attributes of its first.",
             hip_api("hipGraphKernelNodeCopyAttributes"))) {
  const KernelNodeWithAttributes source;
  const KernelNodeWithAttributes destination;
  source.set_integer(kCooperative, 1);
  REQUIRE_HIP(hipGraphKernelNodeCopyAttributes(source.node, destination.node));
  source.expect_integer(kCooperative, 1);
  destination.expect_integer(kCooperative, 1);
}

CONFORMANCE_TEST(
    GraphKernelAttribute, CallsRefuseBadArguments, covers_attributes(),
    promises(
        "A null node or an unknown attribute returns hipErrorInvalidValue and changes nothing.",
        kNodeAttributes)) {
  const KernelNodeWithAttributes kernel;
  hipKernelNodeAttrValue value{};
  const auto unknown = poisoned<hipKernelNodeAttrID>();
  constexpr hipError_t kInvalid = hipErrorInvalidValue;
  EXPECT_HIP_ERROR(hipGraphKernelNodeSetAttribute(nullptr, kCooperative, &value), kInvalid);
  EXPECT_HIP_ERROR(hipGraphKernelNodeGetAttribute(nullptr, kCooperative, &value), kInvalid);
  EXPECT_HIP_ERROR(hipGraphKernelNodeSetAttribute(kernel.node, unknown, &value), kInvalid);
  EXPECT_HIP_ERROR(hipGraphKernelNodeGetAttribute(kernel.node, unknown, &value), kInvalid);
  kernel.expect_integer(kCooperative, 0);
}

}  // namespace
}  // namespace hipcts::graphs
