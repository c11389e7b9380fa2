#pragma once

#include <vector>

#include "sim/isa/memory/lane_bytes.h"
#include "sim/isa/report/reports.h"

namespace hipsim {

// Who has read and written each word of a block's shared memory, and what orders them. The lanes of
// a wave run in step. Waves are ordered by a barrier, and by an atomic that returns a value after
// any other wave's atomic.
class SharedHistory {
 public:
  SharedHistory(u32 bytes, Reports& reports);

  void start_group();
  void pass_barrier() { barrier_time_ = now_; }
  // Call it for every atomic, in any memory, after check().
  void synchronise(const Transfer& atomic, const Wave& wave);

  // Call it before the transfer, for the lanes whose addresses are in shared memory.
  void check(const Transfer& transfer, const LaneAddresses& addresses, u64 lanes, Wave& wave);

 private:
  static constexpr u32 kMostWaves = kGroupSizeLimit / 32;

  struct Visit {
    u64 time : 44 = 0;
    u64 bytes : 4 = 0;  // of the word, as a mask
    u64 wave : 8 = 0;
    u64 lane : 8 = 0;
    const Executable* executable = nullptr;
  };

  // Of reads and atomics, the latest of two different waves.
  struct Word {
    Visit write;
    std::array<Visit, 2> reads;
    std::array<Visit, 2> atomics;
  };

  struct Access {
    const Transfer& transfer;
    const LaneAddresses& addresses;
    Wave& wave;
  };

  void visit(const Access& access, u32 index, Visit mine);
  static void join(std::array<Visit, 2>& visits, Visit mine);
  bool races(const Visit& earlier, const Visit& mine) const;
  static bool changes_what_was_written(const Access& access, const Visit& earlier,
                                       const Visit& mine);
  void report(Problem problem, const Access& access, unsigned lane, const char* wrong,
              const Visit* other = nullptr, const char* other_action = "");

  u32 size_;
  Reports& reports_;
  std::vector<Word> words_;
  std::vector<u8> written_;  // for each word, as a mask of bytes
  u64 now_ = 0;
  u64 barrier_time_ = 0;
  using Times = std::array<u64, kMostWaves>;
  Times released_{};                          // by each wave's latest atomic
  std::array<Times, kMostWaves> acquired_{};  // what each wave has seen of that
};

}  // namespace hipsim
