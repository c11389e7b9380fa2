#include "common/check/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "common/hip/buffer.h"

namespace hipcts::detail {
namespace {

// Above this, an integer is more likely a bit pattern than a count.
constexpr std::int64_t kLargestPlain = 9999;

std::string hexadecimal(std::uint64_t bits, std::size_t size) {
  const std::uint64_t mask = std::numeric_limits<std::uint64_t>::max() >> (64 - 8 * size);
  return fmt::format("0x{:0{}x}", bits & mask, 2 * size);
}

}  // namespace

std::string show_signed(std::int64_t value, std::size_t size) {
  if (-kLargestPlain <= value && value <= kLargestPlain) return std::to_string(value);
  return fmt::format("{} ({})", value, hexadecimal(value, size));
}

std::string show_unsigned(std::uint64_t value, std::size_t size) {
  return value <= kLargestPlain ? std::to_string(value) : hexadecimal(value, size);
}

std::string show_real(float value) {
  return fmt::format("{} ({})", value, hexadecimal(std::bit_cast<std::uint32_t>(value), 4));
}

std::string show_real(double value) {
  return fmt::format("{} ({})", value, hexadecimal(std::bit_cast<std::uint64_t>(value), 8));
}

bool is_poison(const void* value, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(value);
  return std::all_of(bytes, bytes + size, [](unsigned char byte) { return byte == kPoison; });
}

}  // namespace hipcts::detail
