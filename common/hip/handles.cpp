#include "common/hip/handles.h"

#include <exception>

#include "common/hip/threads.h"
#include "common/program/outcome.h"

namespace hipcts {

hipError_t free_device_memory(void* memory) { return hipFree(memory); }

hipError_t free_pinned_memory(void* memory) { return hipHostFree(memory); }

hipError_t destroy_event(hipEvent_t event) { return hipEventDestroy(event); }

DeviceMemory allocate_device_memory(std::size_t bytes) {
  DeviceMemory memory;
  REQUIRE_HIP(hipMalloc(memory.out(), bytes));
  return memory;
}

bool expect_idle(hipStream_t stream) {
  hipError_t state = hipSuccess;
  // A stream may stay busy for a moment after its last event, so only lasting work counts.
  if (!eventually([&] { return (state = hipStreamQuery(stream)) != hipErrorNotReady; })) {
    fail("the test left unfinished work in a stream");
    return false;
  }
  return state == hipSuccess || expect_success(state, "querying a stream at the end of the test");
}

hipError_t destroy_idle_stream(hipStream_t stream) {
  if (std::uncaught_exceptions() == 0) expect_idle(stream);
  return hipStreamDestroy(stream);
}

Stream::Stream(unsigned flags) { REQUIRE_HIP(hipStreamCreateWithFlags(out(), flags)); }

void Stream::synchronize() const { REQUIRE_HIP(hipStreamSynchronize(get())); }

Event::Event(unsigned flags) { REQUIRE_HIP(hipEventCreateWithFlags(out(), flags)); }

void Event::record(hipStream_t stream) const { REQUIRE_HIP(hipEventRecord(get(), stream)); }

void Event::synchronize() const { REQUIRE_HIP(hipEventSynchronize(get())); }

float Event::milliseconds_since(const Event& start) const {
  float milliseconds = 0;
  REQUIRE_HIP(hipEventElapsedTime(&milliseconds, start, get()));
  return milliseconds;
}

Owned<hipStream_t, destroy_idle_stream> separate_stream(unsigned flags) {
  int least = 0;
  int greatest = 0;
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  Owned<hipStream_t, destroy_idle_stream> stream;
  REQUIRE_HIP(hipStreamCreateWithPriority(stream.out(), flags, greatest));
  return stream;
}

}  // namespace hipcts
