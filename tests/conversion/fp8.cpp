#include "common/check/numeric_table.h"
#include "common/harness.h"
#include "common/platform/numeric.h"

// The formats are those of HIP's page on FP8 numbers. As in CUDA and OCP's specification, a value
// is rounded to nearest even, and only then may overflow or saturate. The classes saturate.
namespace hipcts {
namespace {

using namespace reference;

struct Fp8 {
  Format format;
  std::string_view suffix;
  std::string_view interpretation;
  std::string_view family;

  // "__hip_fp8x2_e4m3"
  std::string type(int lanes) const {
    return fmt::format("__hip_fp8{}_{}", lanes == 1 ? "" : fmt::format("x{}", lanes), suffix);
  }
};

constexpr std::array<Fp8, 4> kFormats{{{kE4m3, "e4m3", "__HIP_E4M3", "OCP"},
                                       {kE5m2, "e5m2", "__HIP_E5M2", "OCP"},
                                       {kE4m3Fnuz, "e4m3_fnuz", "__HIP_E4M3_FNUZ", "FNUZ"},
                                       {kE5m2Fnuz, "e5m2_fnuz", "__HIP_E5M2_FNUZ", "FNUZ"}}};

void require_family(std::string_view family) {
  needs(HIPCTS_HAS_FP8, "hip_fp8.h")();
  if (map_on_device<int>(fmt::format("has {}", family), std::vector{0})[0] == 0) {
    throw Skip(fmt::format("this architecture does not have the {} formats", family));
  }
}

Rule narrowing(const Fp8& fp8, bool saturates) {
  Rule rule{.saturates = saturates};
  if (saturates && fp8.format.kind == Format::kNoNegativeZero) {
    // No document says whether a format without infinity saturates one.
    rule.definition = [](const Operands& x) {
      return std::isinf(x[0]) ? Exact::either(x[0], kNotANumber) : x[0];
    };
  }
  return rule;
}

// Each integer operator's comment says "return 0 if value is NaN". Those of signed types narrower
// than int, and of unsigned char, also say that they clamp.
Rule widening(const Format& to) {
  if (to.name == kBool.name) return {[](const Operands& x) { return x[0] != 0; }};
  if (!to.is_integer()) return {};
  return {.definition = [](const Operands& x) { return std::isnan(x[0]) ? 0 : x[0]; },
          .rounding = Rounding::toward_zero,
          .saturates = to.bits < kInt32.bits && to.name != kUint16.name};
}

std::vector<NumericRow> class_rows(const Fp8& fp8, int lanes) {
  const std::string type = fp8.type(lanes);
  const std::string title = lanes == 1 ? "Single" : lanes == 2 ? "Pair" : "Quad";
  const Shape shape(fp8.format, lanes);
  std::vector<NumericRow> rows = layout_rows(type, lanes);

  std::vector sources{kFloat, kDouble, kHalf, kBfloat16};
  if (lanes == 1) {
    sources.insert(sources.end(), {kInt16, kUint16, kInt32, kUint32, kLong, kUnsignedLong});
  }
  for (const Format& source : sources) {
    // Four 16-bit values come as two pairs. Here they are the same, since their order has its own
    // test.
    const bool split = lanes == 4 && source.bits == 16;
    const Shape from(source, split ? 2 : lanes);
    rows.push_back(expression_row(
        type, title + "From" + title_of(source.name), type + "(" + from.name() + ")", shape, {from},
        narrowing(fp8, true), split ? std::vector{0, 1, 0, 1} : std::vector<int>{}));
  }

  std::vector targets = lanes == 1 ? conversion_targets() : std::vector{kFloat};
  if (lanes <= 2) targets.push_back(kHalf);
  if (lanes == 1) targets.push_back(kBfloat16);
  for (const Format& target : targets) {
    const Shape to(target, lanes);
    rows.push_back(expression_row(type, title + "To" + title_of(target.name),
                                  to.name() + "(" + type + ")", to, {shape}, widening(target)));
  }
  return rows;
}

std::vector<NumericRow> function_rows(const Fp8& fp8, int lanes) {
  const std::string two = lanes == 1 ? "" : "2";
  const std::string storage = lanes == 1 ? "fp8" : "fp8x2";
  const Shape shape(fp8.format, lanes);
  const std::string widen = storage + "_to_halfraw" + two;
  std::vector rows{expression_row("__hip_cvt_" + widen, widen,
                                  fmt::format("__hip_cvt_{}({})", widen, fp8.interpretation),
                                  {kHalf, lanes}, {shape})};
  for (const Format& source :
       {kFloat, kDouble, kHalf.named("halfraw"), kBfloat16.named("bfloat16raw")}) {
    const std::string narrow = fmt::format("{}{}_to_{}", source.name, two, storage);
    for (const std::string mode : {"NOSAT", "SATFINITE"}) {
      rows.push_back(expression_row(
          "__hip_cvt_" + narrow, fmt::format("{}_{}", narrow, mode),
          fmt::format("__hip_cvt_{}({}, __HIP_{})", narrow, fp8.interpretation, mode), shape,
          {{source, lanes}}, narrowing(fp8, mode != "NOSAT")));
    }
  }
  return rows;
}

// cuda_fp8.hpp: the first pair goes into the low lanes.
void expect_keeps_the_order_of_pairs(const Fp8& fp8, const Format& source) {
  require_family(fp8.family);
  const auto pair_of = [&source](int low, int high) {
    return static_cast<std::uint32_t>(encode(source, low) | encode(source, high) << 16);
  };
  const std::string kernel = fmt::format("{0}({1}, {1})", fp8.type(4), Shape(source, 2).name());
  const auto quad = map_on_device<std::array<std::uint8_t, 4>>(
      kernel, std::vector{std::tuple(pair_of(1, 2), pair_of(4, 8))});
  std::vector<double> lanes;
  for (const std::uint8_t bits : quad[0]) lanes.push_back(decode(fp8.format, bits));
  expect_values(kernel, lanes, {1, 2, 4, 8});
}

CONFORMANCE_TABLE(Fp8) {
  for (const Fp8& fp8 : kFormats) {
    const NumericSuite suite{"Fp8" + title_of(fp8.suffix), Level::standard,
                             [&fp8] { require_family(fp8.family); }};
    for (const int lanes : {1, 2, 4}) add_numeric_tests(suite, class_rows(fp8, lanes));
    for (const int lanes : {1, 2}) add_numeric_tests(suite, function_rows(fp8, lanes));
    for (const Format& source : {kHalf, kBfloat16}) {
      add_test(suite.name, "QuadKeepsTheOrderOf" + title_of(source.name) + "Pairs",
               {covers(fp8.type(4)), from_level(Level::standard)},
               [&fp8, source] { expect_keeps_the_order_of_pairs(fp8, source); });
    }
  }
}

}  // namespace
}  // namespace hipcts
