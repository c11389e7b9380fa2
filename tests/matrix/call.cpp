#include "tests/matrix/call.h"

#include <map>

#include "common/harness.h"

namespace hipcts::matrix {
namespace {

using reference::MatrixLayout;

Format format_of(Type type, bool is_signed, int chosen) {
  using namespace reference;
  const bool is_fnuz = is_among(device_architecture(), kCdna3);
  switch (type) {
    case kF64:
      return kDouble;
    case kF32:
    case kXf32:
      return kFloat;
    case kF16:
      return kHalf;
    case kBf16:
      return kBfloat16;
    case kFp8:
      return is_fnuz ? kE4m3Fnuz : kE4m3;
    case kBf8:
      return is_fnuz ? kE5m2Fnuz : kE5m2;
    case kF8f6f4:
      return std::array{kE4m3, kE5m2, kE2m3, kE3m2, kE2m1}.at(chosen);
    case kI32:
      return kInt32;
    case kI8:
    case kIu8:
      return is_signed ? kInt8 : kUint8;
    case kIu4:
      break;
  }
  return {"4-bit integer", is_signed ? Format::kSigned : Format::kUnsigned, 4};
}

MatrixLayout::Family family_of(const Builtin& builtin) {
  if (builtin.is_cdna()) return MatrixLayout::kCdna;
  return builtin.generations == kRdna3 ? MatrixLayout::kRdna3 : MatrixLayout::kRdna4;
}

// Elsewhere these fields choose formats, signs or indices.
bool broadcasts(const Call& call) {
  return !call.builtin.is_scaled() && !call.builtin.is_sparse() && call.builtin.d != kF64;
}

// 0 is A, 1 is B and 2 is C.
double sign_of_operand(const Call& call, int operand) {
  const Variant& variant = call.variant;
  const bool by_blgp = call.builtin.d == kF64 && (variant.blgp >> operand & 1) != 0;
  const bool by_minus = std::array{variant.negate_a, variant.negate_b, variant.negate_c}[operand];
  return by_blgp || by_minus ? -1 : 1;
}

double scale_of(const Call& call, const Matrices& scales, int line, int k) {
  if (!call.builtin.is_scaled()) return 1;
  return std::exp2(scales(0, line, k / reference::kValuesOfAScale));
}

Matrices a_as_multiplied(const Call& call, const Factors& factors) {
  const Matrices a = call.layout.sparse ? expanded(factors.a, factors.indices) : factors.a;
  const double sign = sign_of_operand(call, 0);
  const bool is_broadcast = broadcasts(call);
  return a.with([&](int block, int row, int k) {
    if (is_broadcast)
      block = reference::broadcast_block(block, call.variant.cbsz, call.variant.abid);
    return sign * a(block, row, k) * scale_of(call, factors.scales_a, row, k);
  });
}

Matrices with_lane_pattern(const Call& call, const Matrices& b) {
  std::map<std::pair<int, int>, double> in_registers;
  b.for_each([&](int block, int k, int column) {
    const auto [lane, item] = call.layout.place_in_b(call.b.bits, block, k, column);
    in_registers[{lane, item}] = b(block, k, column);
  });
  return b.with([&](int block, int k, int column) {
    const auto [lane, item] = call.layout.place_in_b(call.b.bits, block, k, column);
    return in_registers.at({reference::lane_in_pattern(lane, call.variant.blgp), item});
  });
}

Matrices b_as_multiplied(const Call& call, const Factors& factors) {
  if (broadcasts(call) && call.variant.blgp != 0) return with_lane_pattern(call, factors.b);
  const double sign = sign_of_operand(call, 1);
  return factors.b.with([&](int block, int k, int column) {
    return sign * factors.b(block, k, column) * scale_of(call, factors.scales_b, column, k);
  });
}

Matrices c_as_added(const Call& call, const Matrices& c) {
  return c.with([&](int block, int row, int column) -> double {
    if (call.variant.topic == Topic::constant_c) return call.variant.constant_c;
    const double value = c(block, row, column);
    return sign_of_operand(call, 2) * (call.variant.absolute_c ? std::abs(value) : value);
  });
}

double in_32_bits(double sum, bool clamp) {
  if (clamp) return std::clamp<double>(sum, INT32_MIN, INT32_MAX);
  return static_cast<std::int32_t>(static_cast<std::int64_t>(sum));
}

}  // namespace

Call::Call(const Builtin& builtin, const Variant& variant)
    : builtin(builtin),
      variant(variant),
      layout{family_of(builtin), builtin.shape, builtin.wave_size(), builtin.is_sparse()},
      a(format_of(builtin.a, variant.signed_a, variant.cbsz)),
      b(format_of(builtin.b, variant.signed_b, variant.blgp)),
      d(format_of(builtin.d, true, 0)) {}

std::string describe_controls(const Variant& variant) {
  std::string text;
  const auto mention = [&](bool is_set, std::string_view what) {
    if (is_set) text.append(text.empty() ? "" : ", ").append(what);
  };
  const auto mention_number = [&](std::string_view what, int number) {
    mention(number != 0, fmt::format("{} {}", what, number));
  };
  mention_number("cbsz", variant.cbsz);
  mention_number("abid", variant.abid);
  mention_number("blgp", variant.blgp);
  mention(variant.opsel, "opsel");
  mention(!variant.signed_a, "unsigned A");
  mention(!variant.signed_b, "unsigned B");
  mention(variant.clamp, "clamp");
  mention_number("A's scale in byte", variant.scale_byte_a);
  mention_number("B's scale in byte", variant.scale_byte_b);
  mention(variant.topic == Topic::constant_c, fmt::format("C = {}", variant.constant_c));
  mention(variant.negate_a, "-A");
  mention(variant.negate_b, "-B");
  mention(variant.absolute_c, variant.negate_c ? "-|C|" : "|C|");
  mention(variant.negate_c && !variant.absolute_c, "-C");
  mention_number("indices >>", variant.index_shift);
  return text;
}

Matrices expected_d(const Call& call, const Operands& operands) {
  Matrices sum = c_as_added(call, operands.c);
  for (const Factors& factors : operands.steps) {
    sum = multiply_add(a_as_multiplied(call, factors), b_as_multiplied(call, factors), sum);
  }
  if (!call.d.is_integer()) return sum;
  return sum.with([&](int block, int row, int column) {
    return in_32_bits(sum(block, row, column), call.variant.clamp);
  });
}

}  // namespace hipcts::matrix
