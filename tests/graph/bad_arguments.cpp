#include <dlfcn.h>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "kernels/graph/nodes.h"
#include "tests/graph/job.h"

namespace hipcts::graphs {
namespace {

// Valid arguments, of which each call spoils one, and room for outputs.
struct Valid {
  Job job{{Work::Kind::copy}};
  const Graph owner;
  const hipGraph_t graph = owner;
  const Node empty = owner.add_empty();
  const Node kernel = owner.add(job.kernel, {empty});
  const Node fill = owner.add(job.fill, {kernel});
  const Node twice[2] = {empty, empty};
  const GraphExec executable{graph};
  const hipGraphExec_t instance = executable;
  const Graph other;
  const Node foreign = other.add_empty();
  const Graph clone = owner.clone();
  const CaptureStream owned_stream;
  const hipStream_t stream = owned_stream;

  Node node = nullptr;
  hipGraph_t new_graph = nullptr;
  hipGraphExec_t new_instance = nullptr;
  std::size_t count = 1;
  unsigned enabled = 0;
  unsigned long long number = 0;
  hipGraphNodeType type{};
  hipGraphExecUpdateResult update{};
  hipGraphInstantiateParams instantiation{};
  hipBatchMemOpNodeParams batch{};
  hipStreamCaptureMode bad_mode = poisoned<hipStreamCaptureMode>();
};

struct Refusal {
  const char* flaw;
  const char* function;
  hipError_t (*call)(Valid&);
};

void add(const Refusal& row, const Errors& allowed = {hipErrorInvalidValue}) {
  add_test("GraphArguments", test_name_for(row.function) + "Refuses" + row.flaw,
           {covers(row.function), from_level(Level::standard)}, [=] {
             Valid valid;
             expect_error(row.call(valid), allowed, row.function);
             expect_stream_works();
           });
}

// The arguments may use `v`, and `spoil` may change it first.
#define SPOILT(flaw, spoil, function, ...)           \
  {#flaw, #function, []([[maybe_unused]] Valid& v) { \
     spoil;                                          \
     return function(__VA_ARGS__);                   \
   }}
#define WITH(flaw, function, ...) SPOILT(flaw, , function, __VA_ARGS__)
#define AS_ROOT &v.node, v.graph, nullptr, 0

CONFORMANCE_TABLE(BadGraphsAndEdges) {
  add(WITH(NullOutput, hipGraphCreate, nullptr, 0));
  add(WITH(Flags, hipGraphCreate, &v.new_graph, 1));
  add(WITH(Null, hipGraphDestroy, nullptr));
  add(WITH(Null, hipGraphDestroyNode, nullptr));
  add(WITH(NullGraph, hipGraphClone, &v.new_graph, nullptr));
  add(WITH(NullOutput, hipGraphClone, nullptr, v.graph));
  add(WITH(AForeignNode, hipGraphNodeFindInClone, &v.node, v.foreign, v.clone));
  add(WITH(AGraphThatIsNoClone, hipGraphNodeFindInClone, &v.node, v.empty, v.other));
  add(WITH(NullGraph, hipGraphAddEmptyNode, &v.node, nullptr, nullptr, 0));
  add(WITH(NullOutput, hipGraphAddEmptyNode, nullptr, v.graph, nullptr, 0));
  add(WITH(ARepeatedDependency, hipGraphAddEmptyNode, &v.node, v.graph, v.twice, 2));
  add(WITH(AForeignDependency, hipGraphAddEmptyNode, &v.node, v.graph, &v.foreign, 1));
  add(WITH(AnExistingEdge, hipGraphAddDependencies, v.graph, &v.empty, &v.kernel, 1));
  add(WITH(AnEdgeToItself, hipGraphAddDependencies, v.graph, &v.empty, &v.empty, 1));
  add(WITH(AForeignNode, hipGraphAddDependencies, v.graph, &v.empty, &v.foreign, 1));
  add(WITH(NullLists, hipGraphAddDependencies, v.graph, nullptr, nullptr, 1));
  add(WITH(AMissingEdge, hipGraphRemoveDependencies, v.graph, &v.empty, &v.fill, 1));
  add(WITH(AnotherGraphsEdge, hipGraphRemoveDependencies, v.other, &v.empty, &v.kernel, 1));
  add(WITH(NullGraph, hipGraphGetNodes, nullptr, &v.node, &v.count));
  add(WITH(NullCount, hipGraphGetNodes, v.graph, &v.node, nullptr));
  add(WITH(NullGraph, hipGraphGetRootNodes, nullptr, &v.node, &v.count));
  add(WITH(NullGraph, hipGraphGetEdges, nullptr, nullptr, nullptr, &v.count));
  add(WITH(JustOneList, hipGraphGetEdges, v.graph, &v.node, nullptr, &v.count));
  add(WITH(NullNode, hipGraphNodeGetDependencies, nullptr, &v.node, &v.count));
  add(WITH(NullNode, hipGraphNodeGetDependentNodes, nullptr, &v.node, &v.count));
  add(WITH(NullNode, hipGraphNodeGetType, nullptr, &v.type));
  add(WITH(NullOutput, hipGraphNodeGetType, v.empty, nullptr));
  add(WITH(NullGraph, hipGraphDebugDotPrint, nullptr, "/dev/null", 0));
  add(WITH(AnUnwritablePath, hipGraphDebugDotPrint, v.graph, "/dev/null/graph.dot", 0),
      {hipErrorOperatingSystem});
}

CONFORMANCE_TABLE(BadNodes) {
  const Errors bad_shape{hipErrorInvalidValue, hipErrorInvalidConfiguration};
  add(SPOILT(NullFunction, v.job.kernel.func = nullptr, hipGraphAddKernelNode, AS_ROOT,
             &v.job.kernel),
      {hipErrorInvalidValue, hipErrorInvalidDeviceFunction});
  add(SPOILT(AnEmptyGrid, v.job.kernel.gridDim.y = 0, hipGraphAddKernelNode, AS_ROOT,
             &v.job.kernel),
      bad_shape);
  add(SPOILT(AnOversizedBlock, v.job.kernel.blockDim.x = 1 << 16, hipGraphAddKernelNode, AS_ROOT,
             &v.job.kernel),
      bad_shape);
  add(SPOILT(BothFormsOfArguments, v.job.kernel.extra = v.job.extra, hipGraphAddKernelNode, AS_ROOT,
             &v.job.kernel));
  add(SPOILT(MissingArguments, v.job.kernel.kernelParams = nullptr, hipGraphAddKernelNode, AS_ROOT,
             &v.job.kernel));
  add(SPOILT(AnOversizedBlock, v.job.kernel.blockDim.x = 1 << 16, hipGraphKernelNodeSetParams,
             v.kernel, &v.job.kernel),
      bad_shape);
  add(SPOILT(AnOversizedBlock, v.job.kernel.blockDim.x = 1 << 16, hipGraphExecKernelNodeSetParams,
             v.instance, v.kernel, &v.job.kernel),
      bad_shape);
  add(WITH(NullNodes, hipGraphKernelNodeCopyAttributes, nullptr, nullptr));

  add(SPOILT(AnOddElementSize, v.job.fill.elementSize = 3, hipGraphAddMemsetNode, AS_ROOT,
             &v.job.fill));
  add(SPOILT(NullTarget, v.job.fill.dst = nullptr, hipGraphAddMemsetNode, AS_ROOT, &v.job.fill));
  add(SPOILT(ARangePastTheEnd, v.job.fill.width = 1 << 30, hipGraphAddMemsetNode, AS_ROOT,
             &v.job.fill));
  add(SPOILT(AnOddElementSize, v.job.fill.elementSize = 3, hipGraphMemsetNodeSetParams, v.fill,
             &v.job.fill));
  add(SPOILT(NullSource, v.job.copy.srcPtr.ptr = nullptr, hipGraphAddMemcpyNode, AS_ROOT,
             &v.job.copy));
  add(WITH(NullTarget, hipGraphAddMemcpyNode1D, AS_ROOT, nullptr, v.job.from, 4, v.job.direction));
  add(WITH(ARangePastTheEnd, hipGraphAddMemcpyNode1D, AS_ROOT, v.job.to, v.job.from, 1 << 30,
           v.job.direction));
  add(WITH(ARangePastTheEnd, hipGraphAddMemcpyNodeToSymbol, AS_ROOT, v.job.symbol, v.job.from, 8,
           kernels::kGraphSymbolBytes - 4, v.job.direction));
  add(WITH(ARangePastTheEnd, hipGraphAddMemcpyNodeFromSymbol, &v.node, v.graph, &v.fill, 1,
           v.job.to, v.job.symbol, 8, kernels::kGraphSymbolBytes - 4, v.job.direction));
  add(WITH(AnUnknownSymbol, hipGraphAddMemcpyNodeToSymbol, AS_ROOT, &v.count, v.job.from, 4, 0,
           v.job.direction),
      {hipErrorInvalidSymbol});
  add(SPOILT(NullFunction, v.job.host.fn = nullptr, hipGraphAddHostNode, AS_ROOT, &v.job.host));
  add(WITH(NullChild, hipGraphAddChildGraphNode, AS_ROOT, nullptr));
  add(WITH(NullParameters, hipGraphAddNode, AS_ROOT, nullptr));
  add(WITH(NullAddress, hipDrvGraphAddMemFreeNode, AS_ROOT, hipDeviceptr_t{}));

  add(WITH(NullNode, hipGraphKernelNodeGetParams, nullptr, &v.job.kernel));
  add(WITH(NullNode, hipGraphMemsetNodeGetParams, nullptr, &v.job.fill));
  add(WITH(NullNode, hipGraphMemcpyNodeGetParams, nullptr, &v.job.copy));
  add(WITH(NullNode, hipGraphHostNodeGetParams, nullptr, &v.job.host));
  add(WITH(NullNode, hipDrvGraphMemcpyNodeGetParams, nullptr, &v.job.driver_copy));
  add(WITH(NullNode, hipGraphBatchMemOpNodeGetParams, nullptr, &v.batch));
  add(WITH(AnotherTypeOfNode, hipGraphKernelNodeGetParams, v.fill, &v.job.kernel));
  add(WITH(AnotherTypeOfNode, hipGraphMemsetNodeGetParams, v.kernel, &v.job.fill));
  add(WITH(AnotherTypeOfNode, hipGraphMemcpyNodeGetParams, v.kernel, &v.job.copy));
  add(WITH(AnotherTypeOfNode, hipGraphHostNodeGetParams, v.kernel, &v.job.host));
  add(WITH(AnotherTypeOfNode, hipGraphChildGraphNodeGetGraph, v.kernel, &v.new_graph));
}

CONFORMANCE_TABLE(BadInstances) {
  add(WITH(NullGraph, hipGraphInstantiate, &v.new_instance, nullptr, nullptr, nullptr, 0));
  add(WITH(NullOutput, hipGraphInstantiate, nullptr, v.graph, nullptr, nullptr, 0));
  add(WITH(NullGraph, hipGraphInstantiateWithFlags, &v.new_instance, nullptr, 0));
  add(WITH(UnknownFlags, hipGraphInstantiateWithFlags, &v.new_instance, v.graph, 1 << 20));
  add(SPOILT(UnknownFlags, v.instantiation.flags = 1 << 20, hipGraphInstantiateWithParams,
             &v.new_instance, v.graph, &v.instantiation));
  add(WITH(Null, hipGraphExecDestroy, nullptr));
  add(WITH(NullInstance, hipGraphExecGetFlags, nullptr, &v.number));
  add(WITH(NullInstance, hipGraphLaunch, nullptr, v.stream));
  add(WITH(NullInstance, hipGraphLaunch_spt, nullptr, v.stream));
  add(WITH(NullInstance, hipGraphUpload, nullptr, v.stream));
  add(WITH(NullInstance, hipGraphExecUpdate, nullptr, v.graph, &v.node, &v.update));
  add(WITH(NullGraph, hipGraphExecUpdate, v.instance, nullptr, &v.node, &v.update));
  add(WITH(AnEmptyNode, hipGraphNodeSetEnabled, v.instance, v.empty, 0));
  add(WITH(AForeignNode, hipGraphNodeSetEnabled, v.instance, v.clone.clone_of(v.kernel), 0));
  add(WITH(AnEmptyNode, hipGraphNodeGetEnabled, v.instance, v.empty, &v.enabled));
  add(WITH(NullOutput, hipGraphNodeGetEnabled, v.instance, v.kernel, nullptr));
}

CONFORMANCE_TABLE(BadCapturesAndDevices) {
  add(WITH(TheNullStream, hipStreamBeginCapture, nullptr, hipStreamCaptureModeGlobal),
      {hipErrorStreamCaptureUnsupported});
  add(WITH(AnUnknownMode, hipStreamBeginCapture, v.stream, v.bad_mode));
  add(WITH(NullGraph, hipStreamBeginCaptureToGraph, v.stream, nullptr, nullptr, nullptr, 0,
           hipStreamCaptureModeGlobal));
  add(WITH(AStreamThatIsNotCapturing, hipStreamUpdateCaptureDependencies, v.stream, nullptr, 0, 0),
      {hipErrorIllegalState});
  add(SPOILT(Null, require_amd("a check of the mode"), hipThreadExchangeStreamCaptureMode,
             nullptr));
  add(SPOILT(AnUnknownMode, require_amd("a check of the mode"), hipThreadExchangeStreamCaptureMode,
             &v.bad_mode));

  add(WITH(AnUnknownDevice, hipDeviceGraphMemTrim, device_count()), {hipErrorInvalidDevice});
  add(WITH(AnUnknownDevice, hipDeviceGetGraphMemAttribute, -1, hipGraphMemAttrUsedMemHigh,
           &v.number),
      {hipErrorInvalidDevice});
  add(WITH(AnUnknownDevice, hipDeviceSetGraphMemAttribute, -1, hipGraphMemAttrUsedMemHigh,
           &v.number),
      {hipErrorInvalidDevice});
  add(WITH(ACurrentCount, hipDeviceSetGraphMemAttribute, 0, hipGraphMemAttrUsedMemCurrent,
           &v.number));
  add(SPOILT(APeakOtherThanZero, v.number = 1, hipDeviceSetGraphMemAttribute, 0,
             hipGraphMemAttrUsedMemHigh, &v.number));
}

void require_semaphore_call(const char* name) {
  require_semaphore_nodes();
  require_exported(dlsym(RTLD_DEFAULT, name), name);
}

// A real semaphore takes another graphics API, so refusals are all that is tested of these.
#define WITHOUT_PARAMETERS(function, ...) \
  SPOILT(NullParameters, require_semaphore_call(#function), function, __VA_ARGS__, nullptr)

CONFORMANCE_TABLE(BadSemaphoreNodes) {
  add(WITHOUT_PARAMETERS(hipGraphAddExternalSemaphoresSignalNode, AS_ROOT));
  add(WITHOUT_PARAMETERS(hipGraphAddExternalSemaphoresWaitNode, AS_ROOT));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresSignalNodeGetParams, v.empty));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresSignalNodeSetParams, v.empty));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresWaitNodeGetParams, v.empty));
  add(WITHOUT_PARAMETERS(hipGraphExternalSemaphoresWaitNodeSetParams, v.empty));
  add(WITHOUT_PARAMETERS(hipGraphExecExternalSemaphoresSignalNodeSetParams, v.instance, v.empty));
  add(WITHOUT_PARAMETERS(hipGraphExecExternalSemaphoresWaitNodeSetParams, v.instance, v.empty));
}

}  // namespace
}  // namespace hipcts::graphs
