#pragma once

// HIP's NVIDIA header hides plain host functions (graphs, host functions, stream values, driver
// arrays) from all compilers but nvcc. Included before anything else, this shows them to g++ too.
#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <hip/hip_common.h>

// CUDA 11's form, which HIP calls and which CUDA 12 keeps for nvcc only.
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t* node, cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo info{};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
  if (node != nullptr) *node = info.errorNode;
  if (result != nullptr) *result = info.result;
  return status;
}

#define __CUDACC__
#include <hip/hip_runtime_api.h>
#undef __CUDACC__
