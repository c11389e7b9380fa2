#pragma once

// Turns a plain function of typed values into a row of an operation table.

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/isa/semantics/floats.h"
#include "sim/isa/semantics/lane_loop.h"
#include "sim/isa/semantics/operation.h"

namespace hipsim {

// A result with a carry, or with a new SCC.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

// An integer result before it is cut to a T: it wraps, or saturates under `clamp`.
template <class T>
struct Exact {
  Exact(i64 exact) : value(exact) {}
  i64 value;
};

template <class T>
constexpr T saturate(i64 value) {
  return std::clamp<i64>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
}

namespace table_detail {

// As a function, g++ 14 takes it for undefined in the types of Adapter's members.
template <class T>
inline constexpr Type kTypeOf = std::is_same_v<T, bool>     ? Type::flag
                                : std::is_same_v<T, Half>   ? Type::float16
                                : std::is_same_v<T, float>  ? Type::float32
                                : std::is_same_v<T, double> ? Type::float64
                                : std::is_same_v<T, i64>    ? Type::signed64
                                : sizeof(T) == 2            ? Type::int16
                                : sizeof(T) == 4            ? Type::int32
                                                            : Type::int64;

template <class T, class Bits>
HIPSIM_INLINE T from_bits(Bits bits) {
  if constexpr (std::is_same_v<T, Half>) {
    return from_half(bits);
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(static_cast<NativeBits<T>>(bits));
  } else if constexpr (std::is_same_v<T, bool>) {
    return static_cast<u32>(bits) != 0;
  } else {
    return static_cast<T>(bits);
  }
}

template <class T>
HIPSIM_INLINE auto to_bits(T value) {
  if constexpr (std::is_same_v<T, Half>) {
    return to_half(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return bits_of(value);
  } else {
    return static_cast<std::make_unsigned_t<T>>(value);
  }
}

template <class T>
struct Result {
  static constexpr Type kType = kTypeOf<T>;
  static constexpr bool kFlag = false;
  HIPSIM_INLINE static auto value(T result) { return to_bits(result); }
  HIPSIM_INLINE static bool flag(T) { return false; }
};

template <>
struct Result<bool> {
  static constexpr Type kType = Type::none;
  static constexpr bool kFlag = true;
  HIPSIM_INLINE static u32 value(bool) { return 0; }
  HIPSIM_INLINE static bool flag(bool result) { return result; }
};

template <class T>
struct Result<Flagged<T>> {
  static constexpr Type kType = kTypeOf<T>;
  static constexpr bool kFlag = true;
  HIPSIM_INLINE static auto value(Flagged<T> result) { return to_bits(result.value); }
  HIPSIM_INLINE static bool flag(Flagged<T> result) { return result.flag; }
};

template <class T>
struct Result<Exact<T>> {
  static constexpr Type kType = kTypeOf<T>;
  static constexpr bool kFlag = false;
  HIPSIM_INLINE static auto value(Exact<T> result) { return to_bits(static_cast<T>(result.value)); }
  HIPSIM_INLINE static bool flag(Exact<T>) { return false; }
  static u64 saturated(Exact<T> result) { return to_bits(saturate<T>(result.value)); }
};

template <class F, class R, class Indices, class... A>
struct Adapter;

template <class F, class R, std::size_t... I, class... A>
struct Adapter<F, R, std::index_sequence<I...>, A...> {
  using Out = Result<R>;

  static LaneResult lane(u64 a, u64 b, u64 c, u64 d) {
    const u64 bits[] = {a, b, c, d};
    const R result = F{}(from_bits<A>(bits[I])...);
    return {Out::value(result), Out::flag(result)};
  }

  static LaneResult saturating(u64 a, u64 b, u64 c, u64 d) {
    const u64 bits[] = {a, b, c, d};
    return {Out::saturated(F{}(from_bits<A>(bits[I])...)), false};
  }

  template <Type Held>
  using Eight =
      lane_loop::Eight<Held, std::max({width_of(Out::kType), width_of(kTypeOf<A>)...}) == 64>;

  // Returns the flags.
  HIPSIM_AVX2 HIPSIM_INLINE static u32 eight_lanes(u32* row, const Eight<kTypeOf<A>>&... sources) {
    Eight<Out::kType> values;
    // As wide as what they most likely come from, which saves narrowing each step on the way.
    Eight<width_of(std::array{kTypeOf<A>...}[0]) == 64 ? Type::int64 : Type::int32> flags;
    for (std::size_t i = 0; i < 8; ++i) {
      const R result = F{}(from_bits<A>(sources[i])...);
      values.bits[i] = Out::value(result);
      flags.bits[i] = Out::flag(result) ? -1 : 0;
    }
    values.write(row);
    return Out::kFlag ? flags.lane_mask() : 0;
  }

  HIPSIM_AVX2 HIPSIM_INLINE static u64 each_round(u32* values, u32 lanes,
                                                  lane_loop::Cursor<kTypeOf<A>>... sources) {
    u64 mask = 0;
    u32 done = 0;
    do {
      u32 flags = 0;
#pragma GCC unroll 4
      for (std::size_t first = 0; first < lane_loop::kRound; first += 8) {
        flags |= eight_lanes(values + first, Eight<kTypeOf<A>>::from(sources.words, first)...)
                 << first;
      }
      mask |= u64{flags} << done;
      ((sources.words += sources.step), ...);
      values += lane_loop::kRound;
      done += lane_loop::kRound;
    } while (done < lanes);
    return mask;
  }

  HIPSIM_AVX2 __attribute__((flatten)) static u64 all_lanes(const LaneSources& sources,
                                                            const u32* vectors, const u32* scalars,
                                                            u32* values, u32 lanes) {
    alignas(32) u32 spare[sizeof...(A)][kRow + lane_loop::kRound];
    return each_round(values, lanes,
                      lane_loop::Cursor<kTypeOf<A>>(sources[I], vectors, scalars, spare[I])...);
  }

  static constexpr Operation describe(std::string_view name) {
    Operation operation{name, Out::kType, Out::kFlag, sizeof...(A), {kTypeOf<A>...}, lane};
    if constexpr (requires { &Out::saturated; }) operation.saturating = saturating;
    return operation;
  }
};

template <class F, class R, class... A>
Adapter<F, R, std::index_sequence_for<A...>, A...> adapter_for(R (F::*)(A...) const);

template <class F>
using AdapterFor = decltype(adapter_for(&F::operator()));

template <auto Function, class Pointer>
struct Call;

template <auto Function, class R, class... A>
struct Call<Function, R (*)(A...)> {
  HIPSIM_INLINE R operator()(A... arguments) const { return Function(arguments...); }
};

}  // namespace table_detail

// Lets a named function stand where a row takes a lambda.
template <auto Function>
inline constexpr table_detail::Call<Function, decltype(Function)> fn{};

// A row that is evaluated lane by lane.
template <class F>
constexpr Operation op(std::string_view name, F) {
  return table_detail::AdapterFor<F>::describe(name);
}

// A row that also gets a vectorised loop. That costs compile time, so it is for common operations.
template <class F>
constexpr Operation fast(std::string_view name, F function) {
  Operation operation = op(name, function);
  operation.all_lanes = table_detail::AdapterFor<F>::all_lanes;
  return operation;
}

// A row for some generations alone. It goes before the row that the others take.
constexpr Operation only_on(Generations generations, Operation operation) {
  operation.generations = generations;
  return operation;
}

}  // namespace hipsim
