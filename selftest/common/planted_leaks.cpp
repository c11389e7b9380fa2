#include <sys/mman.h>
#include <unistd.h>

#include <thread>

#include "common/check/leaks.h"
#include "common/harness.h"

namespace hipcts {
namespace {

constexpr unsigned kWindow = 16;

// Written through `volatile`, so that the compiler keeps the allocation.
void* volatile lost_block;

void lose_heap_block() { lost_block = std::malloc(1); }

CONFORMANCE_TEST(Mistake, LeakOfHeap) {
  expect_no_leak(kWindow, [](unsigned) { lose_heap_block(); });
}

CONFORMANCE_TEST(Mistake, LeakOfDeviceMemory) {
  expect_no_leak(kWindow, [](unsigned) { allocate_device_memory(4096).release(); });
}

CONFORMANCE_TEST(Mistake, LeakOfAddressSpace) {
  expect_no_leak(kWindow, [](unsigned) {
    lost_block = mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  });
}

CONFORMANCE_TEST(Mistake, LeakOfDescriptorsBehindOneOfHeap) {
  expect_no_leak(kWindow, [](unsigned n) {
    lose_heap_block();
    if (n % 2 == 0) std::ignore = dup(STDIN_FILENO);
  });
}

CONFORMANCE_TEST(Mistake, LeakOfThreads) {
  expect_no_leak(1, [](unsigned) { std::thread(pause).detach(); });
}

}  // namespace
}  // namespace hipcts
