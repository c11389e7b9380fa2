#include "kernels/graph/nodes.h"
#include "tests/graph/job.h"

namespace hipcts::graphs {
namespace {

// A launch in three dimensions, with dynamic shared memory.
struct ShapedLaunch {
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

CONFORMANCE_TEST(GraphKernelNode, GetsItsShapeAndSharedMemory, covers("hipGraphAddKernelNode")) {
  const ShapedLaunch shaped;
  const Graph graph;
  graph.add(shaped.parameters);
  GraphExec(graph).run();
  shaped.expect_ran();
}

CONFORMANCE_TEST(GraphKernelNode, NeedsNoListForNoArguments, covers("hipGraphAddKernelNode")) {
  const Region symbol(Place::symbol, {4}, 0);
  symbol.write({41, 0, 0, 0});
  const Graph graph;
  graph.add(kernel_parameters(address_of(kernels::bump_graph_symbol), {1, 1}, nullptr));
  GraphExec(graph).run();
  expect_values("the symbol", symbol.read(), {42, 0, 0, 0});
}

CONFORMANCE_TEST(GraphKernelNode, TakesArgumentsInOneBuffer, covers("hipGraphAddKernelNode")) {
  Job job({Work::Kind::kernel});
  job.kernel.kernelParams = nullptr;
  job.kernel.extra = job.extra;
  const Graph graph;
  graph.add(job.kernel);
  job.forget_arguments();
  GraphExec(graph).run();
  job.expect_done("after the launch");
}

// `change` gives an instance whose kernel node runs another function, with another signature.
void expect_function_changes(GraphExec (*change)(const Graph&, Node, const hipKernelNodeParams&)) {
  const Job job({Work::Kind::kernel});
  const ShapedLaunch shaped;
  const Graph graph;
  change(graph, graph.add(job.kernel), shaped.parameters).run();
  shaped.expect_ran();
  job.expect_not_done("of the replaced kernel");
}

CONFORMANCE_TEST(GraphKernelNode, SetterChangesTheFunction, covers("hipGraphKernelNodeSetParams")) {
  expect_function_changes([](const Graph& graph, Node node, const hipKernelNodeParams& kernel) {
    REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &kernel));
    return GraphExec(graph);
  });
}

CONFORMANCE_TEST(GraphKernelNode, ExecSetterChangesTheFunction,
                 covers("hipGraphExecKernelNodeSetParams")) {
  expect_function_changes([](const Graph& graph, Node node, const hipKernelNodeParams& kernel) {
    GraphExec instance(graph);
    REQUIRE_HIP(hipGraphExecKernelNodeSetParams(instance, node, &kernel));
    return instance;
  });
}

// The getter's argument list belongs to the node.
CONFORMANCE_TEST(GraphKernelNode, SetterTakesWhatTheGetterGave,
                 covers("hipGraphKernelNodeGetParams", "hipGraphKernelNodeSetParams")) {
  const ShapedLaunch shaped;
  hipKernelNodeParams parameters = shaped.parameters;
  parameters.gridDim = 1;
  const Graph graph;
  const Node node = graph.add(parameters);
  parameters = poisoned<hipKernelNodeParams>();
  REQUIRE_HIP(hipGraphKernelNodeGetParams(node, &parameters));
  parameters.gridDim = shaped.parameters.gridDim;
  REQUIRE_HIP(hipGraphKernelNodeSetParams(node, &parameters));
  GraphExec(graph).run();
  shaped.expect_ran();
}

class AttributedNode {
 public:
  AttributedNode() {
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

  const Job job{{Work::Kind::kernel}};
  const Graph graph;
  const Node node = graph.add(job.kernel);
};

constexpr auto kCooperative = hipKernelNodeAttributeCooperative;
constexpr auto kWindow = hipKernelNodeAttributeAccessPolicyWindow;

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

CONFORMANCE_TEST(GraphKernelAttribute, CooperativeIsReadBack, covers_attributes()) {
  require_cooperative_launch();
  const AttributedNode kernel;
  kernel.expect_integer(kCooperative, 0);
  kernel.set_integer(kCooperative, 1);
  kernel.expect_integer(kCooperative, 1);
  GraphExec(kernel.graph).run();
  kernel.job.expect_done("after the launch");
}

CONFORMANCE_TEST(GraphKernelAttribute, PriorityIsReadBack, covers_attributes()) {
  const hipKernelNodeAttrID priority = kernel_priority_attribute();
  int least = 0;
  int greatest = 0;
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  const AttributedNode kernel;
  for (const int value : {greatest, least}) {
    kernel.set_integer(priority, value);
    kernel.expect_integer(priority, value);
  }
}

CONFORMANCE_TEST(GraphKernelAttribute, WindowIsReadBack, covers_attributes()) {
  const AttributedNode kernel;
  kernel.set(kWindow, streaming_window(kernel.job.to));
  const hipAccessPolicyWindow window = kernel.get(kWindow).accessPolicyWindow;
  expect_address("base_ptr", window.base_ptr, kernel.job.to);
  expect_number("num_bytes", window.num_bytes, 0);
  expect_number("hitRatio in percent", std::lround(100 * window.hitRatio), 50);
  expect_number("hitProp", window.hitProp, hipAccessPropertyStreaming);
  expect_number("missProp", window.missProp, hipAccessPropertyNormal);
}

CONFORMANCE_TEST(GraphKernelAttribute, OutlastsTheSettingOfAnother, covers_attributes()) {
  const AttributedNode kernel;
  kernel.set_integer(kCooperative, 1);
  kernel.set(kWindow, streaming_window(kernel.job.to));
  kernel.expect_integer(kCooperative, 1);
}

CONFORMANCE_TEST(GraphKernelAttribute, IsCopiedFromSourceToDestination,
                 covers("hipGraphKernelNodeCopyAttributes")) {
  const AttributedNode source;
  const AttributedNode destination;
  source.set_integer(kCooperative, 1);
  REQUIRE_HIP(hipGraphKernelNodeCopyAttributes(source.node, destination.node));
  source.expect_integer(kCooperative, 1);
  destination.expect_integer(kCooperative, 1);
}

CONFORMANCE_TEST(GraphKernelAttribute, CallsRefuseBadArguments, covers_attributes()) {
  const AttributedNode kernel;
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
