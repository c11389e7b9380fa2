#pragma once

#include <optional>

#include "common/harness.h"
#include "tests/copy/calls.h"

// Makes one copy call, and compares every byte of both operands with what they should hold.
namespace hipcts {

using reference::Extent;
using reference::Point;

// One promise, for many of the calls.
struct CopyPromise {
  const char* name;
  const char* sentence;                  // follows the function's name
  std::optional<Citation> written_in{};  // if not in the function's own comment
  void (*check)(const CopyCall&);
  bool (*applies_to)(const CopyCall&) = nullptr;  // if not to all
  Level level = Level::standard;                  // calls with arrays are never at the smoke level
};

// Adds <Function>.<name> for each call that the promise applies to.
void add_copy_tests(const CopyPromise& promise,
                    std::source_location where = std::source_location::current());

// A box, with the extent of each operand and the box's offset in it. Along x it counts bytes, or
// elements if the call uses arrays.
struct CopyShape {
  Extent box;
  Extent to_extent;
  Point to_offset{};
  Extent from_extent;
  Point from_offset{};
  Start start = Start::behind_guard;
};

// Off every edge, with different pitches on the two sides.
CopyShape inner_shape(int rank);

// The shape for a promise that is not about shapes. Releases misplace the memory opposite an array,
// and that must not fail every test of such a call. So there it has no offset and no pitch.
CopyShape usual_shape(const CopyCall& call, OperandKind to, OperandKind from);

// Memory that starts full of random bytes, and what it should hold now.
struct CheckedOperand {
  // An array gets `rank` dimensions. There is one symbol, of a fixed extent.
  CheckedOperand(OperandKind kind, Extent extent, int rank, Start start);

  bool kernels_reach_it() const { return memory.kernel_address() != nullptr; }
  // Has a kernel change all of the bytes, and changes the expected ones likewise.
  void scramble_in(hipStream_t stream);

  reference::Volume expected;
  MemoryOperand memory;
};

class CheckedCopy {
 public:
  CheckedCopy(const CopyCall& call, OperandKind to_kind, OperandKind from_kind,
              const CopyShape& shape);
  CheckedCopy(const CopyCall& call, OperandKind to_kind, OperandKind from_kind)
      : CheckedCopy(call, to_kind, from_kind, usual_shape(call, to_kind, from_kind)) {}

  hipError_t invoke() const { return call_.invoke(arguments); }
  // Makes the same copy between the expected bytes.
  void update_expected();
  // Waits for the device, and compares both operands with their expected bytes.
  void expect_contents(std::source_location where = std::source_location::current()) const;

  // These make the call, and check its result and both operands. The second says whether the
  // result was allowed.
  void expect_copies(std::source_location where = std::source_location::current());
  bool expect_changes_nothing(const Errors& allowed,
                              std::source_location where = std::source_location::current()) const;

  // "hipMemcpy from Pinned to Device"
  std::string name() const;

  CheckedOperand to;
  CheckedOperand from;
  MemcpyArguments arguments;

 private:
  const CopyCall& call_;
};

// For a call with arrays: a copy in each direction that it has, between all of an array and all of
// an allocation.
void for_each_whole_array_copy(const CopyCall& call,
                               const std::function<void(CheckedCopy&)>& check);
bool joins_arrays_and_device_memory(const CopyCall& call);

// Calls `check` for each pair of kinds that the call takes, among `allowed` if that is given.
void for_each_pair_of_kinds(const CopyCall& call, const OperandKinds& allowed,
                            const std::function<void(OperandKind to, OperandKind from)>& check);

}  // namespace hipcts
