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
    fast("cmp_u16", fn<compare<u16>>),
    op("cmp_i16", fn<compare<i16>>),
    fast("cmp_u32", fn<compare<u32>>),
    fast("cmp_i32", fn<compare<i32>>),
    fast("cmp_u64", fn<compare<u64>>),
    fast("cmp_i64", fn<compare<i64>>),
    op("cmp_f16", fn<compare<Half>>),
    fast("cmp_f32", fn<compare<float>>),
    fast("cmp_f64", fn<compare<double>>),
    op("class_f16", [](Half a, u16 classes) { return is_in_class(a, classes); }),
    fast("class_f32", fn<is_in_class<float>>),
    fast("class_f64", fn<is_in_class<double>>),
};

}  // namespace

std::span<const Operation> comparison_operations() { return kOperations; }

}  // namespace hipsim
