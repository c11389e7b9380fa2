// What takes 8-bit floats and no scale, and so can have every modifier of the vector unit.

#include "sim/isa/semantics/float_format.h"
#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <const FloatFormat& Format>
float widen_one(u32 bits) {
  return static_cast<float>(widen(Format, bits));
}

template <const FloatFormat& Format>
u64 widen_pair(u32 bits) {
  return join(bits_of(widen_one<Format>(bits)), bits_of(widen_one<Format>(bits >> 8)));
}

template <const FloatFormat& A, const FloatFormat& B>
float dot(u32 a, u32 b, float c) {
  double sum = c;
  for (unsigned shift = 0; shift < 32; shift += 8)
    sum += widen(A, a >> shift) * widen(B, b >> shift);
  return static_cast<float>(sum);
}

constexpr Operation kOperations[] = {
    only_on(kWithFnuz, op("v_cvt_f32_fp8", fn<widen_one<kFp8Fnuz>>)),
    only_on(kWithFnuz, op("v_cvt_f32_bf8", fn<widen_one<kBf8Fnuz>>)),
    only_on(kWithFnuz, op("v_cvt_pk_f32_fp8", fn<widen_pair<kFp8Fnuz>>)),
    only_on(kWithFnuz, op("v_cvt_pk_f32_bf8", fn<widen_pair<kBf8Fnuz>>)),
    op("v_cvt_f32_fp8", fn<widen_one<kFp8>>),
    op("v_cvt_f32_bf8", fn<widen_one<kBf8>>),
    op("v_cvt_pk_f32_fp8", fn<widen_pair<kFp8>>),
    op("v_cvt_pk_f32_bf8", fn<widen_pair<kBf8>>),
    op("v_dot4_f32_fp8_fp8", fn<dot<kFp8, kFp8>>),
    op("v_dot4_f32_fp8_bf8", fn<dot<kFp8, kBf8>>),
    op("v_dot4_f32_bf8_fp8", fn<dot<kBf8, kFp8>>),
    op("v_dot4_f32_bf8_bf8", fn<dot<kBf8, kBf8>>),
};

}  // namespace

std::span<const Operation> fp8_operations() { return kOperations; }

}  // namespace hipsim
