// The minimums and maximums of IEEE 754-2019: minimumNumber, which any NaN loses, and minimum,
// which any NaN wins.

#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
HIPSIM_INLINE T without_nans(T a, T b, T ordered) {
  const T result = std::isnan(+a) ? b : ordered;
  return std::isnan(+b) ? (std::isnan(+a) ? quieted(a) : a) : result;
}

template <class T>
HIPSIM_INLINE T with_nans(T a, T b, T ordered) {
  // What is ordered is already right if a NaN signals.
  if (is_signaling(a) || is_signaling(b)) return ordered;
  return std::isnan(+a) ? a : std::isnan(+b) ? b : ordered;
}

template <class T>
T min_number(T a, T b) {
  return without_nans(a, b, float_min(a, b));
}

template <class T>
T max_number(T a, T b) {
  return without_nans(a, b, float_max(a, b));
}

template <class T>
T minimum(T a, T b) {
  return with_nans(a, b, float_min(a, b));
}

template <class T>
T maximum(T a, T b) {
  return with_nans(a, b, float_max(a, b));
}

template <class T, T First(T, T), T Second(T, T) = First>
T chain(T a, T b, T c) {
  return Second(First(a, b), c);
}

template <class T>
T median_number(T a, T b, T c) {
  if (std::isnan(+a) || std::isnan(+b) || std::isnan(+c)) return chain<T, min_number>(a, b, c);
  const T largest = chain<T, max_number>(a, b, c);
  if (largest == a) return max_number(b, c);
  return max_number(a, largest == b ? c : b);
}

constexpr Operation kOperations[] = {
    op("v_min_num_f16", fn<min_number<Half>>),
    op("v_min_num_f32", fn<min_number<float>>),
    op("v_min_num_f64", fn<min_number<double>>),
    op("v_max_num_f16", fn<max_number<Half>>),
    op("v_max_num_f32", fn<max_number<float>>),
    op("v_max_num_f64", fn<max_number<double>>),
    op("v_min3_num_f16", fn<chain<Half, min_number>>),
    op("v_min3_num_f32", fn<chain<float, min_number>>),
    op("v_max3_num_f16", fn<chain<Half, max_number>>),
    op("v_max3_num_f32", fn<chain<float, max_number>>),
    op("v_minmax_num_f16", fn<chain<Half, min_number, max_number>>),
    op("v_minmax_num_f32", fn<chain<float, min_number, max_number>>),
    op("v_maxmin_num_f16", fn<chain<Half, max_number, min_number>>),
    op("v_maxmin_num_f32", fn<chain<float, max_number, min_number>>),
    op("v_med3_num_f16", fn<median_number<Half>>),
    op("v_med3_num_f32", fn<median_number<float>>),
    op("atomic_min_num_f32", fn<min_number<float>>),
    op("atomic_min_num_f64", fn<min_number<double>>),
    op("atomic_max_num_f32", fn<max_number<float>>),
    op("atomic_max_num_f64", fn<max_number<double>>),

    op("v_minimum_f16", fn<minimum<Half>>),
    op("v_minimum_f32", fn<minimum<float>>),
    op("v_minimum_f64", fn<minimum<double>>),
    op("v_maximum_f16", fn<maximum<Half>>),
    op("v_maximum_f32", fn<maximum<float>>),
    op("v_maximum_f64", fn<maximum<double>>),
    op("v_minimum3_f16", fn<chain<Half, minimum>>),
    op("v_minimum3_f32", fn<chain<float, minimum>>),
    op("v_maximum3_f16", fn<chain<Half, maximum>>),
    op("v_maximum3_f32", fn<chain<float, maximum>>),
    op("v_minimummaximum_f16", fn<chain<Half, minimum, maximum>>),
    op("v_minimummaximum_f32", fn<chain<float, minimum, maximum>>),
    op("v_maximumminimum_f16", fn<chain<Half, maximum, minimum>>),
    op("v_maximumminimum_f32", fn<chain<float, maximum, minimum>>),
};

}  // namespace

std::span<const Operation> ieee_extreme_operations() { return kOperations; }

}  // namespace hipsim
