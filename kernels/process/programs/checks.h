#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <string>

#include "kernels/process/programs/protocol.h"

#define CHECK_HIP(...) ::hipcts::programs::check_hip((__VA_ARGS__), #__VA_ARGS__)

namespace hipcts::programs {

inline void check_hip(hipError_t result, const char* call) {
  if (result != hipSuccess) give_up(std::string(call) + " returned " + hipGetErrorName(result));
}

inline constexpr unsigned kWords = 64;
inline constexpr std::size_t kBytes = kWords * sizeof(unsigned);

static __global__ void triple(unsigned* words) { words[threadIdx.x] *= 3; }

// Makes words[i] = first + i, in any kind of memory.
inline void write_words(unsigned* words, unsigned first) {
  unsigned values[kWords];
  for (unsigned i = 0; i < kWords; ++i) values[i] = first + i;
  CHECK_HIP(hipMemcpy(words, values, kBytes, hipMemcpyDefault));
  CHECK_HIP(hipStreamSynchronize(nullptr));
}

inline unsigned* device_words(unsigned first) {
  void* memory = nullptr;
  CHECK_HIP(hipMalloc(&memory, kBytes));
  write_words(static_cast<unsigned*>(memory), first);
  return static_cast<unsigned*>(memory);
}

inline void check_tripled(const unsigned* words, unsigned first, const std::string& subject) {
  unsigned got[kWords] = {};
  CHECK_HIP(hipMemcpy(got, words, kBytes, hipMemcpyDefault));
  for (unsigned i = 0; i < kWords; ++i) {
    const unsigned want = 3 * (first + i);
    if (got[i] == want) continue;
    give_up(subject + ", word " + std::to_string(i) + ": got " + std::to_string(got[i]) +
            ", want " + std::to_string(want));
  }
}

inline void run_triple(unsigned* words, hipStream_t stream = nullptr) {
  triple<<<1, kWords, 0, stream>>>(words);
  CHECK_HIP(hipGetLastError());
  CHECK_HIP(hipStreamSynchronize(stream));
}

// All that a small HIP program does.
inline void check_kernel_runs(int device, unsigned first) {
  CHECK_HIP(hipSetDevice(device));
  unsigned* const words = device_words(first);
  run_triple(words);
  check_tripled(words, first, "a kernel's results");
  CHECK_HIP(hipFree(words));
}

}  // namespace hipcts::programs
