#include "sim/isa/units/planted_faults.h"

#include <algorithm>

namespace hipsim {
namespace {

using Misbehaviour = InstructionFault::Misbehaviour;

// A vector register that an instruction writes, or stores.
struct Value {
  u16 row;
  u8 offset = 0;
  const Operation* operation = nullptr;
  bool is_result = true;
};

// The lowest bit of an integer. The lowest of a float is within most functions' allowed error.
u32 flipped_bit(const Operation* operation) {
  if (operation == nullptr) return 1;
  const auto involves = [&](Type type) {
    return operation->result == type || std::ranges::count(operation->sources, type) > 0;
  };
  if (involves(Type::float16)) return 1 << 8;
  return involves(Type::float32) || involves(Type::float64) ? 1 << 20 : 1;
}

u64 last_of(u64 lanes) { return std::bit_floor(lanes); }

// A result is spoilt after the instruction. What a store writes is spoilt just while it runs.
Misbehaviour spoil_row(const Value& value, u32 bits, bool last_lane_only) {
  return [=](const Work& work, Wave& wave) {
    const u64 lanes = last_lane_only ? last_of(wave.exec()) : wave.exec();
    const auto flip = [&] {
      for (const unsigned lane : Lanes(lanes)) wave.row(value.row)[lane] ^= bits << value.offset;
    };
    if (!value.is_result) flip();
    execute_any(work, wave);
    flip();
  };
}

Misbehaviour spoil_scalar(u16 index, u32 bits) {
  return [=](const Work& work, Wave& wave) {
    execute_any(work, wave);
    wave.scalars[index] ^= bits;
  };
}

Misbehaviour spoil_lane_mask(u16 index) {
  return [=](const Work& work, Wave& wave) {
    const u64 lane = last_of(wave.exec());
    execute_any(work, wave);
    wave.set_mask(index, wave.mask(index) ^ lane);
  };
}

// Of the lanes that aim at one address, only the last has any effect.
Misbehaviour lose_updates(u16 address) {
  return [=](const Work& work, Wave& wave) {
    const u64 active = wave.exec();
    u64 winners = active;
    for (const unsigned lane : Lanes(active)) {
      for (const unsigned later : Lanes(active & ~low_bits(lane + 1))) {
        if (wave.row(address)[later] == wave.row(address)[lane]) winners &= ~(u64{1} << lane);
      }
    }
    wave.set_mask(kExec, winners);
    execute_any(work, wave);
    wave.set_mask(kExec, active);
  };
}

struct FaultPlanter {
  // Of the other kinds of work, no result can be told to be wrong.
  void operator()(const auto& /*work*/) const {}

  void operator()(const Barrier& barrier) const {
    if (barrier.waits) add_no_wait();
  }
  void operator()(const GlobalBarrier& barrier) const {
    if (!barrier.initialises) add_no_wait();
  }

  void operator()(const Jump& jump) const { add_scalar(jump.link); }
  void operator()(const ScalarStep& step) const {
    add_scalar(step.operation->result == Type::none ? u16{kScc} : step.target);
  }
  void operator()(const ScalarFloatStep& work) const {
    if (work.step.operation->result == Type::none) return add_scalar(kScc);
    add_scalar(work.step.target, flipped_bit(work.step.operation));
  }
  void operator()(const ExecUpdate& update) const { add_scalar(update.copy); }
  void operator()(const IndexedMove& move) const { add_scalar(move.target); }
  void operator()(const GetRegister& get) const { add_scalar(get.target); }
  void operator()(const ScalarLoad& load) const { add_scalar(load.target); }
  void operator()(const ReadLane& read) const { add_scalar(read.target); }

  void operator()(const WriteLane& write) const { add_row({write.target}); }
  void operator()(const Permute& permute) const { add_row({permute.target}); }
  void operator()(const Swizzle& swizzle) const { add_row({swizzle.target}); }
  void operator()(const RowPermute& permute) const { add_row({permute.target}); }
  void operator()(const HalfSwap& swap) const { add_row({swap.target}); }
  void operator()(const RowSwap& swap) const { add_row({swap.even}); }

  void operator()(const VectorStep& step) const {
    if (step.operation->result != Type::none) {
      return add_row({step.target.row, step.target.offset, step.operation});
    }
    add("last-lane", spoil_lane_mask(step.flag_sets_exec ? u16{kExec} : step.flag_target));
  }
  void operator()(const VectorPair& pair) const { (*this)(pair.steps[0]); }
  void operator()(const PackedConversion& conversion) const {
    add_row({conversion.target, conversion.target_offset});
  }
  void operator()(const MatrixProduct& product) const {
    add_row({product.target, product.result_offset});
  }

  void operator()(const MemoryAccess& access) const {
    const Transfer& transfer = access.first();
    if (transfer.atomic != nullptr) add("not-atomic", lose_updates(access.lane_address.index));
    add_row({.row = transfer.has_result() ? transfer.result : transfer.data,
             .offset = static_cast<u8>(transfer.half == Transfer::WordHalf::upper ? 16 : 0),
             .operation = transfer.atomic,
             .is_result = transfer.has_result()});
  }
  void operator()(const ImageAccess& access) const {
    add_row({.row = access.transfer.data, .is_result = !access.transfer.stores});
  }
  void operator()(const FormattedAccess& access) const {
    add_row({.row = access.transfer.data, .is_result = !access.transfer.stores});
  }

  void add(const char* fault, Misbehaviour misbehave) const {
    executable.faults.emplace_back(executable.instruction.name + ":" + fault, std::move(misbehave));
  }
  void add_no_wait() const {
    add("no-wait", [](const Work&, Wave&) {});
  }
  void add_scalar(u16 index, u32 bits = 1) const {
    if (index != kDiscard) add("bit", spoil_scalar(index, bits));
  }
  void add_row(const Value& value) const {
    add("bit", spoil_row(value, flipped_bit(value.operation), false));
    add("last-lane", spoil_row(value, ~0U, true));
  }

  Executable& executable;
};

void run_past_fault_sites(const Executable& executable, Wave& wave) {
  for (const InstructionFault& fault : executable.faults) {
    if (fault.site.strikes()) return fault.misbehave(executable.instruction.work, wave);
  }
  execute_any(executable.instruction.work, wave);
}

}  // namespace

void add_fault_sites(Executable& executable) {
  std::visit(FaultPlanter{executable}, executable.instruction.work);
  if (!executable.faults.empty()) executable.run = run_past_fault_sites;
}

}  // namespace hipsim
