#pragma once

// The parts of the loop that evaluates an operation for a whole wave, eight lanes at a time. The
// compiler vectorises the operation itself, but is poor at getting operands in and out.

#include <immintrin.h>

#include <type_traits>

#include "sim/isa/semantics/operation.h"

#define HIPSIM_AVX2 __attribute__((target("avx2,fma")))

namespace hipsim::lane_loop {

// The lanes that the loop takes each time round: those of one word of a lane mask.
inline constexpr std::size_t kRound = 32;

HIPSIM_AVX2 HIPSIM_INLINE __m256i load_words(const void* from) {
  return _mm256_load_si256(static_cast<const __m256i*>(from));
}

HIPSIM_AVX2 HIPSIM_INLINE void store_words(void* to, __m256i words) {
  _mm256_store_si256(static_cast<__m256i*>(to), words);
}

// Follows a source from round to round. For a flag, `words` points into the lane mask.
template <Type Held>
struct Cursor {
  // A value that all lanes share is spread over one round's worth of `spare`.
  HIPSIM_AVX2 HIPSIM_INLINE Cursor(const LaneSource& source, const u32* vectors, const u32* scalars,
                                   u32* spare) {
    if (Held != Type::flag && source.kind == LaneSource::Kind::rows) {
      words = vectors + source.word;
      step = kRound;
      return;
    }
    words = source.kind == LaneSource::Kind::scalar ? scalars + source.word : source.value.data();
    step = Held == Type::flag ? 1 : 0;
    if (Held == Type::flag) return;
    spread(words[0], spare);
    if (width_of(Held) == 64) spread(words[1], spare + kRow);
    words = spare;
  }

  HIPSIM_AVX2 HIPSIM_INLINE static void spread(u32 word, u32* row) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kRound; i += 8) store_words(row + i, _mm256_set1_epi32(word));
  }

  const u32* words;
  std::size_t step;
};

// Eight lanes of an operand. If an operation has any of 64 bits, all are `Reordered` to lanes
// 0 1 4 5 2 3 6 7, which is how the host interleaves low and high words.
template <Type Held, bool Reordered>
struct Eight {
  static constexpr bool kWide = width_of(Held) == 64;

  // Its own inverse.
  HIPSIM_AVX2 HIPSIM_INLINE static __m256i reorder(__m256i words) {
    return Reordered ? _mm256_permute4x64_epi64(words, 0xd8) : words;
  }

  HIPSIM_AVX2 HIPSIM_INLINE static Eight from(const u32* words, std::size_t first) {
    Eight eight;
    if constexpr (Held == Type::flag) {
      const __m256i to_sign = Reordered ? _mm256_setr_epi32(31, 30, 27, 26, 29, 28, 25, 24)
                                        : _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
      const __m256i shifts = _mm256_sub_epi32(to_sign, _mm256_set1_epi32(first));
      store_words(eight.bits, _mm256_sllv_epi32(_mm256_set1_epi32(*words), shifts));
    } else if constexpr (kWide) {
      const __m256i low = load_words(words + first);
      const __m256i high = load_words(words + first + kRow);
      store_words(eight.bits, _mm256_unpacklo_epi32(low, high));
      store_words(eight.bits + 4, _mm256_unpackhi_epi32(low, high));
    } else {
      store_words(eight.bits, reorder(load_words(words + first)));
    }
    return eight;
  }

  HIPSIM_INLINE auto operator[](std::size_t i) const {
    if constexpr (Held == Type::flag) {
      return static_cast<i32>(bits[i]) < 0;
    } else {
      return bits[i];
    }
  }

  // Every other word of wide values, which puts the lanes back in order.
  template <int Choice>
  HIPSIM_AVX2 HIPSIM_INLINE __m256i halves() const {
    return _mm256_castps_si256(_mm256_shuffle_ps(
        _mm256_castsi256_ps(load_words(bits)), _mm256_castsi256_ps(load_words(bits + 4)), Choice));
  }

  HIPSIM_AVX2 HIPSIM_INLINE __m256i low_words() const {
    if constexpr (kWide) return halves<0x88>();
    return reorder(load_words(bits));
  }

  // Of flags that are 0 or all ones.
  HIPSIM_AVX2 HIPSIM_INLINE u32 lane_mask() const {
    return _mm256_movemask_ps(_mm256_castsi256_ps(low_words()));
  }

  HIPSIM_AVX2 HIPSIM_INLINE void write(u32* row) const {
    if constexpr (Held != Type::none) store_words(row, low_words());
    if constexpr (kWide) store_words(row + kRow, halves<0xdd>());
  }

  alignas(32) std::conditional_t<kWide, u64, u32> bits[8];
};

}  // namespace hipsim::lane_loop
