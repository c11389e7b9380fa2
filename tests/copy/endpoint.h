#pragma once

#include <optional>

#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/bytes.h"

namespace hipcts {

using reference::Extent;
using reference::Point;

// The first five are the values of MemoryKind.
enum class Place { device, pinned, registered, managed, pageable, array, symbol };

std::string_view name_of(Place place);
bool is_on_host(Place place);

// Of every array that an Endpoint makes.
inline constexpr std::size_t kElementSize = 4;

// One side of a copy, in the terms that the calls need.
struct Side {
  Place place;
  void* base;  // null for an array
  hipArray_t array;
  Extent extent;  // the width is the pitch
  Point corner;

  void* first() const {
    return base == nullptr ? nullptr : offset_by(base, extent.offset_of(corner));
  }
};

// A source or destination full of random bytes, with a model of what it should hold.
class Endpoint {
 public:
  // An array gets `rank` dimensions. There is one symbol, of a fixed extent.
  Endpoint(Place place, Extent extent, int rank = 1, Start start = Start::behind_guard);

  Side at(Point corner) const { return {place_, base_, array_, model.extent, corner}; }
  bool kernels_reach_it() const { return kernel_address_ != nullptr; }

  // Has a kernel change all of the bytes, and changes the model likewise.
  void scramble_in(hipStream_t stream);

  // Waits for the null stream only.
  reference::Bytes read() const;

  reference::Volume model;

 private:
  Place place_;
  std::optional<Buffer<std::uint8_t>> buffer_;
  ArrayShape shape_{};
  Array array_;
  void* base_ = nullptr;
  void* kernel_address_ = nullptr;
};

}  // namespace hipcts
