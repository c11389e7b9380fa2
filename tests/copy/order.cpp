#include "common/check/default_streams.h"
#include "common/hip/bytes.h"
#include "common/hip/graph_of.h"
#include "tests/copy/checked_copy.h"

// When a copy happens.
namespace hipcts {
namespace {

const OperandKinds kBasicKinds{OperandKind::device, OperandKind::pinned, OperandKind::pageable,
                               OperandKind::array, OperandKind::symbol};

// Kernels change both sides before and after the copy, so any other order leaves other bytes.
void expect_in_stream_order(const CopyCall& call, CheckedCopy& copy) {
  if (!copy.to.kernels_reach_it() && !copy.from.kernels_reach_it()) return;
  const auto scramble_both = [&](hipStream_t stream) {
    if (copy.to.kernels_reach_it()) copy.to.scramble_in(stream);
    if (copy.from.kernels_reach_it()) copy.from.scramble_in(stream);
  };
  // On NVIDIA a kernel's first launch would wait for the hold.
  scramble_both(nullptr);
  synchronize();

  for_each_stream(call.stream, [&](hipStream_t stream, hipStream_t argument) {
    copy.arguments.stream = argument;
    {
      const HeldStream held(stream);
      scramble_both(stream);
      const std::jthread releaser = held.release_soon();
      if (expect_success(copy.invoke(), copy.name())) copy.update_expected();
      scramble_both(stream);
    }
    copy.expect_contents();
  });
}

void keeps_stream_order(const CopyCall& call) {
  for_each_pair_of_kinds(call, kBasicKinds, [&](OperandKind to, OperandKind from) {
    CheckedCopy copy(call, to, from);
    expect_in_stream_order(call, copy);
  });
}

void keeps_stream_order_for_a_whole_array(const CopyCall& call) {
  for_each_whole_array_copy(call, [&](CheckedCopy& copy) { expect_in_stream_order(call, copy); });
}

// No kernel reaches pageable memory, so a callback changes the source.
void follows_a_callback(const CopyCall& call) {
  CheckedCopy copy(call, OperandKind::pageable, OperandKind::pageable);
  auto* const stream = default_stream_of(call.stream);
  const auto change_source = [](hipStream_t, hipError_t, void* argument) {
    const CheckedCopy& waiting = *static_cast<CheckedCopy*>(argument);
    std::ranges::copy(waiting.from.expected.bytes,
                      static_cast<std::uint8_t*>(waiting.arguments.from.base));
  };
  scramble(copy.from.expected.bytes);
  {
    const HeldStream held(stream);
    REQUIRE_HIP(hipStreamAddCallback(stream, change_source, &copy, 0));
    const std::jthread releaser = held.release_soon();
    if (expect_success(copy.invoke(), copy.name())) copy.update_expected();
  }
  copy.expect_contents();
}

void returns_without_waiting(const CopyCall& call) {
  const OperandKinds kinds{OperandKind::device, OperandKind::pinned, OperandKind::array,
                           OperandKind::symbol};
  for_each_pair_of_kinds(call, kinds, [&](OperandKind to, OperandKind from) {
    if (is_on_host(to) && is_on_host(from)) return;
    CheckedCopy copy(call, to, from);
    const Stream stream(hipStreamNonBlocking);
    copy.arguments.stream = stream;
    // Whatever the runtime sets up on first use may wait for the device.
    copy.expect_copies();
    const HeldStream held(stream);
    held.expect_does_not_block(copy.name(), [&] { return copy.invoke(); });
  });
}

// The bytes are looked at straight after the call, with no other call between.
void returns_once_the_host_has_the_bytes(const CopyCall& call) {
  for_each_pair_of_kinds(call, kBasicKinds, [&](OperandKind to, OperandKind from) {
    if (!is_on_host(to) || is_on_host(from)) return;
    CheckedCopy copy(call, to, from);
    const HeldStream held(default_stream_of(call.stream));
    held.expect_blocks(copy.name(), [&] { return copy.invoke(); });
    const auto* const bytes = static_cast<const std::uint8_t*>(copy.arguments.to.base);
    const reference::Bytes on_return(bytes, bytes + copy.to.expected.bytes.size());
    copy.update_expected();
    expect_values(copy.name() + ", the destination on return", on_return, copy.to.expected.bytes);
  });
}

// "The function will return once the pageable buffer has been copied to the staging memory."
void is_done_with_a_host_source_on_return(const CopyCall& call) {
  for_each_pair_of_kinds(call, kBasicKinds, [&](OperandKind to, OperandKind from) {
    if (is_on_host(to) || !is_on_host(from)) return;
    CheckedCopy copy(call, to, from);
    {
      const HeldStream held(default_stream_of(call.stream));
      const std::jthread releaser = held.release_soon();
      if (expect_success(copy.invoke(), copy.name())) copy.update_expected();
      std::memset(copy.arguments.from.base, 0, copy.from.expected.bytes.size());
      std::ranges::fill(copy.from.expected.bytes, 0);
    }
    copy.expect_contents();
  });
}

void avoids_the_null_stream(const CopyCall& call) {
  CheckedCopy copy(call, call.to.front(),
                   call.is_with_arrays_suite ? OperandKind::array : call.from.front());
  expect_avoids_the_null_stream(copy.name(), [&] { return copy.invoke(); });
  copy.update_expected();
  copy.expect_contents();
}

// CUDA's guide lets a call that graphs do not support say so.
bool refuses_capture(CheckedCopy& copy) {
  const Stream stream(hipStreamNonBlocking);
  copy.arguments.stream = stream;
  REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
  const hipError_t result = copy.invoke();
  hipGraph_t graph = nullptr;
  if (hipStreamEndCapture(stream, &graph) == hipSuccess) REQUIRE_HIP(hipGraphDestroy(graph));
  static_cast<void>(hipGetLastError());
  synchronize();
  return result == hipErrorStreamCaptureUnsupported;
}

void waits_for_its_graph(const CopyCall& call) {
  CheckedCopy copy(call, OperandKind::device, OperandKind::device);
  if (refuses_capture(copy)) return copy.expect_contents();
  const auto graph = GraphOf::captured([&](hipStream_t stream) {
    copy.arguments.stream = stream;
    return copy.invoke();
  });
  {
    SCOPED_TRACE("before the graph is launched");
    copy.expect_contents();
  }
  graph.launch_and_wait();
  copy.update_expected();
  copy.expect_contents();
}

CONFORMANCE_TABLE(CopyOrder) {
  const Citation streams = cuda_guide("Streams");
  const Citation synchronization = cuda_api("API synchronization behavior");
  add_copy_tests({
      .name = "KeepsStreamOrder",
      .sentence = "copies after the earlier kernels of its stream, and before the later ones.",
      .written_in = streams,
      .check = keeps_stream_order,
      .applies_to =
          [](const CopyCall& call) {
            return call.to != OperandKinds{OperandKind::array} ||
                   call.from != OperandKinds{OperandKind::array};
          },
  });
  add_copy_tests({
      .name = "KeepsStreamOrderForAWholeArray",
      .sentence = "copies all of an array between the earlier and later kernels of its stream.",
      .written_in = streams,
      .check = keeps_stream_order_for_a_whole_array,
      .applies_to = joins_arrays_and_device_memory,
  });
  add_copy_tests({
      .name = "KeepsStreamOrderBetweenPageableBuffers",
      .sentence = "copies from host to host only after an earlier callback of its stream.",
      .written_in = streams,
      .check = follows_a_callback,
      .applies_to =
          [](const CopyCall& call) {
            return call.direction != Direction::by_name && !call.uses_arrays() &&
                   call.to == call.from;
          },
  });
  add_copy_tests({
      .name = "ReturnsWithoutWaiting",
      .sentence =
          "returns while its stream is busy, unless it copies pageable memory or host to host.",
      .written_in = synchronization,
      .check = returns_without_waiting,
      .applies_to = [](const CopyCall& call) { return call.is_asynchronous(); },
  });
  add_copy_tests({
      .name = "ReturnsOnceTheHostHasTheBytes",
      .sentence = "from device to host returns only when the copy is complete.",
      .written_in = synchronization,
      .check = returns_once_the_host_has_the_bytes,
      .applies_to =
          [](const CopyCall& call) {
            return !call.is_asynchronous() && std::ranges::any_of(call.to, is_on_host);
          },
  });
  add_copy_tests({
      .name = "IsDoneWithAHostSourceOnReturn",
      .sentence = "from host to device does not read its source after it has returned.",
      .written_in = synchronization,
      .check = is_done_with_a_host_source_on_return,
      .applies_to =
          [](const CopyCall& call) {
            return !call.is_asynchronous() && std::ranges::any_of(call.from, is_on_host);
          },
  });
  // The area of graphs has the older calls.
  add_copy_tests({
      .name = "WaitsForItsGraph",
      .sentence = "in a capturing stream copies when the graph is launched and not before, or says "
                  "that it cannot be captured.",
      .written_in = cuda_guide("Creating a Graph Using Stream Capture") +
                    cuda_guide("Prohibited and Unhandled Operations"),
      .check = waits_for_its_graph,
      .applies_to =
          [](const CopyCall& call) {
            return call.function == "hipMemcpy3DPeerAsync" && !call.uses_arrays();
          },
  });
  add_copy_tests({
      .name = "AvoidsTheNullStream",
      .sentence = "works in the per-thread stream, and so waits for no other blocking stream.",
      .written_in = cuda_api("Stream synchronization behavior"),
      .check = avoids_the_null_stream,
      .applies_to = [](const CopyCall& call) { return default_stream_of(call.stream) != nullptr; },
  });
}

}  // namespace
}  // namespace hipcts
