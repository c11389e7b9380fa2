#include "sim/isa/check/shared_history.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/isa/report/whereabouts.h"

namespace hipsim {
namespace {

using Action = Transfer::Action;

bool needs_old_value(const Transfer& transfer) {
  return transfer.has_result() ||
         (transfer.atomic != nullptr && !transfer.atomic->name.starts_with("atomic_swap"));
}

// An atomic that hardware lacks is a load, and then a loop of compare-and-swap.
bool are_of_a_swap_loop(const Executable& first, const Executable& second) {
  const auto* one = std::get_if<MemoryAccess>(&first.instruction.work);
  const auto* other = std::get_if<MemoryAccess>(&second.instruction.work);
  const auto loads_before = [](const Transfer& load, const Transfer& swap) {
    return load.action == Action::load && swap.atomic != nullptr && swap.atomic->arity == 3;
  };
  return one != nullptr && other != nullptr &&
         (loads_before(one->first(), other->first()) || loads_before(other->first(), one->first()));
}

// Those lanes that have the word of the one `Distance` below them.
template <unsigned Distance>
u64 repeating(const u32* row, u64 lanes) {
  using Four = int __attribute__((vector_size(16)));
  using FourFloats = float __attribute__((vector_size(16)));
  u64 same = 0;
  for (unsigned below = 0; below + Distance + 4 <= kRow; below += 4) {
    const Four equal = load_from<Four>(row + below) == load_from<Four>(row + below + Distance);
    same |= static_cast<u64>(__builtin_ia32_movmskps(std::bit_cast<FourFloats>(equal))) << below;
  }
  return (same & lanes) << Distance;
}

}  // namespace

SharedHistory::SharedHistory(u32 bytes, Reports& reports)
    : size_(bytes), reports_(reports), words_((bytes + 3) / 4), written_(words_.size()) {}

void SharedHistory::start_group() {
  std::ranges::fill(written_, 0);
  pass_barrier();
}

void SharedHistory::synchronise(const Transfer& atomic, const Wave& wave) {
  released_[wave.index_in_group] = now_;
  if (atomic.returns) acquired_[wave.index_in_group] = released_;
}

HIPSIM_INLINE bool SharedHistory::races(const Visit& earlier, const Visit& mine) const {
  return earlier.time > barrier_time_ && earlier.wave != mine.wave &&
         (earlier.bytes & mine.bytes) != 0 && earlier.time > acquired_[mine.wave][earlier.wave];
}

HIPSIM_INLINE void SharedHistory::join(std::array<Visit, 2>& visits, Visit mine) {
  if (visits[0].wave != mine.wave) visits[1] = visits[0];
  visits[0] = mine;
}

void SharedHistory::visit(const Access& access, u32 index, Visit mine) {
  Word& word = words_[index];
  const Action action = access.transfer.action;
  const auto race_with = [&](const Visit& other, const char* other_action) {
    report(Problem::shared_race, access, mine.lane, "races", &other, other_action);
  };
  const auto look_at = [&](const std::array<Visit, 2>& visits, const char* other_action) {
    for (const Visit& other : visits) {
      if (races(other, mine) && !are_of_a_swap_loop(*other.executable, *mine.executable))
          [[unlikely]] {
        race_with(other, other_action);
      }
    }
  };

  // Part of a word may be padding.
  if ((written_[index] & mine.bytes) == 0 && needs_old_value(access.transfer)) [[unlikely]] {
    report(Problem::shared_uninitialised, access, mine.lane, "finds what no thread has written");
  }
  const bool is_same_store = word.write.time == now_ && (word.write.bytes & mine.bytes) != 0;
  if (races(word.write, mine) || is_same_store) [[unlikely]] {
    if (action != Action::store || changes_what_was_written(access, word.write, mine)) {
      race_with(word.write, "write");
    }
  }
  if (action != Action::atomic) look_at(word.atomics, "atomic");
  if (action == Action::load) return join(word.reads, mine);
  look_at(word.reads, "read");
  written_[index] |= mine.bytes;
  if (action == Action::atomic) return join(word.atomics, mine);
  // The lanes of one store may each take a byte.
  const u32 others = word.write.time == now_ ? word.write.bytes : 0;
  word.write = mine;
  word.write.bytes |= others;
}

void SharedHistory::check(const Transfer& transfer, const LaneAddresses& addresses, u64 lanes,
                          Wave& wave) {
  const Access access{transfer, addresses, wave};
  const u64 now = ++now_;
  const u64 wave_index = wave.index_in_group;
  const Executable* const executable = wave.last;
  const u32 size = transfer.bytes;
  const bool loads_words = transfer.action == Action::load && size % 4 == 0;
  // A row or a column of a tile is read by many lanes, of which one will do.
  if (loads_words)
    lanes &= ~(repeating<1>(addresses.low, lanes) | repeating<16>(addresses.low, lanes));
  for (const unsigned lane : Lanes(lanes)) {
    const u64 first = static_cast<u32>(addresses.base) + addresses.low[lane];
    const u64 end = first + size;
    if (end > size_) [[unlikely]] {
      report(Problem::shared_out_of_bounds, access, lane, "is out of bounds");
    } else if (loads_words && first % 4 == 0) {
      // Most reads are of what an earlier lane has read too, or a barrier has settled.
      for (u64 index = first / 4; index < end / 4; ++index) {
        Word& word = words_[index];
        if (word.reads[0].time == now) continue;
        const Visit mine{now, 15, wave_index, lane, executable};
        const bool is_settled = written_[index] != 0 && word.write.time <= barrier_time_ &&
                                word.atomics[0].time <= barrier_time_;
        is_settled ? join(word.reads, mine) : visit(access, index, mine);
      }
    } else {
      for (u64 at = first; at < end; at = (at | 3) + 1) {
        const u64 bytes = low_bits(std::min<u64>(end - at, 4)) << at % 4 & 15;
        visit(access, at / 4, {now, bytes, wave_index, lane, executable});
      }
    }
  }
}

// Threads that all store one value leave the same result in any order.
bool SharedHistory::changes_what_was_written(const Access& access, const Visit& earlier,
                                             const Visit& mine) {
  const auto& [transfer, addresses, wave] = access;
  const auto offset = static_cast<u32>(addresses.of_lane(mine.lane));
  const LaneBytes own = bytes_to_store(transfer, wave, mine.lane);
  if (earlier.wave != mine.wave) {
    return std::memcmp(own.data(), std::as_bytes(wave.group_memory).data() + offset,
                       transfer.bytes) != 0;
  }
  for (const unsigned lane : Lanes(wave.exec() & low_bits(mine.lane))) {
    if (addresses.of_lane(lane) != addresses.of_lane(mine.lane)) continue;
    return own != bytes_to_store(transfer, wave, lane);
  }
  return true;
}

void SharedHistory::report(Problem problem, const Access& access, unsigned lane, const char* wrong,
                           const Visit* other, const char* other_action) {
  const Wave& wave = access.wave;
  reports_.add(problem, wave, lane, [&] {
    Reports::Text text{fmt::format("a __shared__ {} {}", describe_transfer(access.transfer), wrong),
                       describe_memory(wave, access.addresses.of_lane(lane))};
    if (other == nullptr) return text;
    text.details +=
        fmt::format("{}No barrier parts it from the {} by {}, in '{}'{}", kNextLine, other_action,
                    describe_thread(*wave.group, other->wave * wave.size + other->lane),
                    other->executable->text,
                    describe_code(other->executable->address, wave.group->kernel_entry));
    return text;
  });
}

}  // namespace hipsim
