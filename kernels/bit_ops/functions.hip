#include <cstdint>

#include "common/device/function.h"

using std::uint64_t;

DEVICE_FUNCTION("__popc", unsigned, (unsigned x), __popc(x));
DEVICE_FUNCTION("__popcll", unsigned, (unsigned long long x), __popcll(x));

#if HIPCTS_AMD
DEVICE_FUNCTION("__bitextract_u32", unsigned, (unsigned source, unsigned offset, unsigned width),
                __bitextract_u32(source, offset, width));
DEVICE_FUNCTION("__bitextract_u64", uint64_t, (uint64_t source, unsigned offset, unsigned width),
                __bitextract_u64(source, offset, width));
DEVICE_FUNCTION("__bitinsert_u32", unsigned,
                (unsigned target, unsigned field, unsigned offset, unsigned width),
                __bitinsert_u32(target, field, offset, width));
DEVICE_FUNCTION("__bitinsert_u64", uint64_t,
                (uint64_t target, uint64_t field, unsigned offset, unsigned width),
                __bitinsert_u64(target, field, offset, width));
#endif
