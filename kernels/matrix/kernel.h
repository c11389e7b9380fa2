#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "common/device/named_kernel.h"
#include "kernels/matrix/arguments.h"
#include "kernels/matrix/variants.h"

// Makes each ROW of a table a kernel, named after its builtin. For AMD only.
namespace hipcts::kernels::matrix {

#ifdef __amdgcn_processor__
inline constexpr std::string_view kCompiledFor = __amdgcn_processor__;
#else
inline constexpr std::string_view kCompiledFor = "the host";
#endif

template <typename Row>
inline constexpr Variants kVariants = variants_of(Row::kBuiltin);

template <typename T>
__device__ T read_as(const void* bytes) {
  T value;
  __builtin_memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename Element, bool Negate, bool Absolute, typename T>
__device__ T with_sign(T operand) {
  using Vector [[gnu::vector_size(sizeof(T))]] = Element;
  auto values = read_as<Vector>(&operand);
  if constexpr (Absolute) values = __builtin_elementwise_abs(values);
  if constexpr (Negate) values = -values;
  return read_as<T>(&values);
}

// Becomes whichever type the builtin takes, which differs between releases of clang.
template <bool NegateHalves = false>
struct Operand {
  const unsigned* registers;

  template <typename T>
  __device__ operator T() const {
    if constexpr (NegateHalves) {
      return with_sign<_Float16, true, false>(read_as<T>(registers));
    } else {
      return read_as<T>(registers);
    }
  }
};

constexpr std::uint64_t ones_of(Type type) {
  if (type == kF64) return 0x3FF0'0000'0000'0000;
  if (type == kF32) return 0x3F80'0000'3F80'0000;
  if (type == kF16) return 0x3C00'3C00'3C00'3C00;
  if (type == kBf16) return 0x3F80'3F80'3F80'3F80;
  return 0x0000'0001'0000'0001;
}

template <typename Row, int Number, typename Sum>
__device__ Sum c_of_variant(Sum loaded) {
  constexpr Variant kVariant = kVariants<Row>.list[Number];
  if constexpr (kVariant.topic == Topic::constant_c) {
    constexpr std::uint64_t kBits = kVariant.constant_c * ones_of(Row::kBuiltin.d);
    using Words [[gnu::vector_size(sizeof(Sum))]] = std::uint64_t;
    const Words words = Words{} + kBits;
    return read_as<Sum>(&words);
  } else if constexpr (kVariant.negate_c || kVariant.absolute_c) {
    using Element = std::conditional_t<Row::kBuiltin.d == kF16, _Float16, float>;
    return with_sign<Element, kVariant.negate_c, kVariant.absolute_c>(loaded);
  } else {
    return loaded;
  }
}

template <typename Row, int Number, typename Sum>
__device__ auto call(const FactorRegisters& lane, Sum c) {
  constexpr Builtin kBuiltin = Row::kBuiltin;
  constexpr Variant kVariant = kVariants<Row>.list[Number];
  const Operand<kVariant.negate_a> a{lane.a};
  const Operand<kVariant.negate_b> b{lane.b};
  [[maybe_unused]] const unsigned indices = lane.indices >> kVariant.index_shift;

  if constexpr (kBuiltin.is_scaled()) {
    return Row::template with_scales<kVariant.cbsz, kVariant.blgp, kVariant.scale_byte_a,
                                     kVariant.scale_byte_b, kVariant.topic != Topic::no_scales>(
        a, b, c, lane.scales_a, lane.scales_b);
  } else if constexpr (kBuiltin.is_cdna() && kBuiltin.is_sparse()) {
    return Row::template with_controls<kVariant.cbsz, kVariant.abid>(a, b, c, indices);
  } else if constexpr (kBuiltin.is_cdna()) {
    return Row::template with_controls<kVariant.cbsz, kVariant.abid, kVariant.blgp>(a, b, c);
  } else if constexpr (kBuiltin.takes_signedness() && kBuiltin.is_sparse()) {
    return Row::template with_signedness<kVariant.signed_a, kVariant.signed_b, kVariant.clamp>(
        a, b, c, indices);
  } else if constexpr (kBuiltin.takes_signedness()) {
    return Row::template with_signedness<kVariant.signed_a, kVariant.signed_b, kVariant.clamp>(a, b,
                                                                                               c);
  } else if constexpr (kBuiltin.is_sparse()) {
    return Row::template with_controls<>(a, b, c, indices);
  } else if constexpr (kBuiltin.takes_opsel()) {
    return Row::template with_controls<kVariant.opsel>(a, b, c);
  } else {
    return Row::template with_controls<>(a, b, c);
  }
}

// `steps` points at this lane's registers of the first step, and `first` is a copy of them.
template <typename Row, int Number, typename Sum>
__device__ void run_variant(const FactorRegisters& first, const FactorRegisters* steps, int count,
                            Sum& sum) {
  constexpr Variant kVariant = kVariants<Row>.list[Number];
  if constexpr (kVariant.topic == Topic::loop) {
    constexpr int kLanes = Row::kBuiltin.wave_size();
    for (int step = 0; step < count; ++step) sum = call<Row, 0>(steps[step * kLanes], sum);
  } else if constexpr (is_among(kCompiledFor, kVariant.generations)) {
    sum = call<Row, Number>(first, c_of_variant<Row, Number>(sum));
  }
}

template <typename Row, int... Numbers>
__device__ void run_wave(const MatrixArguments& arguments, std::integer_sequence<int, Numbers...>) {
  constexpr int kLanes = Row::kBuiltin.wave_size();
  const unsigned wave = __builtin_amdgcn_workgroup_id_x();
  const unsigned lane = __builtin_amdgcn_workitem_id_x();
  const int variant = arguments.variants[wave];
  const FactorRegisters* const steps = &arguments.factors[wave * arguments.steps * kLanes + lane];
  const FactorRegisters first = *steps;

  using Sum = decltype(call<Row, 0>(first, Operand<>{}));
  auto sum = read_as<Sum>(&arguments.c[wave * kLanes + lane]);
  ((variant == Numbers ? run_variant<Row, Numbers>(first, steps, arguments.steps, sum) : void()),
   ...);
  __builtin_memcpy(&arguments.d[wave * kLanes + lane], &sum, sizeof sum);
}

template <typename Row>
__global__ void __launch_bounds__(64) multiply(MatrixArguments arguments) {
  constexpr bool kHasBuiltin = Row::kDeclared && is_among(kCompiledFor, Row::kBuiltin.generations);
  *arguments.has_builtin = kHasBuiltin;
  if constexpr (kHasBuiltin) {
    run_wave<Row>(arguments, std::make_integer_sequence<int, kVariants<Row>.count>{});
  }
}

// The calls are templates, so that only the one that is made has to compile. Constants are
// their parameters, so that they reach the builtin as constants at -O0 too.
#define ROW(builtin, ...)                                                                     \
  struct Row##builtin {                                                                       \
    static constexpr Builtin kBuiltin{#builtin, __VA_ARGS__};                                 \
    static constexpr bool kDeclared = __has_builtin(builtin);                                 \
                                                                                              \
    template <auto... Controls, typename... Operands>                                         \
    __device__ static auto with_controls(Operands... operands) {                              \
      return builtin(operands..., Controls...);                                               \
    }                                                                                         \
    template <bool SignedA, bool SignedB, bool Clamp, typename Factor, typename... Rest>      \
    __device__ static auto with_signedness(Factor a, Factor b, Rest... rest) {                \
      return builtin(SignedA, a, SignedB, b, rest..., Clamp);                                 \
    }                                                                                         \
    template <int Cbsz, int Blgp, int ByteA, int ByteB, bool Scaled, typename Factor,         \
              typename Sum>                                                                   \
    __device__ static auto with_scales(Factor a, Factor b, Sum c, int scale_a, int scale_b) { \
      return builtin(a, b, c, Cbsz, Blgp, ByteA, Scaled ? scale_a : 0, ByteB,                 \
                     Scaled ? scale_b : 0);                                                   \
    }                                                                                         \
  };                                                                                          \
  static const bool kAdded##builtin = add_kernel(#builtin, multiply<Row##builtin>)

}  // namespace hipcts::kernels::matrix
