#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "kernels/launch/witness.h"

// The calls that only the device compiler can make.
namespace hipcts::kernels {

// One launch of a witness, for any of the launch calls. Each takes what it has a use for.
struct LaunchRequest {
  Witness* kernel = nullptr;
  hipFunction_t function = nullptr;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  hipStream_t stream = nullptr;

  Testimony* out = nullptr;
  unsigned* word = nullptr;
  unsigned shared_words = 0;
  void** arguments = nullptr;  // the addresses of those three

  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  unsigned flags = 0;
};

hipError_t launch_with_ggl(const LaunchRequest& request);
hipError_t launch_with_ext_ggl(const LaunchRequest& request);
hipError_t launch_with_ext_module(const LaunchRequest& request);
hipError_t launch_with_hcc_module(const LaunchRequest& request);

struct SizeQuestion {
  Witness* kernel = nullptr;
  hipFunction_t function = nullptr;
  std::size_t shared_bytes = 0;
  int limit = 0;
};

hipError_t suggest_size(int* grid, int* block, const SizeQuestion& question);
hipError_t suggest_size_with_flags(int* grid, int* block, const SizeQuestion& question);

}  // namespace hipcts::kernels
