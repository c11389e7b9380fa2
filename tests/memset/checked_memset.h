#pragma once

#include <optional>

#include "common/harness.h"
#include "tests/memset/calls.h"

// Makes one memset call, and compares every byte of the memory with what it should hold.
namespace hipcts {

using reference::Extent;
using reference::Point;

// One promise, for many of the calls.
struct MemsetPromise {
  const char* name;
  const char* sentence;                  // follows the function's name
  std::optional<Citation> written_in{};  // if not in the function's own comment
  void (*check)(const MemsetCall&);
  bool (*applies_to)(const MemsetCall&) = nullptr;  // if not to all
  Level level = Level::standard;
};

// Adds <Function>.<name> for each call that the promise applies to.
void add_memset_tests(const MemsetPromise& promise,
                      std::source_location where = std::source_location::current());

// Its bytes differ, and those of the narrower calls' values have their top bits set.
inline constexpr std::uint32_t kMemsetValue = 0xC1D2E3F4;

// A box at an offset in memory of some extent. Along x, all counts bytes.
struct MemsetShape {
  Extent extent;
  Point offset{};
  Extent box;
};

// The memory starts full of random bytes.
struct CheckedMemset {
  CheckedMemset(const MemsetCall& call, const MemsetShape& shape,
                MemoryKind kind = MemoryKind::device);
  // Of a box that is off every edge.
  explicit CheckedMemset(const MemsetCall& call, MemoryKind kind = MemoryKind::device);

  hipError_t invoke() const { return call.invoke(arguments); }
  // Makes the same memset in the expected bytes.
  void update_expected();
  // Waits for the device, and compares the memory with the expected bytes.
  void expect_contents() const;
  // All three.
  void expect_sets_the_box();

  const MemsetCall& call;
  reference::Volume expected;
  Buffer<std::uint8_t> buffer;
  Point offset;
  MemsetArguments arguments;
};

}  // namespace hipcts
