#include "tests/matrix/checks.h"

#include "common/harness.h"
#include "tests/matrix/registers.h"

namespace hipcts::matrix {
namespace {

// "cbsz 1, abid 1: block 0, row 3, column 5 (lane 5, register 3)"
std::string describe_element(const Call& call, int block, int row, int column,
                             reference::MatrixPlace place) {
  const std::string controls = describe_controls(call.variant);
  return fmt::format("{}{}block {}, row {}, column {} ({})", controls, controls.empty() ? "" : ": ",
                     block, row, column, describe_place(place, call.d.bits));
}

}  // namespace

void expect_products(const std::vector<Wave>& waves) {
  const Call& first = waves.front().call;
  Differences differences(first.builtin.name, std::source_location::current(), first.d.bits / 8);
  std::uint64_t compared = 0;
  for (const Wave& wave : waves) {
    const Format& format = wave.call.d;
    const Matrices want = expected_d(wave.call, wave.operands);
    want.for_each([&](int block, int row, int column) {
      const std::uint64_t index = compared++;
      const auto place = place_in_sum(wave.call, block, row, column);
      const std::uint64_t bits = item_of(wave.d[place.lane], format.bits, place.item);
      const auto got = static_cast<double>(decode(format, bits));
      if (got == want(block, row, column)) return;
      differences.add(index, [&] {
        const bool is_poison = bits == (poisoned<std::uint64_t>() & format.mask());
        return fmt::format("{}: got {}{}, want {}",
                           describe_element(wave.call, block, row, column, place), got,
                           is_poison ? " (never written)" : "", want(block, row, column));
      });
    });
  }
  differences.report(compared);
}

void expect_other_halves_kept(const std::vector<Wave>& waves) {
  Differences differences(waves.front().call.builtin.name, std::source_location::current(), 2);
  std::uint64_t compared = 0;
  for (const Wave& wave : waves) {
    wave.operands.c.for_each([&](int block, int row, int column) {
      const std::uint64_t index = compared++;
      auto place = place_in_sum(wave.call, block, row, column);
      place.item ^= 1;
      const auto got = static_cast<std::uint16_t>(item_of(wave.d[place.lane], 16, place.item));
      const auto want = static_cast<std::uint16_t>(item_of(wave.c[place.lane], 16, place.item));
      if (got == want) return;
      differences.add(index, [&] {
        return fmt::format("{}, the half that it leaves: got {}, want {}",
                           describe_element(wave.call, block, row, column, place), show_result(got),
                           show(want));
      });
    });
  }
  differences.report(compared);
}

}  // namespace hipcts::matrix
