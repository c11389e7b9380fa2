#pragma once

#include <string>

#include "common/device/lane_function.h"
#include "kernels/synchronization/cooperative_groups_api.h"

// A row for expect_lanes() is a way to form a group together with one of the group's members.
namespace hipcts::kernels {

inline constexpr unsigned kWidestTile = HIPCTS_WAVE_64 ? 64 : 32;

// Declares Row, whose of(group, lane) is the expression. `agreed` starts as neither true nor false.
#define GROUP_MEMBER(Row, name, ...)                                                     \
  struct Row {                                                                           \
    static constexpr const char* kName = name;                                           \
    template <typename Group>                                                            \
    static __device__ std::uint64_t of(const Group& group, [[maybe_unused]] Lane lane) { \
      [[maybe_unused]] int agreed = 2;                                                   \
      return __VA_ARGS__;                                                                \
    }                                                                                    \
  }

GROUP_MEMBER(GroupSize, "size", group.size());
GROUP_MEMBER(GroupRank, "thread_rank", group.thread_rank());
#if HIPCTS_HAS_META_GROUPS
GROUP_MEMBER(MetaSize, "meta_group_size", group.meta_group_size());
GROUP_MEMBER(MetaRank, "meta_group_rank", group.meta_group_rank());
#endif

// Kind has a static __device__ with<Member>(lane), which forms the group and calls Member::of.
template <typename Kind, typename Member>
struct GroupRow {
  static __device__ std::uint64_t call(const Lane& lane) {
    return Kind::template with<Member>(lane);
  }
};

template <typename Kind, typename... Members>
bool add_group(const std::string& kind) {
  return (add_lane_function<GroupRow<Kind, Members>, std::uint64_t>(kind + " " + Members::kName) &&
          ...);
}

template <typename Kind>
bool add_partition(const std::string& kind) {
#if HIPCTS_HAS_META_GROUPS
  add_group<Kind, MetaSize, MetaRank>(kind);
#else
  leave_out_kernels({"* meta_group_@(size|rank)"});
#endif
  return add_group<Kind, GroupSize, GroupRank>(kind);
}

#define GROUP_KIND(Kind, ...)                                \
  struct Kind {                                              \
    template <typename Member>                               \
    static __device__ std::uint64_t with(const Lane& lane) { \
      return Member::of(__VA_ARGS__, lane);                  \
    }                                                        \
  }

// Likewise, with the lane's width as the constant Width.
#define TILED_GROUP_KIND(Kind, ...)                                    \
  struct Kind {                                                        \
    template <typename Member, unsigned Width = kWidestTile>           \
    static __device__ std::uint64_t with(const Lane& lane) {           \
      if constexpr (Width > 1) {                                       \
        if (lane.width != Width) return with<Member, Width / 2>(lane); \
      }                                                                \
      return Member::of(__VA_ARGS__, lane);                            \
    }                                                                  \
  }

}  // namespace hipcts::kernels
