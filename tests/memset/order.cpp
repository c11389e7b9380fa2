#include "common/hip/bytes.h"
#include "common/hip/graph_of.h"
#include "tests/memset/checked_memset.h"

// When a memset happens.
namespace hipcts {
namespace {

// Kernels change the bytes before and after the memset, so any other order leaves other bytes.
void keeps_stream_order(const MemsetCall& call) {
  CheckedMemset checked(call);
  const auto scramble_in = [&](hipStream_t stream) {
    enqueue_scramble(checked.buffer.data(), checked.buffer.size(), stream);
    scramble(checked.expected.bytes);
  };
  // On NVIDIA a kernel's first launch would wait for the hold.
  scramble_in(nullptr);
  synchronize();
  for_each_stream(call.stream, [&](hipStream_t stream, hipStream_t argument) {
    checked.arguments.stream = argument;
    {
      const HeldStream held(stream);
      scramble_in(stream);
      const std::jthread releaser = held.release_soon();
      REQUIRE_HIP(checked.invoke());
      checked.update_expected();
      scramble_in(stream);
    }
    checked.expect_contents();
  });
}

void returns_without_waiting(const MemsetCall& call) {
  CheckedMemset checked(call);
  const Stream stream(hipStreamNonBlocking);
  checked.arguments.stream = stream;
  checked.expect_sets_the_box();
  const HeldStream held(stream);
  held.expect_does_not_block(call.function, [&] { return checked.invoke(); });
}

// CUDA: a synchronous memset may return early "except when the target is pinned host memory".
void returns_once_pinned_memory_is_set(const MemsetCall& call) {
  CheckedMemset checked(call, MemoryKind::pinned);
  const HeldStream held(default_stream_of(call.stream));
  held.expect_blocks(call.function, [&] { return checked.invoke(); });
  const reference::Bytes on_return(checked.buffer.host(),
                                   checked.buffer.host() + checked.buffer.size());
  checked.update_expected();
  expect_values("bytes on return", on_return, checked.expected.bytes);
}

void avoids_the_null_stream(const MemsetCall& call) {
  CheckedMemset checked(call);
  expect_avoids_the_null_stream(call.function, [&] { return checked.invoke(); });
  checked.update_expected();
  checked.expect_contents();
}

void waits_for_its_graph(const MemsetCall& call) {
  CheckedMemset checked(call);
  const auto graph = GraphOf::captured([&](hipStream_t stream) {
    checked.arguments.stream = stream;
    return checked.invoke();
  });
  synchronize();
  expect_values("bytes before the launch", checked.buffer.read(), checked.expected.bytes);
  graph.launch_and_wait();
  checked.update_expected();
  expect_values("bytes after the launch", checked.buffer.read(), checked.expected.bytes);
}

CONFORMANCE_TABLE(MemsetOrder) {
  const Citation synchronization = cuda_api("API synchronization behavior");
  add_memset_tests({
      .name = "KeepsStreamOrder",
      .sentence = "writes after the earlier kernels of its stream, and before the later ones.",
      .written_in = cuda_guide("Streams"),
      .check = keeps_stream_order,
  });
  add_memset_tests({
      .name = "ReturnsWithoutWaiting",
      .sentence = "returns while its stream is still busy.",
      .written_in = hip_api("hipMemsetAsync") + synchronization,
      .check = returns_without_waiting,
      .applies_to = [](const MemsetCall& call) { return call.is_asynchronous(); },
  });
  add_memset_tests({
      .name = "ReturnsOncePinnedMemoryIsFilled",
      .sentence = "of pinned memory returns only when the bytes are set.",
      .written_in = synchronization,
      .check = returns_once_pinned_memory_is_set,
      .applies_to = [](const MemsetCall& call) { return !call.is_asynchronous(); },
  });
  // The area of graphs has the older calls.
  add_memset_tests({
      .name = "WaitsForItsGraph",
      .sentence =
          "in a capturing stream sets its bytes when the graph is launched, and not before.",
      .written_in = cuda_guide("Creating a Graph Using Stream Capture"),
      .check = waits_for_its_graph,
      .applies_to =
          [](const MemsetCall& call) {
            return call.is_asynchronous() && call.function.starts_with("hipMemsetD2D");
          },
  });
  add_memset_tests({
      .name = "AvoidsTheNullStream",
      .sentence = "works in the per-thread stream, and so waits for no other blocking stream.",
      .written_in = cuda_api("Stream synchronization behavior"),
      .check = avoids_the_null_stream,
      .applies_to =
          [](const MemsetCall& call) { return default_stream_of(call.stream) != nullptr; },
  });
}

}  // namespace
}  // namespace hipcts
