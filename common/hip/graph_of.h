#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>

#include "common/hip/handles.h"
#include "common/hip/status.h"

namespace hipcts {

// A graph of one piece of work, for tests that are about that work and not about graphs.
class GraphOf {
 public:
  static GraphOf captured(const std::function<hipError_t(hipStream_t)>& enqueue) {
    GraphOf made;
    REQUIRE_HIP(hipStreamBeginCapture(made.stream_, hipStreamCaptureModeRelaxed));
    expect_success(enqueue(made.stream_), "the call in a capturing stream");
    REQUIRE_HIP(hipStreamEndCapture(made.stream_, made.graph_.out()));
    return made;
  }

  // `add` makes its node depend on `root`, as HIP 5.2 takes no copy from a symbol for a root.
  static GraphOf node(const std::function<hipError_t(hipGraphNode_t* node, hipGraph_t graph,
                                                     const hipGraphNode_t* root)>& add) {
    GraphOf made;
    REQUIRE_HIP(hipGraphCreate(made.graph_.out(), 0));
    hipGraphNode_t root = nullptr;
    REQUIRE_HIP(hipGraphAddEmptyNode(&root, made.graph_, nullptr, 0));
    hipGraphNode_t added = nullptr;
    require_success(add(&added, made.graph_, &root), "adding the node");
    return made;
  }

  void launch_and_wait() const {
    Owned<hipGraphExec_t, destroy_exec> exec;
    REQUIRE_HIP(hipGraphInstantiate(exec.out(), graph_, nullptr, nullptr, 0));
    REQUIRE_HIP(hipGraphLaunch(exec, stream_));
    stream_.synchronize();
  }

 private:
  static hipError_t destroy(hipGraph_t graph) { return hipGraphDestroy(graph); }
  static hipError_t destroy_exec(hipGraphExec_t exec) { return hipGraphExecDestroy(exec); }

  Stream stream_{hipStreamNonBlocking};
  Owned<hipGraph_t, destroy> graph_;
};

}  // namespace hipcts
