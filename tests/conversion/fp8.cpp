#include "common/check/numeric_table.h"
#include "common/harness.h"
#include "common/platform/numeric.h"

// The formats are those of HIP's page on FP8 numbers. As in CUDA and OCP's specification, a value
// is rounded to nearest even, and only then may overflow or saturate. The classes saturate.
namespace hipcts {
namespace {

using namespace reference;

struct Fp8 {
  const char* suite;
  Format format;
  const char* single;
  const char* pair;
  const char* quad;
  std::string_view interpretation;
  std::string_view family;
};

constexpr Fp8 kFormats[]{
    {"Fp8E4m3", kE4m3, "__hip_fp8_e4m3", "__hip_fp8x2_e4m3", "__hip_fp8x4_e4m3", "__HIP_E4M3",
     "OCP"},
    {"Fp8E5m2", kE5m2, "__hip_fp8_e5m2", "__hip_fp8x2_e5m2", "__hip_fp8x4_e5m2", "__HIP_E5M2",
     "OCP"},
    {"Fp8E4m3Fnuz", kE4m3Fnuz, "__hip_fp8_e4m3_fnuz", "__hip_fp8x2_e4m3_fnuz",
     "__hip_fp8x4_e4m3_fnuz", "__HIP_E4M3_FNUZ", "FNUZ"},
    {"Fp8E5m2Fnuz", kE5m2Fnuz, "__hip_fp8_e5m2_fnuz", "__hip_fp8x2_e5m2_fnuz",
     "__hip_fp8x4_e5m2_fnuz", "__HIP_E5M2_FNUZ", "FNUZ"},
};

enum class Overflow { nosat, satfinite };

void require_family(std::string_view family) {
  needs(HIPCTS_HAS_FP8, "hip_fp8.h")();
  if (map_on_device<int>(fmt::format("has {}", family), std::vector{0})[0] == 0) {
    throw Skip(fmt::format("this architecture does not have the {} formats", family));
  }
}

Rule narrowing(const Fp8& fp8, Overflow overflow) {
  const bool saturates = overflow == Overflow::satfinite;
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
  const std::string type = lanes == 1 ? fp8.single : lanes == 2 ? fp8.pair : fp8.quad;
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
    const Rule rule = narrowing(fp8, Overflow::satfinite);
    rows.push_back(expression_row(type, title + "From" + title_of(source.name),
                                  type + "(" + from.name() + ")", shape, {from},
                                  describe_conversion(from, shape, rule), rule,
                                  split ? std::vector{0, 1, 0, 1} : std::vector<int>{}));
  }

  std::vector targets = lanes == 1 ? conversion_targets() : std::vector{kFloat};
  if (lanes <= 2) targets.push_back(kHalf);
  if (lanes == 1) targets.push_back(kBfloat16);
  for (const Format& target : targets) {
    const Shape to(target, lanes);
    const Rule rule = widening(target);
    rows.push_back(expression_row(type, title + "To" + title_of(target.name),
                                  to.name() + "(" + type + ")", to, {shape},
                                  describe_conversion(shape, to, rule), rule));
  }
  return rows;
}

std::vector<NumericRow> function_rows(const Fp8& fp8) {
  struct Conversion {
    RowName function;
    Shape wide;
  };
  const Format half_raw = kHalf.named("halfraw");
  const Format bfloat16_raw = kBfloat16.named("bfloat16raw");
  const Conversion from_fp8[]{
      {"__hip_cvt_fp8_to_halfraw", kHalf},
      {"__hip_cvt_fp8x2_to_halfraw2", {kHalf, 2}},
  };
  const Conversion to_fp8[]{
      {"__hip_cvt_float_to_fp8", kFloat},
      {"__hip_cvt_float2_to_fp8x2", {kFloat, 2}},
      {"__hip_cvt_double_to_fp8", kDouble},
      {"__hip_cvt_double2_to_fp8x2", {kDouble, 2}},
      {"__hip_cvt_halfraw_to_fp8", half_raw},
      {"__hip_cvt_halfraw2_to_fp8x2", {half_raw, 2}},
      {"__hip_cvt_bfloat16raw_to_fp8", bfloat16_raw},
      {"__hip_cvt_bfloat16raw2_to_fp8x2", {bfloat16_raw, 2}},
  };

  constexpr std::size_t kPrefix = std::string_view("__hip_cvt_").size();
  std::vector<NumericRow> rows;
  for (const auto& [function, wide] : from_fp8) {
    rows.push_back(expression_row(function, function.substr(kPrefix),
                                  fmt::format("{}({})", function.c_str(), fp8.interpretation), wide,
                                  {Shape(fp8.format, wide.lanes)}, "converts every value exactly"));
  }
  for (const auto& [function, wide] : to_fp8) {
    const Shape narrow(fp8.format, wide.lanes);
    for (const Overflow overflow : {Overflow::nosat, Overflow::satfinite}) {
      const char* mode = overflow == Overflow::nosat ? "NOSAT" : "SATFINITE";
      const Rule rule = narrowing(fp8, overflow);
      rows.push_back(expression_row(
          function, function.substr(kPrefix) + "_" + mode,
          fmt::format("{}({}, __HIP_{})", function.c_str(), fp8.interpretation, mode), narrow,
          {wide}, describe_conversion(wide, narrow, rule), rule));
    }
  }
  return rows;
}

void expect_keeps_the_order_of_pairs(const Fp8& fp8, const Format& source) {
  require_family(fp8.family);
  const auto pair_of = [&source](int low, int high) {
    return static_cast<std::uint32_t>(encode(source, low) | encode(source, high) << 16);
  };
  const std::string kernel = fmt::format("{0}({1}, {1})", fp8.quad, Shape(source, 2).name());
  const auto quad = map_on_device<std::array<std::uint8_t, 4>>(
      kernel, std::vector{std::tuple(pair_of(1, 2), pair_of(4, 8))});
  std::vector<double> lanes;
  for (const std::uint8_t bits : quad[0]) lanes.push_back(decode(fp8.format, bits));
  expect_values(kernel, lanes, {1, 2, 4, 8});
}

CONFORMANCE_TABLE(Fp8) {
  const Citation written_in = hip_manual("Low precision floating point types") +
                              document("HIP's hip_fp8.h") + cuda_api("FP8 Intrinsics");
  for (const Fp8& fp8 : kFormats) {
    const NumericSuite suite{fp8.suite, written_in, Level::standard,
                             [&fp8] { require_family(fp8.family); }};
    for (const int lanes : {1, 2, 4}) add_numeric_tests(suite, class_rows(fp8, lanes));
    add_numeric_tests(suite, function_rows(fp8));
    for (const Format& source : {kHalf, kBfloat16}) {
      add_test(
          suite.name, "QuadKeepsTheOrderOf" + title_of(source.name) + "Pairs",
          {covers(fp8.quad),
           promises(fmt::format("{} of two pairs puts the first pair in its low lanes.", fp8.quad),
                    document("HIP's hip_fp8.h, which names the parameters low and high")),
           from_level(Level::standard)},
          [&fp8, source] { expect_keeps_the_order_of_pairs(fp8, source); });
    }
  }
}

}  // namespace
}  // namespace hipcts
