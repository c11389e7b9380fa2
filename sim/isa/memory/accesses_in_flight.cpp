#include "sim/isa/memory/accesses_in_flight.h"

#include <algorithm>

namespace hipsim {
namespace {

using Action = Transfer::Action;

// As far as the counters go.
constexpr std::size_t kMostAccesses = 63;
// In rounds; each access draws one. Most are quick, so that several fit into one that is slow.
constexpr std::array<u64, 8> kLongestDelays{1, 1, 2, 2, 4, 16, 64, 128};
constexpr u64 kWritesPerEviction = 8;

LaneBytes operands_of(const Transfer& atomic, Wave& wave, unsigned lane) {
  const auto operand = [&](u16 row) { return join(wave.row(row)[lane], wave.row(row + 1)[lane]); };
  return std::bit_cast<LaneBytes>(std::array{operand(atomic.data), operand(atomic.second_data)});
}

}  // namespace

bool AccessesInFlight::holds_up(const Instruction& instruction) const {
  if (const Wait* wait = std::get_if<Wait>(&instruction.work)) {
    return std::ranges::any_of(accesses_, [&](const Access& access) {
      const std::optional<u8> limit = wait->limits[access.counter];
      return limit && access.number + *limit <= issued_[access.counter];
    });
  }
  return accesses_.size() >=
         (std::holds_alternative<EndProgram>(instruction.work) ? 1 : kMostAccesses);
}

void AccessesInFlight::begin(const Instruction& instruction) {
  for (const Counter counter : {kVmcnt, kVscnt}) {
    if (!instruction.counted_by[counter]) continue;
    ++issued_[counter];
    latest_counter_ = counter;
  }
  if (empty()) return;
  // Results arrive in order, which a second load into the same register relies on.
  if (((instruction.reads.vectors | instruction.writes.vectors) & results_).any() ||
      std::holds_alternative<ImageAccess>(instruction.work) ||
      std::holds_alternative<FormattedAccess>(instruction.work)) {
    finish();
  }
}

AccessesInFlight::Access& AccessesInFlight::add_access() {
  Access& access = accesses_.emplace_back();
  access.counter = latest_counter_;
  access.number = issued_[latest_counter_];
  return access;
}

void AccessesInFlight::add(const Transfer& transfer, const LaneAddresses& addresses, u64 lanes) {
  Access& access = add_access();
  access.transfer = transfer;
  access.lanes = lanes;
  const u64 longest_delay = kLongestDelays[shared_.junk.next() % kLongestDelays.size()];
  for (const unsigned lane : Lanes(lanes)) {
    const u64 address = addresses.of_lane(lane);
    if (transfer.atomic != nullptr && address % transfer.bytes != 0) {
      throw WaveFault{.kind = DispatchOutcome::Kind::aperture_violation, .lane = lane};
    }
    access.bytes[lane] = transfer.action == Action::store ? bytes_to_store(transfer, wave_, lane)
                         : transfer.atomic != nullptr     ? operands_of(transfer, wave_, lane)
                                                          : LaneBytes{};
    for (u8 done = 0; done < transfer.bytes;) {
      const u8 in_line = (address + done) % kLineSize;
      const u8 size = std::min<u64>(transfer.bytes - done, kLineSize - in_line);
      add_piece(access, address + done, {static_cast<u8>(lane), done, in_line, size},
                longest_delay);
      done += size;
    }
  }
  if (!transfer.has_result()) return;
  for (unsigned i = 0; 4 * i < transfer.bytes; ++i) results_.set(transfer.result + i);
  // A load to group memory passes through spare rows, and goes on at once.
  if (transfer.result >= kVectorRegisters) finish();
}

void AccessesInFlight::add_piece(Access& access, u64 address, Piece piece, u64 longest_delay) {
  const u64 line = address - piece.in_line;
  if (access.requests.empty() || access.requests.back().route.address != line) {
    const Mapping& mapping =
        shared_.translations.mapping_of(address, access.transfer.action != Action::load);
    const Caches::Route route{client_, access.transfer.policy.scope, line,
                              mapping.host + (line - mapping.address), mapping.kind};
    u64& due = due_at_line_[route.host];
    due = std::max(due, shared_.now + 1 + shared_.junk.next() % longest_delay);
    access.due = std::max(access.due, due);
    access.requests.push_back({route, due, static_cast<u32>(access.pieces.size()), 0});
  }
  access.pieces.push_back(piece);
  ++access.requests.back().pieces;
}

// It follows the wave's earlier stores, but later ones may overtake it.
void AccessesInFlight::add_write_back(const CacheControl& control) {
  u64 due = shared_.now;
  for (const Access& earlier : accesses_) due = std::max(due, earlier.due);
  Access& access = add_access();
  access.write_back = control;
  access.due = due + 1 + shared_.junk.next() % kLongestDelays.back();
}

void AccessesInFlight::advance_to(u64 time) {
  if (empty()) return;
  accesses_.remove_if([&](Access& access) {
    std::erase_if(access.requests, [&](const Request& request) {
      if (request.due <= time) make(access, request);
      return request.due <= time;
    });
    if (access.due <= time) end(access);
    return access.due <= time;
  });
  if (empty()) due_at_line_.clear();
}

void AccessesInFlight::make(Access& access, const Request& request) {
  const Transfer& transfer = access.transfer;
  const Caches::Route& route = request.route;
  Caches& caches = shared_.caches;
  const std::span pieces = std::span(access.pieces).subspan(request.first_piece, request.pieces);
  if (transfer.action == Action::load) {
    const Line line = caches.read(route);
    for (const auto& [lane, in_lane, in_line, size] : pieces) {
      std::memcpy(&access.bytes[lane][in_lane], &line[in_line], size);
    }
    return;
  }
  if (transfer.action == Action::store) {
    Line line{};
    u64 mask = 0;
    for (const auto& [lane, in_lane, in_line, size] : pieces) {
      std::memcpy(&line[in_line], &access.bytes[lane][in_lane], size);
      mask |= low_bits(size) << in_line;
    }
    caches.write(route, line, mask);
  } else {
    for (const Piece& piece : pieces) {
      const auto operands = std::bit_cast<std::array<u64, 2>>(access.bytes[piece.lane]);
      const u64 old = caches.update(route, piece.in_line, piece.size, [&](u64 value) {
        const u64 updated = transfer.atomic->lane(value, operands[0], operands[1], 0).value;
        wave_.host_thread->wrote_memory |= (updated & low_bits(8 * piece.size)) != value;
        return updated;
      });
      std::memcpy(access.bytes[piece.lane].data(), &old, sizeof old);
    }
  }
  if (shared_.junk.next() % kWritesPerEviction == 0) caches.evict(route);
}

void AccessesInFlight::end(const Access& access) {
  if (access.write_back) return shared_.caches.control(client_, *access.write_back);
  const Transfer& transfer = access.transfer;
  if (!transfer.has_result()) return;
  for (const unsigned lane : Lanes(access.lanes))
    deliver(transfer, wave_, lane, access.bytes[lane]);
  for (unsigned i = 0; 4 * i < transfer.bytes; ++i) results_.reset(transfer.result + i);
}

}  // namespace hipsim
