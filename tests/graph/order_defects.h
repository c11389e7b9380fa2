#pragma once

#include "common/platform/platform.h"

namespace hipcts {

// Where a release loses the order of a graph's nodes. Each of these has a test of its own in
// GraphOrder, and random graphs keep clear of them, so that any disorder there is news.
struct GraphOrderDefects {
  bool second_root = false;
  bool fifth_successor = false;
  bool edge_from_fork_to_join = false;
  bool fork_added_later = false;
  bool second_leaf_of_a_capture = false;
  bool thirteenth_node = false;
  bool branched_child = false;
  bool disabled_memset = false;
  // These are sound inside a chain.
  bool child_between_branches = false;
  bool disabled_copy_between_branches = false;
  bool disabled_kernel_or_memset_between_branches = false;
};

// A release that is newer than any we know is taken to have every defect that is not known to be
// fixed, in each of the ways in which it may schedule a graph.
inline GraphOrderDefects graph_order_defects() {
  if (kNvidia) return {.disabled_memset = true};
  const Version release = runtime_version();
  const bool has_run_lists = release < Version{6, 3};
  const bool is_hip_7 = release >= Version{7};
  return {.second_root = has_run_lists || is_hip_7,
          .fifth_successor = !has_run_lists,
          .edge_from_fork_to_join = has_run_lists,
          .fork_added_later = has_run_lists,
          .second_leaf_of_a_capture = has_run_lists,
          .thirteenth_node = is_hip_7,
          .branched_child = has_run_lists,
          .child_between_branches = true,
          .disabled_copy_between_branches = true,
          .disabled_kernel_or_memset_between_branches = has_run_lists || is_hip_7};
}

// HIP 7 reuses the packets of a launch with disabled nodes, whatever has changed since. They may
// have been freed, which faults the GPU. GraphDisabledNodes has the harmless form of this.
inline bool graph_execs_remember_enabled_nodes() { return kAmd && runtime_version() >= Version{7}; }

}  // namespace hipcts
