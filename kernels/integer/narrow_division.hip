#include "common/device/function.h"

// The shifts tell the compiler how many of the 64 bits are in use.
#define NARROW(T, name, symbol, bits)                       \
  DEVICE_FUNCTION(name " of " #bits " bits", T, (T x, T y), \
                  (x >> (64 - bits)) symbol(y >> (64 - bits)))
#define EACH_WIDTH(...)    \
  NARROW(__VA_ARGS__, 16); \
  NARROW(__VA_ARGS__, 23); \
  NARROW(__VA_ARGS__, 24); \
  NARROW(__VA_ARGS__, 25); \
  NARROW(__VA_ARGS__, 31); \
  NARROW(__VA_ARGS__, 32); \
  NARROW(__VA_ARGS__, 33)

EACH_WIDTH(long long, "SignedQuotient", /);
EACH_WIDTH(long long, "SignedRemainder", %);
EACH_WIDTH(unsigned long long, "UnsignedQuotient", /);
EACH_WIDTH(unsigned long long, "UnsignedRemainder", %);
