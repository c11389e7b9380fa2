#include "common/check/bad_calls.h"
#include "common/hip/bytes.h"
#include "common/platform/hip7_memory.h"
#include "common/platform/memory.h"
#include "tests/copy/checked_copy.h"

// A refused copy changes no byte, and the same copy without the flaw then works.
namespace hipcts {
namespace {

const OperandKinds kRefusalKinds{OperandKind::device, OperandKind::pageable, OperandKind::array,
                                 OperandKind::symbol};

// `make_invalid` gives an operand the flaw, or returns false if that kind cannot have it.
void expect_each_operand_refused(
    const CopyCall& call, const Errors& allowed,
    const std::function<bool(OperandPosition&, Extent box)>& make_invalid) {
  for_each_pair_of_kinds(call, kRefusalKinds, [&](OperandKind to, OperandKind from) {
    for (OperandPosition MemcpyArguments::* const operand :
         {&MemcpyArguments::to, &MemcpyArguments::from}) {
      SCOPED_TRACE(operand == &MemcpyArguments::to ? "the flaw is in the destination"
                                                   : "the flaw is in the source");
      CheckedCopy copy(call, to, from);
      const MemcpyArguments valid = copy.arguments;
      if (!make_invalid(copy.arguments.*operand, valid.box)) continue;
      if (!copy.expect_changes_nothing(allowed)) continue;
      copy.arguments = valid;
      copy.expect_copies();
    }
  });
}

// The box's last byte, or element, is the first one that does not belong to the allocation.
void refuses_ranges_past_the_end(const CopyCall& call) {
  expect_each_operand_refused(
      call, {hipErrorInvalidValue}, [&](OperandPosition& operand, Extent box) {
        if (operand.kind == OperandKind::pageable) return false;
        if (operand.kind != OperandKind::device) {
          operand.offset.x = operand.extent.width - box.width +
                             (call.uses_arrays() ? MemoryOperand::kWordSize : 1);
          return true;
        }
        hipDeviceptr_t base{};
        std::size_t size = 0;
        REQUIRE_HIP(hipMemGetAddressRange(&base, &size, to_deviceptr(operand.base)));
        const std::size_t room =
            from_deviceptr<char>(base) + size - static_cast<char*>(operand.address());
        const std::size_t span =
            operand.extent.offset_of({box.width, box.height - 1, box.depth - 1});
        operand.base = offset_by(operand.base,
                                 room - span + (call.uses_arrays() ? MemoryOperand::kWordSize : 1));
        return true;
      });
}

void refuses_null(const CopyCall& call) {
  const Errors allowed{hipErrorInvalidValue, hipErrorInvalidDevicePointer, hipErrorInvalidSymbol,
                       hipErrorInvalidHandle};
  expect_each_operand_refused(call, allowed, [](OperandPosition& operand, Extent) {
    operand.base = nullptr;
    operand.array = nullptr;
    operand.offset = {};
    return true;
  });
}

void refuses_null_for_a_whole_array(const CopyCall& call) {
  for_each_whole_array_copy(call, [](CheckedCopy& copy) {
    copy.arguments.to.array = copy.arguments.from.array = nullptr;
    copy.expect_changes_nothing({hipErrorInvalidValue, hipErrorInvalidHandle});
  });
}

// The runtime calls list InvalidPitchValue; the driver-style ones have only InvalidValue in CUDA.
void refuses_a_pitch_below_the_width(const CopyCall& call) {
  expect_each_operand_refused(call, {hipErrorInvalidPitchValue, hipErrorInvalidValue},
                              [](OperandPosition& operand, Extent box) {
                                operand.extent.width = box.width - MemoryOperand::kWordSize;
                                operand.offset = {};
                                return operand.kind != OperandKind::array;
                              });
}

const auto kUnknownDirection = static_cast<hipMemcpyKind>(7);
const Errors kNoDirection{hipErrorInvalidMemcpyDirection, hipErrorInvalidValue};

void refuses_an_unknown_direction(const CopyCall& call) {
  for_each_pair_of_kinds(call, kRefusalKinds, [&](OperandKind to, OperandKind from) {
    CheckedCopy copy(call, to, from);
    copy.arguments.kind = kUnknownDirection;
    copy.expect_changes_nothing(kNoDirection);
  });
}

// Here the runtime has no allocation to learn the direction from.
void refuses_an_unknown_direction_on_the_host(const CopyCall& call) {
  CheckedCopy copy(call, OperandKind::pageable, OperandKind::pageable);
  copy.arguments.kind = kUnknownDirection;
  copy.expect_changes_nothing(kNoDirection);
}

hipError_t memcpy_peer(int to_device, int from_device) {
  void* const to = spare_device_memory();
  return hipMemcpyPeer(to, to_device, offset_by(to, 256), from_device, 256);
}

hipError_t memcpy_peer_async(int to_device, int from_device) {
  void* const to = spare_device_memory();
  return hipMemcpyPeerAsync(to, to_device, offset_by(to, 256), from_device, 256, nullptr);
}

CONFORMANCE_TABLE(RefusedCopies) {
  const Citation invalid_value = hip_api("hipErrorInvalidValue");
  const Citation invalid_direction = hip_api("hipErrorInvalidMemcpyDirection");
  // CUDA checks neither the range nor the kind for the calls that take an array as bytes.
  add_copy_tests({
      .name = "RefusesRangesPastTheEnd",
      .sentence =
          "refuses a box that ends just past an allocation, array or symbol, and copies nothing.",
      .written_in = invalid_value,
      .check = refuses_ranges_past_the_end,
      .applies_to = [](const CopyCall& call) { return !call.takes_array_as_bytes(); },
  });
  add_copy_tests({
      .name = "RefusesNull",
      .sentence = "refuses a null source or destination, and copies nothing.",
      .written_in = invalid_value,
      .check = refuses_null,
  });
  add_copy_tests({
      .name = "RefusesNullForAWholeArray",
      .sentence = "refuses a null array opposite a whole allocation, and copies nothing.",
      .written_in = invalid_value,
      .check = refuses_null_for_a_whole_array,
      .applies_to = joins_arrays_and_device_memory,
  });
  add_copy_tests({
      .name = "RefusesAPitchBelowTheWidth",
      .sentence = "refuses rows that are wider than either pitch, and copies nothing.",
      .written_in = hip_api("hipMemcpy2D") + cuda_api("cuMemcpy3D"),
      .check = refuses_a_pitch_below_the_width,
      .applies_to =
          [](const CopyCall& call) {
            return call.rank > 1 && call.function != "hipMemcpy2DArrayToArray";
          },
  });
  add_copy_tests({
      .name = "RefusesAnUnknownDirection",
      .sentence = "refuses a value that is no hipMemcpyKind, and copies nothing.",
      .written_in = invalid_direction,
      .check = refuses_an_unknown_direction,
      .applies_to =
          [](const CopyCall& call) {
            return call.direction == Direction::by_memcpy_kind && !call.takes_array_as_bytes();
          },
  });
  add_copy_tests({
      .name = "RefusesAnUnknownDirectionOnTheHost",
      .sentence = "refuses a value that is no hipMemcpyKind, even between pageable buffers.",
      .written_in = invalid_direction,
      .check = refuses_an_unknown_direction_on_the_host,
      .applies_to =
          [](const CopyCall& call) {
            return call.direction == Direction::by_memcpy_kind && call.rank == 1 &&
                   call.to == call.from;
          },
  });

  const Errors no_device{hipErrorInvalidDevice};
  add_bad_calls("PeerCopy",
                {
                    {"hipMemcpyPeer", "AnUnknownDestinationDevice", no_device,
                     [] { return memcpy_peer(device_count(), settings().device); }},
                    {"hipMemcpyPeer", "AnUnknownSourceDevice", no_device,
                     [] { return memcpy_peer(settings().device, -1); }},
                    {"hipMemcpyPeerAsync", "AnUnknownDestinationDevice", no_device,
                     [] { return memcpy_peer_async(-1, settings().device); }},
                    {"hipMemcpyPeerAsync", "AnUnknownSourceDevice", no_device,
                     [] { return memcpy_peer_async(settings().device, device_count()); }},
                });

  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "CopyDescriptor",
      {
          {"hipMemcpy3D", "Null", invalid, [] { return hipMemcpy3D(nullptr); }},
          {"hipMemcpy3DAsync", "Null", invalid, [] { return hipMemcpy3DAsync(nullptr, nullptr); }},
          {"hipMemcpy3DPeer", "Null", invalid, [] { return hipMemcpy3DPeer(nullptr); }},
          {"hipMemcpy3DPeerAsync", "Null", invalid,
           [] { return hipMemcpy3DPeerAsync(nullptr, nullptr); }},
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
