#include "kernels/launch/calls.h"
#include "kernels/launch/ext_launch_api.h"
#include "kernels/launch/witness_kernels.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace hipcts::kernels {
namespace {

dim3 threads_of(const LaunchRequest& request) {
  const dim3 grid = request.grid;
  const dim3 block = request.block;
  return {grid.x * block.x, grid.y * block.y, grid.z * block.z};
}

}  // namespace

hipError_t launch_with_ggl(const LaunchRequest& request) {
  hipLaunchKernelGGL(request.kernel, request.grid, request.block, request.shared_bytes,
                     request.stream, request.out, request.word, request.shared_words);
  return hipPeekAtLastError();
}

hipError_t launch_with_ext_ggl(const LaunchRequest& request) {
  hipExtLaunchKernelGGL(request.kernel, request.grid, request.block, request.shared_bytes,
                        request.stream, request.start, request.stop, request.flags, request.out,
                        request.word, request.shared_words);
  return hipPeekAtLastError();
}

hipError_t launch_with_ext_module(const LaunchRequest& request) {
  const dim3 threads = threads_of(request);
  const dim3 block = request.block;
  return hipExtModuleLaunchKernel(request.function, threads.x, threads.y, threads.z, block.x,
                                  block.y, block.z, request.shared_bytes, request.stream,
                                  request.arguments, nullptr, request.start, request.stop,
                                  request.flags);
}

hipError_t launch_with_hcc_module(const LaunchRequest& request) {
  const dim3 threads = threads_of(request);
  const dim3 block = request.block;
  return hipHccModuleLaunchKernel(request.function, threads.x, threads.y, threads.z, block.x,
                                  block.y, block.z, request.shared_bytes, request.stream,
                                  request.arguments, nullptr);
}

hipError_t suggest_size(int* grid, int* block, const SizeQuestion& question) {
  return hipOccupancyMaxPotentialBlockSize(grid, block,
                                           reinterpret_cast<const void*>(question.kernel),
                                           question.shared_bytes, question.limit);
}

// On NVIDIA the template passes CUDA one argument too many.
hipError_t suggest_size_with_flags(int* grid, int* block, const SizeQuestion& question) {
#if HIPCTS_AMD
  return hipOccupancyMaxPotentialBlockSizeWithFlags(grid, block, question.kernel,
                                                    question.shared_bytes, question.limit, 0);
#else
  throw Skip("hipOccupancyMaxPotentialBlockSizeWithFlags does not compile on NVIDIA");
#endif
}

}  // namespace hipcts::kernels
