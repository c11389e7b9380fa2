#include "common/device/parallel_features.h"

// Before safety.h, whose templates cannot find the overload for __half2 later.
#if HIPCTS_HAS_PACKED_ATOMICS
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#endif

#include "kernels/atomics/safety.h"

namespace hipcts::kernels {
namespace {

using Forms = SafetyForms<struct DefaultBuild>;

#if HIPCTS_AMD
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
ATOMIC(AddNoRet, atomicAddNoRet, operand);
#else
LEFT_OUT_KERNELS("atomicAddNoRet Float");
#endif

const bool kAdded = [] {
  Forms::add<float>("Float");
  Forms::add<double>("Double");
#if HIPCTS_AMD
  add_atomics<float, AddNoRet>("Float");
#endif
#if HIPCTS_HAS_PACKED_ATOMICS
  add_atomics<__half2, Forms::UnsafeAdd>("Half2");
  add_atomics<__hip_bfloat162, Forms::UnsafeAdd>("Bfloat162");
#else
  leave_out_kernels({"unsafeAtomicAdd @(Half2|Bfloat162)"});
#endif
  return true;
}();

}  // namespace
}  // namespace hipcts::kernels
