#include "common/harness.h"
#include "tests/half/shared_tables.h"

// The lanes and bits of half and bfloat16. Where their names differ, a row has both.
namespace hipcts::narrow {
namespace {

using namespace reference;

auto name_chooser(const Format& format) {
  return [is_half = format == kHalf](const RowName& for_half, const RowName& for_bfloat16) {
    return is_half ? for_half : for_bfloat16;
  };
}

// For NumericRow::sources: the lanes of the first argument, if it is a pair, and then of the
// second.
constexpr int kLow = 0;
constexpr int kHigh = 1;
constexpr int kSecondLow = 2;
constexpr int kSecondHigh = 3;
// The same for arguments of one lane.
constexpr int kFirst = 0;
constexpr int kSecond = 1;

NumericRow move_row(const RowName& function, const Shape& result, std::vector<Shape> arguments,
                    std::string does, std::vector<int> sources) {
  return {function, result, std::move(arguments), std::move(does), {}, std::move(sources)};
}

}  // namespace

Rows lane_rows(const Format& format) {
  const auto name = name_chooser(format);
  const Shape one(format.as_bits());
  const Shape pair(format.as_bits(), 2);
  const std::string type = pair.name();
  const std::string keeps_bits = "keeps all 16 bits as they are";
  Rows rows{
      move_row(name("__low2half", "__low2bfloat16"), one, {pair}, "gives the low lane", {kLow}),
      move_row(name("__high2half", "__high2bfloat16"), one, {pair}, "gives the high lane", {kHigh}),
      move_row(name("__low2half2", "__low2bfloat162"), pair, {pair}, "puts the low lane in both",
               {kLow, kLow}),
      move_row(name("__high2half2", "__high2bfloat162"), pair, {pair}, "puts the high lane in both",
               {kHigh, kHigh}),
      move_row("__lowhigh2highlow", pair, {pair}, "swaps the lanes", {kHigh, kLow}),
      move_row(name("__lows2half2", "__lows2bfloat162"), pair, {pair, pair},
               "pairs the low lanes of its arguments", {kLow, kSecondLow}),
      move_row(name("__highs2half2", "__highs2bfloat162"), pair, {pair, pair},
               "pairs the high lanes of its arguments", {kHigh, kSecondHigh}),
      move_row(name("__halves2half2", "__halves2bfloat162"), pair, {one, one},
               "puts x in the low lane and y in the high one", {kFirst, kSecond}),
      {name("__half2half2", "__bfloat162bfloat162"), pair, {one}, "puts x in both lanes"},
      {name("__half_as_short", "__bfloat16_as_short"), kInt16.as_bits(), {one}, keeps_bits},
      {name("__half_as_ushort", "__bfloat16_as_ushort"), kUint16, {one}, keeps_bits},
      {name("__short_as_half", "__short_as_bfloat16"), one, {kInt16.as_bits()}, keeps_bits},
      {name("__ushort_as_half", "__ushort_as_bfloat16"), one, {kUint16}, keeps_bits},
      expression_row(type, "ConstructsPair", fmt::format("{0}({1}, {1})", type, one.name()), pair,
                     {one, one}, "puts its first argument in the low lane", {}, {kFirst, kSecond}),
      expression_row(type, "ReadsMemberX", type + ".x", one, {pair}, "is the low lane", {}, {kLow}),
      expression_row(type, "ReadsMemberY", type + ".y", one, {pair}, "is the high lane", {},
                     {kHigh}),
      expression_row(type, "WritesMemberX", type + ".x = " + one.name(), pair, {pair, one},
                     "changes the low lane alone", {}, {kSecondLow, kHigh}),
      expression_row(type, "WritesMemberY", type + ".y = " + one.name(), pair, {pair, one},
                     "changes the high lane alone", {}, {kLow, kSecondLow}),
  };
  for (const Shape& shape : {one, pair}) {
    for (const NumericRow& row : layout_rows(shape.name(), shape.size())) rows.push_back(row);
  }
  return rows;
}

Rows float_conversion_rows(const Format& format) {
  const auto name = name_chooser(format);
  const Shape pair(format, 2);
  const Shape floats(kFloat, 2);
  return {
      {name("__float2half", "__float2bfloat16"), format, {kFloat}, "rounds to nearest even"},
      {name("__half2float", "__bfloat162float"), kFloat, {format}, "converts every value exactly"},
      {name("__float22half2_rn", "__float22bfloat162_rn"),
       pair,
       {floats},
       "rounds each lane to nearest even"},
      {name("__half22float2", "__bfloat1622float2"), floats, {pair}, "converts each lane exactly"},
      move_row("__low2float", kFloat, {pair}, "converts the low lane exactly", {kLow}),
      move_row("__high2float", kFloat, {pair}, "converts the high lane exactly", {kHigh}),
  };
}

Rows raw_rows(const Format& format) {
  const auto name = name_chooser(format);
  Rows rows;
  for (const int lanes : {1, 2}) {
    const Shape shape(format.as_bits(), lanes);
    const std::string type = shape.name();
    const std::string raw = lanes == 1 ? name("__half_raw", "__hip_bfloat16_raw")
                                       : name("__half2_raw", "__hip_bfloat162_raw");
    const std::string title = lanes == 1 ? "Single" : "Pair";
    const auto add_copy = [&](const RowName& test_name, const std::string& kernel) {
      rows.push_back(expression_row({type, test_name.where}, title + test_name, kernel, shape,
                                    {shape}, "copies the bits as they are"));
    };
    add_copy("FromRaw", fmt::format("{}({})", type, raw));
    add_copy("AssignsRaw", fmt::format("{} = {}", type, raw));
    add_copy("ToRaw", fmt::format("{}({})", raw, type));
    for (int lane = 0; lane < lanes; ++lane) {
      const std::string member = raw + (lane == 0 ? ".x" : ".y");
      const std::string stem = title + (lane == 0 ? "MemberX" : "MemberY");
      rows.push_back(expression_row(raw, stem + "HoldsTheBits", member, kUint16, {shape},
                                    fmt::format("holds the 16 bits of lane {}", lane), {}, {lane}));
      rows.push_back(constant_row(raw, stem + "IsUnsignedShort", member + " is an unsigned short",
                                  kBool, "in device code", true));
    }
  }
  return rows;
}

Rows constant_rows(const Format& format) {
  const auto name = name_chooser(format);
  const auto row = [&](const RowName& constant, const char* does, Number value) {
    return constant_row(constant, constant, constant, format, does, value);
  };
  return {
      row(name("HIPRT_ZERO_FP16", "HIPRT_ZERO_BF16"), "is +0", 0.0),
      row(name("HIPRT_NEG_ZERO_FP16", "HIPRT_NEG_ZERO_BF16"), "is -0", -0.0),
      row(name("HIPRT_ONE_FP16", "HIPRT_ONE_BF16"), "is 1", 1),
      row(name("HIPRT_MIN_DENORM_FP16", "HIPRT_MIN_DENORM_BF16"),
          "is the least positive subnormal value", spacing(format, 0)),
      row(name("HIPRT_MAX_NORMAL_FP16", "HIPRT_MAX_NORMAL_BF16"), "is the largest finite value",
          largest(format)),
      row(name("HIPRT_INF_FP16", "HIPRT_INF_BF16"), "is positive infinity", kInfinite),
      row(name("HIPRT_NAN_FP16", "HIPRT_NAN_BF16"), "is a NaN", kNotANumber),
  };
}

}  // namespace hipcts::narrow
