#include "kernels/launch/calls.h"
#include "kernels/launch/ext_launch_api.h"
#include "kernels/launch/record_shape_kernels.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace hipcts::kernels {
namespace {

dim3 threads_of(const LaunchParameters& parameters) {
  const dim3 grid = parameters.grid;
  const dim3 block = parameters.block;
  return {grid.x * block.x, grid.y * block.y, grid.z * block.z};
}

}  // namespace

hipError_t launch_with_ggl(const LaunchParameters& parameters) {
  hipLaunchKernelGGL(parameters.kernel, parameters.grid, parameters.block, parameters.shared_bytes,
                     parameters.stream, parameters.out, parameters.word, parameters.shared_words);
  return hipPeekAtLastError();
}

hipError_t launch_with_ext_ggl(const LaunchParameters& parameters) {
  hipExtLaunchKernelGGL(parameters.kernel, parameters.grid, parameters.block,
                        parameters.shared_bytes, parameters.stream, parameters.start,
                        parameters.stop, parameters.flags, parameters.out, parameters.word,
                        parameters.shared_words);
  return hipPeekAtLastError();
}

hipError_t launch_with_ext_module(const LaunchParameters& parameters) {
  const dim3 threads = threads_of(parameters);
  const dim3 block = parameters.block;
  return hipExtModuleLaunchKernel(parameters.function, threads.x, threads.y, threads.z, block.x,
                                  block.y, block.z, parameters.shared_bytes, parameters.stream,
                                  parameters.arguments, nullptr, parameters.start, parameters.stop,
                                  parameters.flags);
}

hipError_t launch_with_hcc_module(const LaunchParameters& parameters) {
  const dim3 threads = threads_of(parameters);
  const dim3 block = parameters.block;
  return hipHccModuleLaunchKernel(parameters.function, threads.x, threads.y, threads.z, block.x,
                                  block.y, block.z, parameters.shared_bytes, parameters.stream,
                                  parameters.arguments, nullptr);
}

hipError_t max_potential_block_size(int* grid, int* block, const OccupancyParameters& parameters) {
  return hipOccupancyMaxPotentialBlockSize(grid, block,
                                           reinterpret_cast<const void*>(parameters.kernel),
                                           parameters.shared_bytes, parameters.block_size);
}

// On NVIDIA the template passes CUDA one argument too many.
hipError_t max_potential_block_size_with_flags(int* grid, int* block,
                                               const OccupancyParameters& parameters) {
#if HIPCTS_AMD
  return hipOccupancyMaxPotentialBlockSizeWithFlags(
      grid, block, parameters.kernel, parameters.shared_bytes, parameters.block_size, 0);
#else
  end_test_for_undeclared("a hipOccupancyMaxPotentialBlockSizeWithFlags that compiles",
                          Platforms::amd, 5, 2);
#endif
}

}  // namespace hipcts::kernels
