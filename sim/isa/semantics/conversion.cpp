#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class To, class From>
To convert(From value) {
  return static_cast<To>(value);
}

// Truncates and saturates; a NaN gives zero.
template <class To, class From>
To to_integer(From value) {
  constexpr double kLowest = std::numeric_limits<To>::min();
  constexpr double kHighest = std::numeric_limits<To>::max();
  const double number = std::isnan(+value) ? 0 : +value;
  const double raised = number < kLowest ? kLowest : number;
  return static_cast<To>(raised > kHighest ? kHighest : raised);
}

// Maps [-1, 1] or [0, 1] onto the range of To.
template <class To, class From>
To to_normalised(From value) {
  const double limited = std::clamp<double>(value, -1, 1);
  return to_integer<To>(roundeven(limited * std::numeric_limits<To>::max()));
}

constexpr u32 pack(u16 low, u16 high) { return low | u32{high} << 16; }

template <auto Convert, class From>
u32 convert_pair(From a, From b) {
  return pack(Convert(a), Convert(b));
}

template <unsigned Byte>
float from_byte(u32 bytes) {
  return static_cast<i32>(field(bytes, 8 * Byte, 8));
}

u32 insert_as_byte(float value, u32 byte, u32 bytes) {
  const u32 shift = (byte & 3) * 8;
  return (bytes & ~(0xffU << shift)) | u32{to_integer<u8>(roundevenf(value))} << shift;
}

u16 saturate_to_bytes(u32 pair) {
  return saturate<u8>(signed_field(pair, 0, 16)) | saturate<u8>(signed_field(pair, 16, 16)) << 8;
}

constexpr Operation kOperations[] = {
    op("v_cvt_f16_f32", [](float a) -> Half { return a; }),
    op("v_cvt_f32_f16", fn<convert<float, Half>>),
    op("v_cvt_f32_bf16", [](u16 a) { return from_bfloat16(a); }),
    fast("v_cvt_f32_f64", fn<convert<float, double>>),
    fast("v_cvt_f64_f32", fn<convert<double, float>>),

    op("v_cvt_f16_i16", fn<convert<Half, i16>>),
    op("v_cvt_f16_u16", fn<convert<Half, u16>>),
    fast("v_cvt_f32_i32", fn<convert<float, i32>>),
    fast("v_cvt_f32_u32", [](u32 a) { return static_cast<float>(i64{a}); }),
    fast("v_cvt_f64_i32", fn<convert<double, i32>>),
    op("v_cvt_f64_u32", fn<convert<double, u32>>),
    op("v_cvt_f32_ubyte0", fn<from_byte<0>>),
    op("v_cvt_f32_ubyte1", fn<from_byte<1>>),
    op("v_cvt_f32_ubyte2", fn<from_byte<2>>),
    op("v_cvt_f32_ubyte3", fn<from_byte<3>>),
    op("v_cvt_off_f32_i4", [](u32 a) { return static_cast<float>(signed_field(a, 0, 4)) / 16; }),

    op("v_cvt_i16_f16", fn<to_integer<i16, Half>>),
    op("v_cvt_u16_f16", fn<to_integer<u16, Half>>),
    fast("v_cvt_i32_f32", fn<to_integer<i32, float>>),
    fast("v_cvt_u32_f32", fn<to_integer<u32, float>>),
    fast("v_cvt_i32_f64", fn<to_integer<i32, double>>),
    op("v_cvt_u32_f64", fn<to_integer<u32, double>>),
    op("v_cvt_flr_i32_f32", [](float a) { return to_integer<i32>(std::floor(a)); }),
    op("v_cvt_rpi_i32_f32", [](float a) { return to_integer<i32>(std::floor(a + 0.5)); }),
    op("v_cvt_norm_i16_f16", fn<to_normalised<i16, Half>>),
    op("v_cvt_norm_u16_f16", fn<to_normalised<u16, Half>>),
    op("v_cvt_i32_i16", fn<convert<i32, i16>>),
    op("v_cvt_u32_u16", fn<convert<u32, u16>>),

    op("v_pack_b32_f16", fn<convert_pair<to_half, Half>>),
    op("v_cvt_pk_f16_f32", fn<convert_pair<to_half, float>>),
    op("v_cvt_pk_bf16_f32", fn<convert_pair<to_bfloat16, float>>),
    op("v_cvt_pkrtz_f16_f32", fn<convert_pair<to_half_toward_zero, float>>),
    op("v_cvt_pk_i16_i32", fn<convert_pair<saturate<i16>, i32>>),
    op("v_cvt_pk_u16_u32", fn<convert_pair<saturate<u16>, u32>>),
    op("v_cvt_pk_i16_f32", fn<convert_pair<to_integer<i16, float>, float>>),
    op("v_cvt_pk_u16_f32", fn<convert_pair<to_integer<u16, float>, float>>),
    op("v_cvt_pknorm_i16_f16", fn<convert_pair<to_normalised<i16, Half>, Half>>),
    op("v_cvt_pknorm_u16_f16", fn<convert_pair<to_normalised<u16, Half>, Half>>),
    op("v_cvt_pknorm_i16_f32", fn<convert_pair<to_normalised<i16, float>, float>>),
    op("v_cvt_pknorm_u16_f32", fn<convert_pair<to_normalised<u16, float>, float>>),
    op("v_cvt_pk_u8_f32", fn<insert_as_byte>),
    op("v_sat_pk_u8_i16", fn<saturate_to_bytes>),
};

}  // namespace

std::span<const Operation> conversion_operations() { return kOperations; }

}  // namespace hipsim
