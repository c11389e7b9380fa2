#pragma once

#include "common/platform/versions.h"

// How releases read the variables that choose GPUs. These go by the headers, because asking the
// runtime for its version would start it.
namespace hipcts {

// HIP 5.2 takes an empty HIP_VISIBLE_DEVICES for an unset one.
inline constexpr bool kEmptyListHidesEveryGpu = HIPCTS_AMD_FROM(5, 7);
// HSA_OVERRIDE_GFX_VERSION_<node>, which ROCm 6.1 lacks and 6.3 has.
inline constexpr bool kOverridesForOneNode = HIPCTS_AMD_FROM(6, 2);

}  // namespace hipcts
