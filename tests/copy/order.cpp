#include "common/check/default_streams.h"
#include "tests/copy/trial.h"

// When a copy happens. The promises are those of CUDA's "API synchronization behavior".
namespace hipcts {
namespace {

const Places kBasicPlaces{Place::device, Place::pinned, Place::pageable, Place::array,
                          Place::symbol};

// Kernels change both sides before and after the copy, so any other order leaves other bytes.
void expect_in_stream_order(const CopyCall& call, Trial& trial) {
  if (!trial.to.kernels_reach_it() && !trial.from.kernels_reach_it()) return;
  const auto scramble_both = [&](hipStream_t stream) {
    if (trial.to.kernels_reach_it()) trial.to.scramble_in(stream);
    if (trial.from.kernels_reach_it()) trial.from.scramble_in(stream);
  };
  // On NVIDIA a kernel's first launch would wait for the hold.
  scramble_both(nullptr);
  synchronize();

  for_each_stream(call.issue, [&](hipStream_t stream, hipStream_t argument) {
    trial.copy.stream = argument;
    {
      const HeldStream held(stream);
      scramble_both(stream);
      const std::jthread releaser = held.release_soon();
      if (expect_success(trial.make_call(), trial.name())) trial.update_model();
      scramble_both(stream);
    }
    trial.expect_modelled_bytes();
  });
}

void keeps_stream_order(const CopyCall& call) {
  for_each_route(call, kBasicPlaces, [&](Place to, Place from) {
    Trial trial(call, to, from);
    expect_in_stream_order(call, trial);
  });
}

void keeps_stream_order_for_a_whole_array(const CopyCall& call) {
  for_each_whole_array_copy(call, [&](Trial& trial) { expect_in_stream_order(call, trial); });
}

// No kernel reaches pageable memory, so a callback changes the source.
void follows_a_callback(const CopyCall& call) {
  Trial trial(call, Place::pageable, Place::pageable);
  auto* const stream = default_stream_of(call.issue);
  const auto change_source = [](hipStream_t, hipError_t, void* argument) {
    const Trial& waiting = *static_cast<Trial*>(argument);
    std::ranges::copy(waiting.from.model.bytes, static_cast<std::uint8_t*>(waiting.copy.from.base));
  };
  scramble(trial.from.model.bytes);
  {
    const HeldStream held(stream);
    REQUIRE_HIP(hipStreamAddCallback(stream, change_source, &trial, 0));
    const std::jthread releaser = held.release_soon();
    if (expect_success(trial.make_call(), trial.name())) trial.update_model();
  }
  trial.expect_modelled_bytes();
}

// Only a copy that involves pageable memory, or no device memory at all, may wait.
void returns_without_waiting(const CopyCall& call) {
  for_each_route(call, {Place::device, Place::pinned, Place::array, Place::symbol},
                 [&](Place to, Place from) {
                   if (is_on_host(to) && is_on_host(from)) return;
                   Trial trial(call, to, from);
                   const Stream stream(hipStreamNonBlocking);
                   trial.copy.stream = stream;
                   // Whatever the runtime sets up on first use may wait for the device.
                   trial.expect_copies();
                   const HeldStream held(stream);
                   held.expect_does_not_block(trial.name(), [&] { return trial.make_call(); });
                 });
}

// The bytes are looked at straight after the call, with no other call between.
void returns_once_the_host_has_the_bytes(const CopyCall& call) {
  for_each_route(call, kBasicPlaces, [&](Place to, Place from) {
    if (!is_on_host(to) || is_on_host(from)) return;
    Trial trial(call, to, from);
    const HeldStream held(default_stream_of(call.issue));
    held.expect_blocks(trial.name(), [&] { return trial.make_call(); });
    const auto* const bytes = static_cast<const std::uint8_t*>(trial.copy.to.base);
    const reference::Bytes on_return(bytes, bytes + trial.to.model.bytes.size());
    trial.update_model();
    expect_values(trial.name() + ", the destination on return", on_return, trial.to.model.bytes);
  });
}

// "The function will return once the pageable buffer has been copied to the staging memory."
void is_done_with_a_host_source_on_return(const CopyCall& call) {
  for_each_route(call, kBasicPlaces, [&](Place to, Place from) {
    if (is_on_host(to) || !is_on_host(from)) return;
    Trial trial(call, to, from);
    {
      const HeldStream held(default_stream_of(call.issue));
      const std::jthread releaser = held.release_soon();
      if (expect_success(trial.make_call(), trial.name())) trial.update_model();
      std::memset(trial.copy.from.base, 0, trial.from.model.bytes.size());
      std::ranges::fill(trial.from.model.bytes, 0);
    }
    trial.expect_modelled_bytes();
  });
}

void avoids_the_null_stream(const CopyCall& call) {
  Trial trial(call, call.to.front(), call.variant.empty() ? call.from.front() : Place::array);
  expect_avoids_the_null_stream(trial.name(), [&] { return trial.make_call(); });
  trial.update_model();
  trial.expect_modelled_bytes();
}

CONFORMANCE_TABLE(CopyOrder) {
  add_copy_tests("KeepsStreamOrder", Level::standard, keeps_stream_order, [](const CopyCall& call) {
    return call.to != Places{Place::array} || call.from != Places{Place::array};
  });
  add_copy_tests("KeepsStreamOrderForAWholeArray", Level::standard,
                 keeps_stream_order_for_a_whole_array, joins_arrays_and_device_memory);
  add_copy_tests("KeepsStreamOrderBetweenPageableBuffers", Level::standard, follows_a_callback,
                 [](const CopyCall& call) {
                   return call.direction != Direction::fixed && !call.uses_arrays() &&
                          call.to == call.from;
                 });
  add_copy_tests("ReturnsWithoutWaiting", Level::standard, returns_without_waiting,
                 [](const CopyCall& call) { return call.is_asynchronous(); });
  add_copy_tests("ReturnsOnceTheHostHasTheBytes", Level::standard,
                 returns_once_the_host_has_the_bytes, [](const CopyCall& call) {
                   return !call.is_asynchronous() && std::ranges::any_of(call.to, is_on_host);
                 });
  add_copy_tests("IsDoneWithAHostSourceOnReturn", Level::standard,
                 is_done_with_a_host_source_on_return, [](const CopyCall& call) {
                   return !call.is_asynchronous() && std::ranges::any_of(call.from, is_on_host);
                 });
  add_copy_tests("AvoidsTheNullStream", Level::standard, avoids_the_null_stream,
                 [](const CopyCall& call) { return default_stream_of(call.issue) != nullptr; });
}

}  // namespace
}  // namespace hipcts
