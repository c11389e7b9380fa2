#pragma once

#include <hip/hip_runtime_api.h>

#include <string>

#include "kernels/litmus/shapes.h"
#include "kernels/litmus/stress.h"

// Many instances of a shape run at once, each on locations of its own.
namespace hipcts::kernels::litmus {

enum class Scope { wave, block, device, system };

enum class Means {
  atomics,  // __hip_atomic_* with the shape's orders
  fences,   // relaxed atomics, with __threadfence* between them
  twin,
};

// Where the instances have their locations. The word after each is never written.
struct Layout {
  unsigned* words;
  unsigned location_stride;
  unsigned instance_stride;
};

inline constexpr unsigned kGatedBlocks = 8;

// In coherent host memory. It only chooses who goes first: any order gives an allowed outcome.
struct Gate {
  unsigned long long opened;
  unsigned long long released;  // the kernel's end would write everything back
  unsigned long long arrived[kGatedBlocks];
  unsigned long long done[kGatedBlocks];
};

inline constexpr unsigned kNotRead = 15;
// In shared memory, for each block.
inline constexpr unsigned kSharedInstances = 64;

struct Instances {
  Layout layout;
  unsigned count;
  unsigned* reads;  // [thread][step][instance]
  // An instance's threads are this far apart in the grid, which has a power of two for each.
  unsigned distance;
  unsigned cached;  // a bit for each location whose line all threads read first
  Stress stress;
  // If there is a gate, the whole grid is this one thread, and another device or the host the rest.
  Gate* gate;
  unsigned gated_thread;
};

// Four bits for each step of each thread, and then for each location's last value.
using Outcome = unsigned long long;
inline constexpr unsigned kOutcomeFields = kMostThreads * kSteps + kLocations;

inline std::string kernel_name(const std::string& shape, Scope scope, Means means, bool shared) {
  return shape + " " + std::to_string(static_cast<int>(scope)) + " " +
         std::to_string(static_cast<int>(means)) + (shared ? " shared" : "");
}

// Also sets the locations to 0 again.
__global__ void collect_outcomes(Instances instances, unsigned threads, Outcome* outcomes);

}  // namespace hipcts::kernels::litmus
