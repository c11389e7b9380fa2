// Launches many kernels, waits for them and returns, while the runtime's own threads are as slow
// as they could be on a busy machine.
#include <malloc.h>

#include <atomic>

#include "kernels/process/programs/checks.h"

using namespace hipcts::programs;

namespace {

// Enough for the runtime to release them on a thread of its own, and for that to outlast main.
constexpr int kLaunches = 40;
constexpr useconds_t kPause = 2000;
constexpr unsigned kSecondsToExit = 60;

std::atomic<bool> slows_other_threads{false};

}  // namespace

// nvcc would take these for the device too.
#ifndef __CUDA_ARCH__
void* operator new(std::size_t bytes) {
  void* const memory = std::malloc(bytes);
  if (memory == nullptr) give_up("the host is out of memory");
  return memory;
}

void operator delete(void* memory) noexcept {
  if (slows_other_threads && gettid() != getpid()) usleep(kPause);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
#endif

int main() {
  mallopt(M_PERTURB, 0x55);  // so that a use of freed memory shows
  CHECK_HIP(hipSetDevice(chosen_device()));
  unsigned* const words = device_words(0);
  for (int i = 0; i < kLaunches; ++i) triple<<<1, kWords>>>(words);
  CHECK_HIP(hipGetLastError());
  slows_other_threads = true;
  CHECK_HIP(hipDeviceSynchronize());
  say(kCallsMade);
  alarm(kSecondsToExit);
  return kSuccessStatus;
}
