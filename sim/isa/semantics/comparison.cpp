#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
bool compare(T a, T b, u32 accepted) {
  u32 relation = a < b ? kLess : kUnordered;
  relation = a == b ? kEqual : relation;
  relation = a > b ? kGreater : relation;
  return (relation & accepted) != 0;
}

// The accepted relations are the same for all lanes, so only the fewest need be tested: those, or
// the others.
template <class T>
u64 compare_all_lanes(const LaneSources& sources, const u32* vectors, const u32* scalars,
                      u32* values, u32 lanes) {
  constexpr LaneLoop kLessLoop = fast("", [](T a, T b) { return a < b; }).all_lanes;
  constexpr LaneLoop kEqualLoop = fast("", [](T a, T b) { return a == b; }).all_lanes;
  const u32 accepted = sources[2].value[0];
  const bool by_others =
      std::is_integral_v<T> ? (accepted & (accepted - 1)) != 0 : (accepted & kUnordered) != 0;
  const u32 tested = by_others ? ~accepted : accepted;
  u64 found = 0;
  if ((tested & kLess) != 0) found |= kLessLoop(sources, vectors, scalars, values, lanes);
  if ((tested & kEqual) != 0) found |= kEqualLoop(sources, vectors, scalars, values, lanes);
  if ((tested & kGreater) != 0) {
    found |= kLessLoop({sources[1], sources[0]}, vectors, scalars, values, lanes);
  }
  return by_others ? ~found & low_bits(lanes) : found;
}

template <class T>
constexpr Operation comparison(std::string_view name) {
  Operation operation = op(name, fn<compare<T>>);
  operation.all_lanes = compare_all_lanes<T>;
  return operation;
}

// The classes, from bit 0: signaling NaN, quiet NaN, then -infinity, -normal, -subnormal, -0 and
// the same positive in rising order.
template <class T>
bool is_in_class(T value, u32 classes) {
  using Limits = std::numeric_limits<Native<T>>;
  constexpr Native<T> kSmallestNormal = std::is_same_v<T, Half> ? 0x1p-14 : Limits::min();
  const Native<T> magnitude = std::fabs(+value);
  const u32 rank = (magnitude > 0 ? 1 : 0) + (magnitude >= kSmallestNormal ? 1 : 0) +
                   (magnitude > Limits::max() ? 1 : 0);
  const u32 number = std::copysign(Native<T>{1}, +value) < 0 ? 5 - rank : 6 + rank;
  const u32 nan = (bits_of(value) & kQuietBit<T>) != 0 ? 1 : 0;
  return ((classes >> (std::isnan(+value) ? nan : number)) & 1) != 0;
}

constexpr Operation kOperations[] = {
    comparison<u16>("cmp_u16"),
    op("cmp_i16", fn<compare<i16>>),
    comparison<u32>("cmp_u32"),
    comparison<i32>("cmp_i32"),
    comparison<u64>("cmp_u64"),
    comparison<i64>("cmp_i64"),
    op("cmp_f16", fn<compare<Half>>),
    comparison<float>("cmp_f32"),
    comparison<double>("cmp_f64"),
    op("class_f16", [](Half a, u16 classes) { return is_in_class(a, classes); }),
    fast("class_f32", fn<is_in_class<float>>),
    fast("class_f64", fn<is_in_class<double>>),
};

}  // namespace

std::span<const Operation> comparison_operations() { return kOperations; }

}  // namespace hipsim
