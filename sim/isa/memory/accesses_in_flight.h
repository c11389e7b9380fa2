#pragma once

#include <list>
#include <optional>
#include <unordered_map>

#include "sim/isa/instruction/instruction.h"
#include "sim/isa/memory/caches.h"
#include "sim/isa/memory/lane_bytes.h"
#include "sim/isa/memory/translations.h"
#include "sim/isa/state/junk.h"

namespace hipsim {

// A wave's accesses to global memory that have begun and not ended. Each line of one takes its own
// seeded time, so they overtake each other, except on the way to the same line.
class AccessesInFlight {
 public:
  // What the waves of a dispatch share. Time is counted in the scheduler's rounds.
  struct Shared {
    Caches& caches;
    Translations translations;
    Junk junk;
    u64 now = 0;
  };

  AccessesInFlight(Shared& shared, Wave& wave, Caches::Client client)
      : shared_(shared), wave_(wave), client_(client) {}

  const Caches::Client& client() const { return client_; }
  bool empty() const { return accesses_.empty(); }

  // Whether the instruction has to wait for some of them.
  bool holds_up(const Instruction& instruction) const;
  // Call it before each instruction that runs.
  void begin(const Instruction& instruction);

  // Throws WaveFault.
  void add(const Transfer& transfer, const LaneAddresses& addresses, u64 lanes);
  void add_write_back(const CacheControl& control);

  void advance() { advance_to(shared_.now); }
  void finish() { advance_to(~u64{0}); }

 private:
  // Of one lane, within one line.
  struct Piece {
    u8 lane;
    u8 in_lane;
    u8 in_line;
    u8 size;
  };

  struct Request {
    Caches::Route route;
    u64 due;
    u32 first_piece;
    u32 pieces;
  };

  struct Access {
    Counter counter = kVmcnt;
    u64 number = 0;
    u64 due = 0;  // of the last request
    std::optional<CacheControl> write_back;
    Transfer transfer;
    u64 lanes = 0;
    std::vector<Request> requests;  // that are still to be made
    std::vector<Piece> pieces;
    std::array<LaneBytes, kRow> bytes;  // an atomic has its two operands here, and then its result
  };

  Access& add_access();
  void add_piece(Access& access, u64 address, Piece piece, u64 longest_delay);
  void advance_to(u64 time);
  void make(Access& access, const Request& request);
  void end(const Access& access);

  Shared& shared_;
  Wave& wave_;
  Caches::Client client_;
  std::list<Access> accesses_;
  std::array<u64, kCounters> issued_{};
  Counter latest_counter_ = kVmcnt;
  std::unordered_map<std::byte*, u64> due_at_line_;
  std::bitset<kVectorRows> results_;
};

}  // namespace hipsim
