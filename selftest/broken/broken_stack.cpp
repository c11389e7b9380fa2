// Preloaded, this breaks a real stack in the way that HIPCTS_BROKEN names.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <hsa/hsa_ext_amd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "selftest/broken/marks.h"

#define REAL(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

namespace {

bool is_broken(std::string_view way) {
  const char* chosen = std::getenv("HIPCTS_BROKEN");
  return chosen != nullptr && way == chosen;
}

// Null outside a test's body. The runner's probe is spared, or the run would not start.
const char* running_test() {
  using Query = const char* (*)();
  static const auto query = reinterpret_cast<Query>(dlsym(RTLD_DEFAULT, "hipcts_running_test"));
  return query == nullptr ? nullptr : query();
}

void mark_once(const char* mark) {
  static std::mutex mutex;
  static std::set<std::string> marked;
  const std::lock_guard lock(mutex);
  if (marked.insert(std::string(running_test()) + mark).second) std::fprintf(stderr, "%s\n", mark);
}

// ROCr is asked, since asking HIP would change the thread's last error.
bool is_pageable(const void* address) {
  hsa_amd_pointer_info_t info{};
  info.size = sizeof info;
  REAL(hsa_amd_pointer_info)(const_cast<void*>(address), &info, nullptr, nullptr, nullptr);
  return info.type == HSA_EXT_POINTER_TYPE_UNKNOWN;
}

bool drops_kernel() {
  if (!is_broken("runs-no-kernel") || running_test() == nullptr) return false;
  mark_once(broken::kDroppedKernel);
  return true;
}

[[gnu::destructor]] void on_exit_of_process() {
  const bool is_the_suite = dlsym(RTLD_DEFAULT, "hipcts_running_test") != nullptr;
  if (is_the_suite && is_broken("crashes-at-exit")) std::raise(SIGSEGV);
}

}  // namespace

hipError_t hipMemcpy(void* dst, const void* src, size_t sizeBytes, hipMemcpyKind kind) {
  // Garbled guard bytes would turn every test red, and show nothing about its other checks.
  constexpr size_t kGuardSize = 256;
  const hipError_t result = REAL(hipMemcpy)(dst, src, sizeBytes, kind);
  if (result != hipSuccess || running_test() == nullptr || sizeBytes == 0 ||
      sizeBytes == kGuardSize || !is_pageable(dst) || is_pageable(src)) {
    return result;
  }
  mark_once(broken::kReadBack);
  if (!is_broken("garbles-reads")) return result;
  // A prime, so that each byte of a value gets its turn.
  constexpr size_t kStride = 61;
  for (size_t at = std::min<size_t>(3, sizeBytes - 1); at < sizeBytes; at += kStride) {
    static_cast<unsigned char*>(dst)[at] ^= 0x55;
  }
  return result;
}

hipError_t hipLaunchKernel(const void* function_address, dim3 numBlocks, dim3 dimBlocks,
                           void** args, size_t sharedMemBytes, hipStream_t stream) {
  using Launch = hipError_t (*)(const void*, dim3, dim3, void**, size_t, hipStream_t);
  if (drops_kernel()) return hipSuccess;
  return reinterpret_cast<Launch>(dlsym(RTLD_NEXT, "hipLaunchKernel"))(
      function_address, numBlocks, dimBlocks, args, sharedMemBytes, stream);
}

hipError_t hipModuleLaunchKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                 unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                 unsigned blockDimZ, unsigned sharedMemBytes, hipStream_t stream,
                                 void** kernelParams, void** extra) {
  if (drops_kernel()) return hipSuccess;
  return REAL(hipModuleLaunchKernel)(f, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY,
                                     blockDimZ, sharedMemBytes, stream, kernelParams, extra);
}

hipError_t hipDeviceGetAttribute(int* pi, hipDeviceAttribute_t attr, int deviceId) {
  const hipError_t result = REAL(hipDeviceGetAttribute)(pi, attr, deviceId);
  if (result == hipSuccess && is_broken("hides-images") && attr == hipDeviceAttributeImageSupport) {
    *pi = 0;
  }
  // A device that reports no fine-grained memory, as RDNA does, may well refuse to allocate it.
  if (is_broken("runs-out-of-memory") && attr == hipDeviceAttributeFineGrainSupport) *pi = 1;
  return result;
}

hipError_t hipGetDeviceCount(int* count) {
  const hipError_t result = REAL(hipGetDeviceCount)(count);
  if (result == hipSuccess && is_broken("loses-a-gpu")) --*count;
  return result;
}

hipError_t hipExtMallocWithFlags(void** ptr, size_t sizeBytes, unsigned flags) {
  using Allocate = hipError_t (*)(void**, size_t, unsigned);
  if (is_broken("runs-out-of-memory")) return hipErrorOutOfMemory;
  return reinterpret_cast<Allocate>(dlsym(RTLD_NEXT, "hipExtMallocWithFlags"))(ptr, sizeBytes,
                                                                               flags);
}
