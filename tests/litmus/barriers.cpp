#include "common/device/named_kernel.h"
#include "tests/litmus/handovers.h"

namespace hipcts::litmus {
namespace {

struct BarrierRow {
  RowName test;
  const char* function;
  const char* readers;
  Citation written_in;
  bool reaches_other_blocks = false;
};

const Citation kSynchronization =
    hip_manual("HIP C++ language extensions, Synchronization functions");

const BarrierRow kBarriers[] = {
    {"Syncwarp", "__syncwarp", "the wave", cuda_guide("Synchronization Functions")},
    {"TileSync", "thread_group::sync", "the tile", hip_api("thread_group::sync")},
    {"Syncthreads", "__syncthreads", "the block", kSynchronization},
    {"SyncthreadsCount", "__syncthreads_count", "the block", kSynchronization},
    {"BlockSync", "thread_block::sync", "the block", hip_api("thread_group::sync")},
    {"GridSync", "grid_group::sync", "the grid", hip_api("thread_group::sync"), true},
    {"CountingBlocks", "__threadfence", "the block that counts itself last",
     cuda_guide("Memory Fence Functions"), true},
};

void expect_seen_across(const BarrierRow& row, Memory memory) {
  const bool is_cooperative = row.test == "GridSync";
  if (is_cooperative) require_cooperative_launch();
  const auto kernel = find_kernel<Handover>(fmt::format(
      "hand over {}by {}", memory == Memory::shared ? "in shared memory " : "", row.function));
  expect_handed_over(
      fmt::format("x = new; {0}  ||  {0}; r0 = x", row.function), memory, [&](HandoverRound round) {
        if (!is_cooperative) return launch(kernel, round.in(nullptr), round.arguments);
        void* argument = &round.arguments;
        REQUIRE_HIP(hipLaunchCooperativeKernel(address_of(kernel), round.blocks,
                                               round.in(nullptr).block, &argument, 0, nullptr));
      });
}

CONFORMANCE_TABLE(LitmusBarriers) {
  for (const BarrierRow& row : kBarriers) {
    for (const Memory memory : {Memory::device, Memory::pinned, Memory::shared}) {
      if (memory == Memory::shared && row.reaches_other_blocks) continue;
      add_test("AcrossABarrier", fmt::format("By{}In{}", std::string(row.test), name_of(memory)),
               {from_row(row.test), from_level(Level::standard), covers(row.function),
                promises(fmt::format("After {}, {} sees what was written before it.", row.function,
                                     row.readers),
                         row.written_in)},
               [&row, memory] { expect_seen_across(row, memory); });
    }
  }
}

}  // namespace
}  // namespace hipcts::litmus
