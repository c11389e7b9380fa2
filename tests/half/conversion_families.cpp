#include "common/harness.h"
#include "tests/half/families.h"

namespace hipcts::narrow {

using namespace reference;

Rows lane_rows(const Format& format, const std::string& word) {
  const Shape one(format.as_bits());
  const Shape pair(format.as_bits(), 2);
  const std::string type = pair.name();
  Rows rows{
      {"__low2" + word, one, {pair}, {}, {0}},
      {"__high2" + word, one, {pair}, {}, {1}},
      {"__low2" + word + "2", pair, {pair}, {}, {0, 0}},
      {"__high2" + word + "2", pair, {pair}, {}, {1, 1}},
      {"__lowhigh2highlow", pair, {pair}, {}, {1, 0}},
      {"__lows2" + word + "2", pair, {pair, pair}, {}, {0, 2}},
      {"__highs2" + word + "2", pair, {pair, pair}, {}, {1, 3}},
      {"__halves2" + word + "2", pair, {one, one}, {}, {0, 1}},
      {"__" + word + "2" + word + "2", pair, {one}},
      {"__" + word + "_as_short", kInt16.as_bits(), {one}},
      {"__" + word + "_as_ushort", kUint16, {one}},
      {"__short_as_" + word, one, {kInt16.as_bits()}},
      {"__ushort_as_" + word, one, {kUint16}},
      expression_row(type, "ConstructsPair", fmt::format("{0}({1}, {1})", type, one.name()), pair,
                     {one, one}, {}, {0, 1}),
      expression_row(type, "ReadsMemberX", type + ".x", one, {pair}, {}, {0}),
      expression_row(type, "ReadsMemberY", type + ".y", one, {pair}, {}, {1}),
      expression_row(type, "WritesMemberX", type + ".x = " + one.name(), pair, {pair, one}, {},
                     {2, 1}),
      expression_row(type, "WritesMemberY", type + ".y = " + one.name(), pair, {pair, one}, {},
                     {0, 2}),
  };
  for (const Shape& shape : {one, pair}) {
    for (const NumericRow& row : layout_rows(shape.name(), shape.size())) rows.push_back(row);
  }
  return rows;
}

Rows float_conversion_rows(const Format& format, const std::string& word) {
  const Shape pair(format, 2);
  const Shape floats(kFloat, 2);
  return {{"__float2" + word, format, {kFloat}},         {"__" + word + "2float", kFloat, {format}},
          {"__float22" + word + "2_rn", pair, {floats}}, {"__" + word + "22float2", floats, {pair}},
          {"__low2float", kFloat, {pair}, {}, {0}},      {"__high2float", kFloat, {pair}, {}, {1}}};
}

NumericRow assignment_row(const Shape& to, const Shape& from) {
  return expression_row(to.name(), "Assigns" + title_of(from.name()),
                        to.name() + " = " + from.name(), to, {from});
}

Rows construct_and_assign_rows(const Format& format, const std::vector<Format>& sources) {
  Rows rows;
  for (const Format& source : sources) {
    rows.insert(rows.end(),
                {cast_row(format.name, source, format), assignment_row(format, source)});
  }
  return rows;
}

Rows class_conversion_rows(const Format& format) {
  Rows rows =
      construct_and_assign_rows(format, {kInt16, kUint16, kInt32, kUint32, kFloat, kDouble});
  for (const Format& target : conversion_targets()) {
    rows.push_back(cast_row(format.name, format, target));
  }
  return rows;
}

Rows raw_rows(const Format& format) {
  Rows rows;
  for (const int lanes : {1, 2}) {
    const Shape shape(format.as_bits(), lanes);
    const std::string type = shape.name();
    const std::string raw = type + "_raw";
    const std::string title = lanes == 1 ? "Single" : "Pair";
    const auto add_copy = [&](const std::string& name, const std::string& kernel) {
      rows.push_back(expression_row(type, title + name, kernel, shape, {shape}));
    };
    add_copy("FromRaw", fmt::format("{}({})", type, raw));
    add_copy("AssignsRaw", fmt::format("{} = {}", type, raw));
    add_copy("ToRaw", fmt::format("{}({})", raw, type));
    for (int lane = 0; lane < lanes; ++lane) {
      const std::string member = raw + (lane == 0 ? ".x" : ".y");
      const std::string name = title + (lane == 0 ? "MemberX" : "MemberY");
      rows.push_back(
          expression_row(raw, name + "HoldsTheBits", member, kUint16, {shape}, {}, {lane}));
      rows.push_back(
          constant_row(raw, name + "IsUnsignedShort", member + " is an unsigned short", kBool, 1));
    }
  }
  return rows;
}

Rows constant_rows(const Format& format, const std::string& tag) {
  Rows rows;
  for (const auto& [stem, value] : {std::pair<const char*, Number>{"ZERO", 0.0},
                                    {"NEG_ZERO", -0.0},
                                    {"ONE", 1},
                                    {"MIN_DENORM", spacing(format, 0)},
                                    {"MAX_NORMAL", largest(format)},
                                    {"INF", kInfinite},
                                    {"NAN", kNotANumber}}) {
    const std::string name = fmt::format("HIPRT_{}_{}", stem, tag);
    rows.push_back(constant_row(name, name, name, format, value));
  }
  return rows;
}

}  // namespace hipcts::narrow
