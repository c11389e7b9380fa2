#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "kernels/launch/record_shape.h"

// The calls that only the device compiler can make.
namespace hipcts::kernels {

// The parameters of all launch calls, for a record_shape kernel. Each call takes those that it has.
struct LaunchParameters {
  RecordShapeKernel* kernel = nullptr;
  hipFunction_t function = nullptr;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  hipStream_t stream = nullptr;

  ShapeRecord* out = nullptr;
  unsigned* word = nullptr;
  unsigned shared_words = 0;
  void** arguments = nullptr;  // the addresses of those three

  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  unsigned flags = 0;
};

hipError_t launch_with_ggl(const LaunchParameters& parameters);
hipError_t launch_with_ext_ggl(const LaunchParameters& parameters);
hipError_t launch_with_ext_module(const LaunchParameters& parameters);
hipError_t launch_with_hcc_module(const LaunchParameters& parameters);

// Likewise for the occupancy calls.
struct OccupancyParameters {
  RecordShapeKernel* kernel = nullptr;
  hipFunction_t function = nullptr;
  std::size_t shared_bytes = 0;
  int block_size = 0;  // or the limit on it, for the calls that suggest one
};

hipError_t max_potential_block_size(int* grid, int* block, const OccupancyParameters& parameters);
hipError_t max_potential_block_size_with_flags(int* grid, int* block,
                                               const OccupancyParameters& parameters);

}  // namespace hipcts::kernels
