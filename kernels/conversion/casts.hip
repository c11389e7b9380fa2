#include "common/device/numeric_rows.h"

#define CAST_UNLESS_SAME(To, From) \
  const bool HIPCTS_JOIN(kAdded, __COUNTER__) = add_cast<To, From>(#To "(" #From ")")
#define CASTS_FROM(From)                \
  EACH_INTEGER(CAST_UNLESS_SAME, From); \
  CAST_UNLESS_SAME(bool, From);         \
  CAST_UNLESS_SAME(float, From);        \
  CAST_UNLESS_SAME(double, From)

namespace {

template <typename To, typename From>
struct Cast {
  static __device__ To call(From x) { return static_cast<To>(x); }
};

template <typename To, typename From>
bool add_cast(const char* name) {
  if constexpr (std::is_same<To, From>::value) {
    return false;
  } else {
    return hipcts::kernels::add_device_function<Cast<To, From>, To, From>(name);
  }
}

CASTS_FROM(signed char);
CASTS_FROM(unsigned char);
CASTS_FROM(short);
CASTS_FROM(unsigned short);
CASTS_FROM(int);
CASTS_FROM(unsigned);
CASTS_FROM(long long);
CASTS_FROM(unsigned long long);
CASTS_FROM(float);
CASTS_FROM(double);

}  // namespace
