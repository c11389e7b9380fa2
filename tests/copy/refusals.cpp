#include "common/check/bad_calls.h"
#include "common/hip/bytes.h"
#include "common/platform/memory.h"
#include "tests/copy/trial.h"

// A refused copy changes no byte, and the same copy without the flaw then works.
namespace hipcts {
namespace {

const Places kRefusalPlaces{Place::device, Place::pageable, Place::array, Place::symbol};

// `spoil` gives a side the flaw, or returns false if the side cannot have it.
void expect_each_side_refused(const CopyCall& call, const Errors& allowed,
                              const std::function<bool(Side&, const Copy&)>& spoil) {
  for_each_route(call, kRefusalPlaces, [&](Place to, Place from) {
    for (Side Copy::* const side : {&Copy::to, &Copy::from}) {
      SCOPED_TRACE(side == &Copy::to ? "the flaw is in the destination"
                                     : "the flaw is in the source");
      Trial trial(call, to, from);
      const Copy sound = trial.copy;
      if (!spoil(trial.copy.*side, sound)) continue;
      if (!trial.expect_changes_nothing(allowed)) continue;
      trial.copy = sound;
      trial.expect_copies();
    }
  });
}

// The box's last byte, or element, is the first one that does not belong to the allocation.
void refuses_ranges_past_the_end(const CopyCall& call) {
  expect_each_side_refused(call, {hipErrorInvalidValue}, [&](Side& side, const Copy& copy) {
    if (side.place == Place::pageable) return false;
    if (side.place != Place::device) {
      side.corner.x = side.extent.width - copy.box.width + (call.uses_arrays() ? kElementSize : 1);
      return true;
    }
    hipDeviceptr_t base{};
    std::size_t size = 0;
    REQUIRE_HIP(hipMemGetAddressRange(&base, &size, to_deviceptr(side.base)));
    const std::size_t room = from_deviceptr<char>(base) + size - static_cast<char*>(side.first());
    const std::size_t span =
        side.extent.offset_of({copy.box.width, copy.box.height - 1, copy.box.depth - 1});
    side.base = offset_by(side.base, room - span + (call.uses_arrays() ? kElementSize : 1));
    return true;
  });
}

void refuses_null(const CopyCall& call) {
  const Errors allowed{hipErrorInvalidValue, hipErrorInvalidDevicePointer, hipErrorInvalidSymbol,
                       hipErrorInvalidHandle};
  expect_each_side_refused(call, allowed, [](Side& side, const Copy&) {
    side.base = nullptr;
    side.array = nullptr;
    side.corner = {};
    return true;
  });
}

void refuses_null_for_a_whole_array(const CopyCall& call) {
  for_each_whole_array_copy(call, [](Trial& trial) {
    trial.copy.to.array = trial.copy.from.array = nullptr;
    trial.expect_changes_nothing({hipErrorInvalidValue, hipErrorInvalidHandle});
  });
}

// The runtime calls list InvalidPitchValue; the driver-style ones have only InvalidValue in CUDA.
void refuses_a_pitch_below_the_width(const CopyCall& call) {
  expect_each_side_refused(call, {hipErrorInvalidPitchValue, hipErrorInvalidValue},
                           [](Side& side, const Copy& copy) {
                             side.extent.width = copy.box.width - kElementSize;
                             side.corner = {};
                             return side.place != Place::array;
                           });
}

const auto kUnknownDirection = static_cast<hipMemcpyKind>(7);
const Errors kNoDirection{hipErrorInvalidMemcpyDirection, hipErrorInvalidValue};

void refuses_an_unknown_direction(const CopyCall& call) {
  for_each_route(call, kRefusalPlaces, [&](Place to, Place from) {
    Trial trial(call, to, from);
    trial.copy.kind = kUnknownDirection;
    trial.expect_changes_nothing(kNoDirection);
  });
}

// Here the runtime has no allocation to learn the direction from.
void refuses_an_unknown_direction_on_the_host(const CopyCall& call) {
  Trial trial(call, Place::pageable, Place::pageable);
  trial.copy.kind = kUnknownDirection;
  trial.expect_changes_nothing(kNoDirection);
}

hipError_t copy_between(int to_device, int from_device, bool asynchronously) {
  void* const to = spare_device_memory();
  const void* const from = offset_by(to, 256);
  return asynchronously ? hipMemcpyPeerAsync(to, to_device, from, from_device, 256, nullptr)
                        : hipMemcpyPeer(to, to_device, from, from_device, 256);
}

CONFORMANCE_TABLE(RefusedCopies) {
  // CUDA checks neither the range nor the kind for the calls that take an array as bytes.
  add_copy_tests("RefusesRangesPastTheEnd", Level::standard, refuses_ranges_past_the_end,
                 [](const CopyCall& call) { return !call.takes_array_as_bytes(); });
  add_copy_tests("RefusesNull", Level::standard, refuses_null);
  add_copy_tests("RefusesNullForAWholeArray", Level::standard, refuses_null_for_a_whole_array,
                 joins_arrays_and_device_memory);
  add_copy_tests("RefusesAPitchBelowTheWidth", Level::standard, refuses_a_pitch_below_the_width,
                 [](const CopyCall& call) {
                   return call.rank > 1 && call.function != "hipMemcpy2DArrayToArray";
                 });
  add_copy_tests("RefusesAnUnknownDirection", Level::standard, refuses_an_unknown_direction,
                 [](const CopyCall& call) {
                   return call.direction == Direction::kind && !call.takes_array_as_bytes();
                 });
  add_copy_tests("RefusesAnUnknownDirectionOnTheHost", Level::standard,
                 refuses_an_unknown_direction_on_the_host, [](const CopyCall& call) {
                   return call.direction == Direction::kind && call.rank == 1 &&
                          call.to == call.from;
                 });

  const Errors no_device{hipErrorInvalidDevice};
  add_bad_calls("PeerCopy",
                {
                    {"hipMemcpyPeer", "AnUnknownDestinationDevice", no_device,
                     [] { return copy_between(device_count(), settings().device, false); }},
                    {"hipMemcpyPeer", "AnUnknownSourceDevice", no_device,
                     [] { return copy_between(settings().device, -1, false); }},
                    {"hipMemcpyPeerAsync", "AnUnknownDestinationDevice", no_device,
                     [] { return copy_between(-1, settings().device, true); }},
                    {"hipMemcpyPeerAsync", "AnUnknownSourceDevice", no_device,
                     [] { return copy_between(settings().device, device_count(), true); }},
                });

  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "CopyDescriptor",
      {
          {"hipMemcpy3D", "Null", invalid, [] { return hipMemcpy3D(nullptr); }},
          {"hipMemcpy3DAsync", "Null", invalid, [] { return hipMemcpy3DAsync(nullptr, nullptr); }},
          {"hipDrvMemcpy3D", "Null", invalid, [] { return hipDrvMemcpy3D(nullptr); }},
          {"hipDrvMemcpy3DAsync", "Null", invalid,
           [] { return hipDrvMemcpy3DAsync(nullptr, nullptr); }},
          {"hipMemcpyParam2D", "Null", invalid, [] { return hipMemcpyParam2D(nullptr); }},
          {"hipMemcpyParam2DAsync", "Null", invalid,
           [] { return hipMemcpyParam2DAsync(nullptr, nullptr); }},
          {"hipDrvMemcpy2DUnaligned", "Null", invalid,
           [] { return hipDrvMemcpy2DUnaligned(nullptr); }},
      });
}

}  // namespace
}  // namespace hipcts
