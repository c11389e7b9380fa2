#include "common/reference/components.h"

#include <bit>

namespace hipcts::reference {
namespace {

using Op = ComponentOperator;
// Holds every product of signed components; those of unsigned ones only have to wrap.
__extension__ using Wide = __int128;

template <typename Number>
std::optional<Number> arithmetic(Op op, Number a, Number b) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  if (op == Op::multiply) return a * b;
  if (op == Op::divide) return a / b;
  if (op == Op::negate) return -a;
  if (op == Op::increment) return a + 1;
  if (op == Op::decrement) return a - 1;
  if (op == Op::identity) return a;
  return std::nullopt;
}

template <typename Integer>
std::optional<Integer> integer_result(Op op, Integer a, Integer b, int width) {
  const bool is_shift = op == Op::shift_left || op == Op::shift_right;
  if (is_shift && static_cast<std::uint64_t>(b) >= static_cast<std::uint64_t>(width)) return {};
  if ((op == Op::divide || op == Op::remainder) && b == 0) return {};
  if (op == Op::remainder) return a % b;
  if (op == Op::bit_and) return a & b;
  if (op == Op::bit_or) return a | b;
  if (op == Op::bit_xor) return a ^ b;
  if (op == Op::shift_left) return a << b;
  if (op == Op::shift_right) return a >> b;
  if (op == Op::complement) return ~a;
  return arithmetic(op, a, b);
}

template <typename Real, typename Bits>
std::optional<std::uint64_t> real_result(Op op, Bits a, Bits b) {
  const auto result = arithmetic(op, std::bit_cast<Real>(a), std::bit_cast<Real>(b));
  if (!result) return std::nullopt;
  return std::bit_cast<Bits>(*result);
}

std::int64_t sign_extended(std::uint64_t bits, int width) {
  return static_cast<std::int64_t>(bits << (64 - width)) >> (64 - width);
}

}  // namespace

std::optional<std::uint64_t> apply_to_components(Op op, ComponentType type, std::uint64_t a,
                                                 std::uint64_t b) {
  const int width = 8 * static_cast<int>(type.size);
  if (type.kind == ComponentType::kReal) {
    return width == 32 ? real_result<float, std::uint32_t>(op, a, b)
                       : real_result<double>(op, a, b);
  }
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - width);
  if (type.kind == ComponentType::kUnsigned) {
    const auto result = integer_result(op, a, b, width);
    return result ? std::optional(*result & mask) : std::nullopt;
  }
  if (op == Op::shift_left && sign_extended(a, width) < 0) return std::nullopt;
  const auto result =
      integer_result<Wide>(op, sign_extended(a, width), sign_extended(b, width), width);
  if (!result || *result != sign_extended(static_cast<std::uint64_t>(*result), width)) return {};
  return static_cast<std::uint64_t>(*result) & mask;
}

long double component_value(ComponentType type, std::uint64_t bits) {
  if (type.kind == ComponentType::kUnsigned) return bits;
  if (type.kind == ComponentType::kSigned)
    return sign_extended(bits, 8 * static_cast<int>(type.size));
  if (type.size == sizeof(double)) return std::bit_cast<double>(bits);
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

}  // namespace hipcts::reference
