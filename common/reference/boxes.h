#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

// Copies and fills of boxes in pitched memory. Along x, everything counts bytes.
namespace hipcts::reference {

using Bytes = std::vector<std::uint8_t>;

struct Point {
  std::size_t x = 0;
  std::size_t y = 0;
  std::size_t z = 0;
};

struct Extent {
  std::size_t width = 1;
  std::size_t height = 1;
  std::size_t depth = 1;

  std::size_t size() const { return width * height * depth; }
  // In memory of this extent, whose width is its pitch.
  std::size_t offset_of(Point point) const {
    return (point.z * height + point.y) * width + point.x;
  }
};

struct Volume {
  Extent extent;
  Bytes bytes;
};

// The bytes that follow the last one of a box, which is not empty.
inline Bytes bytes_after_box(const Bytes& bytes, Extent extent, Point corner, Extent box) {
  const std::size_t end =
      extent.offset_of({corner.x + box.width, corner.y + box.height - 1, corner.z + box.depth - 1});
  return {bytes.begin() + static_cast<std::ptrdiff_t>(std::min(end, bytes.size())), bytes.end()};
}

inline void copy_box(Volume& to, Point to_corner, const Volume& from, Point from_corner,
                     Extent box) {
  for (std::size_t z = 0; z < box.depth; ++z) {
    for (std::size_t y = 0; y < box.height; ++y) {
      const std::size_t to_row = to.extent.offset_of({0, to_corner.y + y, to_corner.z + z});
      const std::size_t from_row = from.extent.offset_of({0, from_corner.y + y, from_corner.z + z});
      for (std::size_t x = 0; x < box.width; ++x) {
        to.bytes.at(to_row + to_corner.x + x) = from.bytes.at(from_row + from_corner.x + x);
      }
    }
  }
}

// Repeats the low `value_size` bytes of `value`, little-endian, along each row.
inline void fill_box(Volume& volume, Point corner, Extent box, std::uint32_t value,
                     std::size_t value_size) {
  for (std::size_t z = 0; z < box.depth; ++z) {
    for (std::size_t y = 0; y < box.height; ++y) {
      const std::size_t row = volume.extent.offset_of({corner.x, corner.y + y, corner.z + z});
      for (std::size_t x = 0; x < box.width; ++x) {
        volume.bytes.at(row + x) = static_cast<std::uint8_t>(value >> (8 * (x % value_size)));
      }
    }
  }
}

}  // namespace hipcts::reference
