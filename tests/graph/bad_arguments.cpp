#include <dlfcn.h>

#include <cctype>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "kernels/graph/nodes.h"
#include "tests/graph/operation.h"

namespace hipcts::graphs {
namespace {

// Valid arguments, of which each call replaces one, and room for outputs.
struct ValidArguments {
  Operation op{{hipGraphNodeTypeMemcpy}};
  const Graph owned_graph;
  const hipGraph_t graph = owned_graph;
  const Node empty_node = owned_graph.add_empty();
  const Node kernel_node = owned_graph.add(op.kernel_params, {empty_node});
  const Node memset_node = owned_graph.add(op.memset_params, {kernel_node});
  const Node twice[2] = {empty_node, empty_node};
  const GraphExec owned_exec{graph};
  const hipGraphExec_t exec = owned_exec;
  const Graph other;
  const Node foreign = other.add_empty();
  const Graph clone = owned_graph.clone();
  const CaptureStream owned_stream;
  const hipStream_t stream = owned_stream;

  Node node = nullptr;
  hipGraph_t new_graph = nullptr;
  hipGraphExec_t new_exec = nullptr;
  std::size_t count = 1;
  unsigned enabled = 0;
  unsigned long long number = 0;
  hipGraphNodeType type{};
  hipGraphExecUpdateResult update{};
  hipGraphInstantiateParams instantiation{};
  hipBatchMemOpNodeParams batch{};
  hipStreamCaptureMode bad_mode = poisoned<hipStreamCaptureMode>();
};

struct BadGraphCall {
  RowName function;
  const char* flaw;
  hipError_t (*call)(ValidArguments&);
};

// " an empty grid" for "AnEmptyGrid".
std::string in_words(std::string_view flaw) {
  if (flaw == "NullInstance") return " a null executable graph";
  std::string words;
  for (const char letter : flaw) {
    if (std::isupper(letter) != 0) words += ' ';
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

void add(const BadGraphCall& row, const Errors& allowed = {hipErrorInvalidValue}) {
  const std::string promise =
      fmt::format("{} refuses{} with a documented error, and the device stays usable.",
                  row.function.c_str(), in_words(row.flaw));
  add_test("GraphArguments", test_name_for(row.function) + "Refuses" + row.flaw,
           {covers(row.function), promises(promise, errors_of(row.function)),
            from_row(row.function), from_level(Level::standard)},
           [=] {
             ValidArguments valid;
             expect_error(row.call(valid), allowed, row.function);
             expect_stream_works();
           });
}

// The arguments may use `v`, and `setup` runs first.
#define WITH_SETUP(flaw, setup, function, ...)                \
  {#function, #flaw, []([[maybe_unused]] ValidArguments& v) { \
     setup;                                                   \
     return function(__VA_ARGS__);                            \
   }}
#define WITH(flaw, function, ...) WITH_SETUP(flaw, , function, __VA_ARGS__)
#define AS_ROOT &v.node, v.graph, nullptr, 0

CONFORMANCE_TABLE(BadGraphsAndEdges) {
  add(WITH(NullOutput, hipGraphCreate, nullptr, 0));
  add(WITH(Flags, hipGraphCreate, &v.new_graph, 1));
  add(WITH(Null, hipGraphDestroy, nullptr));
  add(WITH(Null, hipGraphDestroyNode, nullptr));
  add(WITH(NullGraph, hipGraphClone, &v.new_graph, nullptr));
  add(WITH(NullOutput, hipGraphClone, nullptr, v.graph));
  add(WITH(AForeignNode, hipGraphNodeFindInClone, &v.node, v.foreign, v.clone));
  add(WITH(AGraphThatIsNoClone, hipGraphNodeFindInClone, &v.node, v.empty_node, v.other));
  add(WITH(NullGraph, hipGraphAddEmptyNode, &v.node, nullptr, nullptr, 0));
  add(WITH(NullOutput, hipGraphAddEmptyNode, nullptr, v.graph, nullptr, 0));
  add(WITH(ARepeatedDependency, hipGraphAddEmptyNode, &v.node, v.graph, v.twice, 2));
  add(WITH(AForeignDependency, hipGraphAddEmptyNode, &v.node, v.graph, &v.foreign, 1));
  add(WITH(AnExistingEdge, hipGraphAddDependencies, v.graph, &v.empty_node, &v.kernel_node, 1));
  add(WITH(AnEdgeToItself, hipGraphAddDependencies, v.graph, &v.empty_node, &v.empty_node, 1));
  add(WITH(AForeignNode, hipGraphAddDependencies, v.graph, &v.empty_node, &v.foreign, 1));
  add(WITH(NullLists, hipGraphAddDependencies, v.graph, nullptr, nullptr, 1));
  add(WITH(AMissingEdge, hipGraphRemoveDependencies, v.graph, &v.empty_node, &v.memset_node, 1));
  add(WITH(AnotherGraphsEdge, hipGraphRemoveDependencies, v.other, &v.empty_node, &v.kernel_node,
           1));
  add(WITH(NullGraph, hipGraphGetNodes, nullptr, &v.node, &v.count));
  add(WITH(NullCount, hipGraphGetNodes, v.graph, &v.node, nullptr));
  add(WITH(NullGraph, hipGraphGetRootNodes, nullptr, &v.node, &v.count));
  add(WITH(NullGraph, hipGraphGetEdges, nullptr, nullptr, nullptr, &v.count));
  add(WITH(JustOneList, hipGraphGetEdges, v.graph, &v.node, nullptr, &v.count));
  add(WITH(NullNode, hipGraphNodeGetDependencies, nullptr, &v.node, &v.count));
  add(WITH(NullNode, hipGraphNodeGetDependentNodes, nullptr, &v.node, &v.count));
  add(WITH(NullNode, hipGraphNodeGetType, nullptr, &v.type));
  add(WITH(NullOutput, hipGraphNodeGetType, v.empty_node, nullptr));
  add(WITH(NullGraph, hipGraphDebugDotPrint, nullptr, "/dev/null", 0));
  add(WITH(AnUnwritablePath, hipGraphDebugDotPrint, v.graph, "/dev/null/graph.dot", 0),
      {hipErrorOperatingSystem});
}

CONFORMANCE_TABLE(BadNodes) {
  const Errors bad_shape{hipErrorInvalidValue, hipErrorInvalidConfiguration};
  add(WITH_SETUP(NullFunction, v.op.kernel_params.func = nullptr, hipGraphAddKernelNode, AS_ROOT,
                 &v.op.kernel_params),
      {hipErrorInvalidValue, hipErrorInvalidDeviceFunction});
  add(WITH_SETUP(AnEmptyGrid, v.op.kernel_params.gridDim.y = 0, hipGraphAddKernelNode, AS_ROOT,
                 &v.op.kernel_params),
      bad_shape);
  add(WITH_SETUP(AnOversizedBlock, v.op.kernel_params.blockDim.x = 1 << 16, hipGraphAddKernelNode,
                 AS_ROOT, &v.op.kernel_params),
      bad_shape);
  add(WITH_SETUP(BothFormsOfArguments, v.op.kernel_params.extra = v.op.extra, hipGraphAddKernelNode,
                 AS_ROOT, &v.op.kernel_params));
  add(WITH_SETUP(MissingArguments, v.op.kernel_params.kernelParams = nullptr, hipGraphAddKernelNode,
                 AS_ROOT, &v.op.kernel_params));
  add(WITH_SETUP(AnOversizedBlock, v.op.kernel_params.blockDim.x = 1 << 16,
                 hipGraphKernelNodeSetParams, v.kernel_node, &v.op.kernel_params),
      bad_shape);
  add(WITH_SETUP(AnOversizedBlock, v.op.kernel_params.blockDim.x = 1 << 16,
                 hipGraphExecKernelNodeSetParams, v.exec, v.kernel_node, &v.op.kernel_params),
      bad_shape);
  add(WITH(NullNodes, hipGraphKernelNodeCopyAttributes, nullptr, nullptr));

  add(WITH_SETUP(AnOddElementSize, v.op.memset_params.elementSize = 3, hipGraphAddMemsetNode,
                 AS_ROOT, &v.op.memset_params));
  add(WITH_SETUP(NullTarget, v.op.memset_params.dst = nullptr, hipGraphAddMemsetNode, AS_ROOT,
                 &v.op.memset_params));
  add(WITH_SETUP(ARangePastTheEnd, v.op.memset_params.width = 1 << 30, hipGraphAddMemsetNode,
                 AS_ROOT, &v.op.memset_params));
  add(WITH_SETUP(AnOddElementSize, v.op.memset_params.elementSize = 3, hipGraphMemsetNodeSetParams,
                 v.memset_node, &v.op.memset_params));
  add(WITH_SETUP(NullSource, v.op.memcpy_params.srcPtr.ptr = nullptr, hipGraphAddMemcpyNode,
                 AS_ROOT, &v.op.memcpy_params));
  add(WITH(NullTarget, hipGraphAddMemcpyNode1D, AS_ROOT, nullptr, v.op.src, 4, v.op.memcpy_kind));
  add(WITH(ARangePastTheEnd, hipGraphAddMemcpyNode1D, AS_ROOT, v.op.dst, v.op.src, 1 << 30,
           v.op.memcpy_kind));
  add(WITH(ARangePastTheEnd, hipGraphAddMemcpyNodeToSymbol, AS_ROOT, v.op.symbol, v.op.src, 8,
           kernels::kGraphSymbolBytes - 4, v.op.memcpy_kind));
  add(WITH(ARangePastTheEnd, hipGraphAddMemcpyNodeFromSymbol, &v.node, v.graph, &v.memset_node, 1,
           v.op.dst, v.op.symbol, 8, kernels::kGraphSymbolBytes - 4, v.op.memcpy_kind));
  add(WITH(AnUnknownSymbol, hipGraphAddMemcpyNodeToSymbol, AS_ROOT, &v.count, v.op.src, 4, 0,
           v.op.memcpy_kind),
      {hipErrorInvalidSymbol});
  add(WITH_SETUP(NullFunction, v.op.host_params.fn = nullptr, hipGraphAddHostNode, AS_ROOT,
                 &v.op.host_params));
  add(WITH(NullChild, hipGraphAddChildGraphNode, AS_ROOT, nullptr));
  add(WITH(NullParameters, hipGraphAddNode, AS_ROOT, nullptr));
  add(WITH(NullAddress, hipDrvGraphAddMemFreeNode, AS_ROOT, hipDeviceptr_t{}));

  add(WITH(NullNode, hipGraphKernelNodeGetParams, nullptr, &v.op.kernel_params));
  add(WITH(NullNode, hipGraphMemsetNodeGetParams, nullptr, &v.op.memset_params));
  add(WITH(NullNode, hipGraphMemcpyNodeGetParams, nullptr, &v.op.memcpy_params));
  add(WITH(NullNode, hipGraphHostNodeGetParams, nullptr, &v.op.host_params));
  add(WITH(NullNode, hipDrvGraphMemcpyNodeGetParams, nullptr, &v.op.driver_memcpy_params));
  add(WITH(NullNode, hipGraphBatchMemOpNodeGetParams, nullptr, &v.batch));
  add(WITH(AnotherTypeOfNode, hipGraphKernelNodeGetParams, v.memset_node, &v.op.kernel_params));
  add(WITH(AnotherTypeOfNode, hipGraphMemsetNodeGetParams, v.kernel_node, &v.op.memset_params));
  add(WITH(AnotherTypeOfNode, hipGraphMemcpyNodeGetParams, v.kernel_node, &v.op.memcpy_params));
  add(WITH(AnotherTypeOfNode, hipGraphHostNodeGetParams, v.kernel_node, &v.op.host_params));
  add(WITH(AnotherTypeOfNode, hipGraphChildGraphNodeGetGraph, v.kernel_node, &v.new_graph));
}

CONFORMANCE_TABLE(BadGraphExecs) {
  add(WITH(NullGraph, hipGraphInstantiate, &v.new_exec, nullptr, nullptr, nullptr, 0));
  add(WITH(NullOutput, hipGraphInstantiate, nullptr, v.graph, nullptr, nullptr, 0));
  add(WITH(NullGraph, hipGraphInstantiateWithFlags, &v.new_exec, nullptr, 0));
  add(WITH(UnknownFlags, hipGraphInstantiateWithFlags, &v.new_exec, v.graph, 1 << 20));
  add(WITH_SETUP(UnknownFlags, v.instantiation.flags = 1 << 20, hipGraphInstantiateWithParams,
                 &v.new_exec, v.graph, &v.instantiation));
  add(WITH(Null, hipGraphExecDestroy, nullptr));
  add(WITH(NullInstance, hipGraphExecGetFlags, nullptr, &v.number));
  add(WITH(NullInstance, hipGraphLaunch, nullptr, v.stream));
  add(WITH(NullInstance, hipGraphLaunch_spt, nullptr, v.stream));
  add(WITH(NullInstance, hipGraphUpload, nullptr, v.stream));
  add(WITH(NullInstance, hipGraphExecUpdate, nullptr, v.graph, &v.node, &v.update));
  add(WITH(NullGraph, hipGraphExecUpdate, v.exec, nullptr, &v.node, &v.update));
  add(WITH(AnEmptyNode, hipGraphNodeSetEnabled, v.exec, v.empty_node, 0));
  add(WITH(AForeignNode, hipGraphNodeSetEnabled, v.exec, v.clone.clone_of(v.kernel_node), 0));
  add(WITH(AnEmptyNode, hipGraphNodeGetEnabled, v.exec, v.empty_node, &v.enabled));
  add(WITH(NullOutput, hipGraphNodeGetEnabled, v.exec, v.kernel_node, nullptr));
}

CONFORMANCE_TABLE(BadCapturesAndDevices) {
  add(WITH(TheNullStream, hipStreamBeginCapture, nullptr, hipStreamCaptureModeGlobal),
      {hipErrorStreamCaptureUnsupported});
  add(WITH(AnUnknownMode, hipStreamBeginCapture, v.stream, v.bad_mode));
  add(WITH(NullGraph, hipStreamBeginCaptureToGraph, v.stream, nullptr, nullptr, nullptr, 0,
           hipStreamCaptureModeGlobal));
  add(WITH(AStreamThatIsNotCapturing, hipStreamUpdateCaptureDependencies, v.stream, nullptr, 0, 0),
      {hipErrorIllegalState});
  add(WITH_SETUP(Null, require_amd("a check of the mode"), hipThreadExchangeStreamCaptureMode,
                 nullptr));
  add(WITH_SETUP(AnUnknownMode, require_amd("a check of the mode"),
                 hipThreadExchangeStreamCaptureMode, &v.bad_mode));

  add(WITH(AnUnknownDevice, hipDeviceGraphMemTrim, device_count()), {hipErrorInvalidDevice});
  add(WITH(AnUnknownDevice, hipDeviceGetGraphMemAttribute, -1, hipGraphMemAttrUsedMemHigh,
           &v.number),
      {hipErrorInvalidDevice});
  add(WITH(AnUnknownDevice, hipDeviceSetGraphMemAttribute, -1, hipGraphMemAttrUsedMemHigh,
           &v.number),
      {hipErrorInvalidDevice});
  add(WITH(ACurrentCount, hipDeviceSetGraphMemAttribute, 0, hipGraphMemAttrUsedMemCurrent,
           &v.number));
  add(WITH_SETUP(APeakOtherThanZero, v.number = 1, hipDeviceSetGraphMemAttribute, 0,
                 hipGraphMemAttrUsedMemHigh, &v.number));
}

#define WITHOUT_PARAMETERS(function, ...) \
  WITH_SETUP(NullParameters, require_semaphore_call(#function), function, __VA_ARGS__, nullptr)

CONFORMANCE_TABLE(BadSemaphoreNodes) {
  add(WITHOUT_PARAMETERS(hipGraphAddExternalSemaphoresSignalNode, AS_ROOT));
  add(WITHOUT_PARAMETERS(hipGraphAddExternalSemaphoresWaitNode, AS_ROOT));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresSignalNodeGetParams, v.empty_node));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresSignalNodeSetParams, v.empty_node));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresWaitNodeGetParams, v.empty_node));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresWaitNodeSetParams, v.empty_node));
  add(WITHOUT_PARAMETERS(hipGraphExecExternalSemaphoresSignalNodeSetParams, v.exec, v.empty_node));
  add(WITHOUT_PARAMETERS(hipGraphExecExternalSemaphoresWaitNodeSetParams, v.exec, v.empty_node));
}

}  // namespace
}  // namespace hipcts::graphs
