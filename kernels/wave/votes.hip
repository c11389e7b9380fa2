#include <cstdint>
#include <iterator>

#include "common/device/lane_function.h"
#include "kernels/wave/lane_moves.h"

namespace hipcts::kernels {
namespace {

#if HIPCTS_HAS_MASKLESS_WAVE_FUNCTIONS
LANE_FUNCTION("__all", int, __all(predicate_of(lane)));
LANE_FUNCTION("__any", int, __any(predicate_of(lane)));
LANE_FUNCTION("__ballot", LaneMask, __ballot(predicate_of(lane)));
LANE_FUNCTION("__ballot64", LaneMask, __ballot64(predicate_of(lane)));
#else
LEFT_OUT_KERNELS("__@(all|any|ballot|ballot64)");
#endif

#if HIPCTS_HAS_MASKED_WAVE_FUNCTIONS
LANE_FUNCTION("__all_sync", int, __all_sync(mask_of(lane), predicate_of(lane)));
LANE_FUNCTION("__any_sync", int, __any_sync(mask_of(lane), predicate_of(lane)));
LANE_FUNCTION("__ballot_sync", LaneMask, __ballot_sync(mask_of(lane), predicate_of(lane)));
LANE_FUNCTION("__activemask", LaneMask, __activemask());

// `agreed` starts as neither true nor false.
#define MATCH(Row, name, ...)                                   \
  template <typename T>                                         \
  struct Row {                                                  \
    [[maybe_unused]] static constexpr const char* kName = name; \
    static __device__ auto call(const Lane& lane) {             \
      const T value = from_word<T>(lane.value);                 \
      [[maybe_unused]] int agreed = 2;                          \
      return __VA_ARGS__;                                       \
    }                                                           \
  }

template <template <typename> class Row, typename Result>
bool add_match() {
  const std::string name = Row<int>::kName;
  add_lane_function<Row<int>, Result>(name + " Int");
  add_lane_function<Row<unsigned>, Result>(name + " Unsigned");
  add_lane_function<Row<long>, Result>(name + " Long");
  add_lane_function<Row<unsigned long>, Result>(name + " UnsignedLong");
  add_lane_function<Row<long long>, Result>(name + " LongLong");
  add_lane_function<Row<unsigned long long>, Result>(name + " UnsignedLongLong");
  add_lane_function<Row<float>, Result>(name + " Float");
  return add_lane_function<Row<double>, Result>(name + " Double");
}

MATCH(AnySync, "__match_any_sync", __match_any_sync(mask_of(lane), value));
MATCH(AllSync, "__match_all_sync", __match_all_sync(mask_of(lane), value, &agreed));
MATCH(AgreedSync, "__match_all_sync predicate",
      (static_cast<void>(__match_all_sync(mask_of(lane), value, &agreed)), agreed));
const bool kMasked = add_match<AnySync, LaneMask>() && add_match<AllSync, LaneMask>() &&
                     add_match<AgreedSync, int>();
#else
LEFT_OUT_KERNELS("__@(all|any|ballot)_sync", "__activemask", "__match_a@(ny|ll)_sync *");
#endif

#if HIPCTS_HAS_MASKLESS_MATCH
MATCH(Any, "__match_any", __match_any(value));
MATCH(All, "__match_all", __match_all(value, &agreed));
MATCH(Agreed, "__match_all predicate", (static_cast<void>(__match_all(value, &agreed)), agreed));
const bool kMaskless =
    add_match<Any, LaneMask>() && add_match<All, LaneMask>() && add_match<Agreed, int>();

LANE_FUNCTION("__hip_readfirstlane", std::uint64_t, __hip_readfirstlane(lane.value));
#else
LEFT_OUT_KERNELS("__match_a@(ny|ll) *", "__hip_readfirstlane");
#endif

#if HIPCTS_AMD
LANE_FUNCTION("__lane_id", unsigned, __lane_id());
LANE_FUNCTION("__lanemask_eq", std::uint64_t, std::uint64_t{__lanemask_eq()});
LANE_FUNCTION("__lanemask_lt", std::uint64_t, std::uint64_t{__lanemask_lt()});
LANE_FUNCTION("__lanemask_gt", std::uint64_t, std::uint64_t{__lanemask_gt()});
LANE_FUNCTION("__mbcnt_lo", unsigned, __mbcnt_lo(lane.value, lane.value >> 32));
LANE_FUNCTION("__mbcnt_hi", unsigned, __mbcnt_hi(lane.value, lane.value >> 32));

LANE_FUNCTION("__hip_ds_bpermute", unsigned,
              __hip_ds_bpermute(lane.operand, from_word<unsigned>(lane.value)));
LANE_FUNCTION("__hip_ds_bpermutef", float,
              __hip_ds_bpermutef(lane.operand, from_word<float>(lane.value)));
LANE_FUNCTION("__hip_ds_permute", unsigned,
              __hip_ds_permute(lane.operand, from_word<unsigned>(lane.value)));
LANE_FUNCTION("__hip_ds_permutef", float,
              __hip_ds_permutef(lane.operand, from_word<float>(lane.value)));

// Calls `move` with the lane's operand as a constant.
template <int Count, typename Move>
__device__ auto with_constant(const Lane& lane, const Move& move) {
  if constexpr (Count > 1) {
    if (lane.operand != Count - 1) return with_constant<Count - 1>(lane, move);
  }
  return move(std::integral_constant<int, Count - 1>{});
}

constexpr int kSwizzles = std::size(kSwizzlePatterns);
constexpr int kDpps = std::size(kDppControls);

LANE_FUNCTION("__hip_ds_swizzle", unsigned, with_constant<kSwizzles>(lane, [&](auto index) {
                return __hip_ds_swizzle(from_word<unsigned>(lane.value), kSwizzlePatterns[index]);
              }));
LANE_FUNCTION("__hip_ds_swizzlef", float, with_constant<kSwizzles>(lane, [&](auto index) {
                return __hip_ds_swizzlef(from_word<float>(lane.value), kSwizzlePatterns[index]);
              }));
LANE_FUNCTION("__hip_move_dpp", int, with_constant<kDpps>(lane, [&](auto index) {
                constexpr DppControl kDpp = kDppControls[index];
                return __hip_move_dpp(from_word<int>(lane.value), kDpp.control, kDpp.row_mask,
                                      kDpp.bank_mask, true);
              }));
#else
LEFT_OUT_KERNELS("__lane_id", "__lanemask_??", "__mbcnt_??", "__hip_ds_*", "__hip_move_dpp");
#endif

}  // namespace
}  // namespace hipcts::kernels
