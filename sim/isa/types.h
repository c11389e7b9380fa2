#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Compiles a function for AVX2 and for baseline x86-64; the loader picks one.
#define HIPSIM_VECTORISED __attribute__((target_clones("avx2", "default")))
// For the helpers of such a function, which must take on its instruction set.
#define HIPSIM_INLINE __attribute__((always_inline)) inline
// Before a loop over lanes, whose arrays may coincide but never overlap across lanes.
#ifdef __clang__
#define HIPSIM_LANE_LOOP _Pragma("clang loop vectorize(assume_safety)")
#else
#define HIPSIM_LANE_LOOP _Pragma("GCC ivdep")
#endif

namespace hipsim {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

// A vector register is a row of this many words, whatever the wave size. A 64-bit value has its
// high words in the next row.
inline constexpr std::size_t kRow = 64;

alignas(64) inline constexpr auto kLaneIndices = [] {
  std::array<u32, kRow> indices{};
  for (unsigned lane = 0; lane < kRow; ++lane) indices[lane] = lane;
  return indices;
}();

constexpr u64 low_bits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

constexpr u32 field(u64 value, unsigned offset, unsigned width) {
  return static_cast<u32>((value >> offset) & low_bits(width));
}

constexpr i32 signed_field(u32 value, unsigned offset, unsigned width) {
  return static_cast<i32>(value << (32 - offset - width)) >> (32 - width);
}

constexpr u32 round_up_to(u32 granule, u32 value) {
  return (value + granule - 1) / granule * granule;
}

constexpr u64 join(u32 low, u32 high) { return low | u64{high} << 32; }

template <class T>
HIPSIM_INLINE T load_from(const void* memory) {
  T value;
  std::memcpy(&value, memory, sizeof value);
  return value;
}

// The set bits of a lane mask, lowest first: `for (unsigned lane : Lanes(mask))`.
class Lanes {
 public:
  explicit Lanes(u64 mask) : mask_(mask) {}
  Lanes begin() const { return *this; }
  static Lanes end() { return Lanes(0); }
  unsigned operator*() const { return std::countr_zero(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const Lanes&) const = default;

 private:
  u64 mask_;
};

}  // namespace hipsim
