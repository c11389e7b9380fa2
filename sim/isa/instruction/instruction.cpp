// Works out from an instruction's work which registers and counters it touches.

#include "sim/isa/instruction/instruction.h"

namespace hipsim {
namespace {

unsigned words_in(Type type) { return (width_of(type) + 31) / 32; }

void add_scalars(Registers& registers, u16 first, unsigned count = 1) {
  if (first == kDiscard) return;
  for (unsigned i = 0; i < count; ++i) registers.scalars.set(first + i);
}

void add_vectors(Registers& registers, u16 first, unsigned count = 1) {
  for (unsigned i = 0; i < count; ++i) registers.vectors.set(first + i);
}

void add_lane_mask(Registers& registers, u16 first) {
  if (first != kDiscard) registers.lane_masks.set(first);
}

void add_operand(Registers& registers, const Operand& operand, unsigned count = 1) {
  if (operand.kind == Operand::Kind::scalar) add_scalars(registers, operand.index, count);
  if (operand.kind == Operand::Kind::vector) add_vectors(registers, operand.index, count);
}

struct Effects {
  void operator()(const Hint& /*hint*/) {}
  void operator()(const Wait& /*wait*/) {}
  void operator()(const EndProgram& /*end*/) {}
  void operator()(const Barrier& /*barrier*/) {}
  void operator()(const Sleep& /*sleep*/) {}
  void operator()(const Trap& /*trap*/) {}
  void operator()(const StopIndexing& /*stop*/) {}

  void operator()(const Branch& branch) {
    branch.tested == kScc ? add_scalars(reads, kScc) : add_lane_mask(reads, branch.tested);
  }

  void operator()(const Jump& jump) {
    if (jump.target) add_scalars(reads, *jump.target, 2);
    add_scalars(writes, jump.link, 2);
  }

  void operator()(const Interrupt& /*interrupt*/) {
    add_scalars(reads, kM0);
    count_scalar_access();
  }

  void operator()(const GlobalBarrier& barrier) {
    add_scalars(reads, kM0);
    add_vectors(reads, barrier.count);
    add_lane_mask(reads, kExec);
    counters.set(kLgkmcnt);
  }

  void operator()(const ScalarStep& step) {
    const Operation& operation = *step.operation;
    for (unsigned i = 0; i < operation.arity; ++i) {
      add_operand(reads, step.sources[i], words_in(operation.sources[i]));
    }
    add_scalars(writes, step.target, words_in(operation.result));
    if (operation.sets_flag) add_scalars(writes, kScc);
  }

  void operator()(const ScalarFloatStep& work) { (*this)(work.step); }

  void operator()(const ExecUpdate& update) {
    (*this)(update.step);
    add_scalars(writes, update.copy, update.step.wide ? 2 : 1);
  }

  void operator()(const IndexedMove& move) {
    add_scalars(reads, kM0);
    add_operand(reads, move.source, move.wide ? 2 : 1);
    add_scalars(writes, move.target, move.wide ? 2 : 1);
  }

  void operator()(const GetRegister& get) {
    add_flat_scratch(reads, get.source.name);
    if (get.source.name == HardwareRegister::private_state) add_scalars(reads, kScc);
    add_scalars(writes, get.target);
  }

  void operator()(const SetRegister& set) {
    add_operand(reads, set.value);
    add_flat_scratch(writes, set.target.name);
  }

  void operator()(const ReadClock& clock) {
    add_scalars(writes, clock.target, 2);
    count_scalar_access();
  }

  void operator()(const StartIndexing& start) {
    add_operand(reads, start.index);
    add_scalars(writes, kM0);
  }

  void operator()(const ReadLane& read) {
    add_vectors(reads, read.data);
    read.lane ? add_operand(reads, *read.lane) : add_lane_mask(reads, kExec);
    add_scalars(writes, read.target);
  }

  void operator()(const WriteLane& write) {
    add_operand(reads, write.value);
    add_operand(reads, write.lane);
    add_vectors(writes, write.target);
  }

  void operator()(const Permute& permute) {
    add_lane_move(permute.data, permute.target);
    add_vectors(reads, permute.address);
    counters.set(kLgkmcnt);
  }

  void operator()(const Swizzle& swizzle) {
    add_lane_move(swizzle.data, swizzle.target);
    counters.set(kLgkmcnt);
  }

  void operator()(const RowPermute& permute) {
    add_lane_move(permute.data, permute.target);
    add_operand(reads, permute.low);
    add_operand(reads, permute.high);
  }

  void operator()(const HalfSwap& swap) { add_lane_move(swap.data, swap.target); }

  void operator()(const RowSwap& swap) {
    add_lane_move(swap.odd, swap.even);
    add_lane_move(swap.even, swap.odd);
  }

  void operator()(const VectorStep& step) {
    const Operation& operation = *step.operation;
    add_lane_mask(reads, kExec);
    if (step.indexed_operands != 0) add_scalars(reads, kM0);
    for (unsigned i = 0; i < operation.arity; ++i) {
      const VectorSource& source = step.sources[i];
      if (source.type == Type::flag && source.operand.kind == Operand::Kind::scalar) {
        add_lane_mask(reads, source.operand.index);
      } else {
        add_operand(reads, source.operand, words_in(source.type));
      }
    }
    add_vectors(writes, step.target.row, words_in(operation.result));
    add_lane_mask(writes, step.flag_target);
    if (step.flag_sets_exec) add_lane_mask(writes, kExec);
  }

  void operator()(const VectorPair& pair) {
    for (const VectorStep& step : pair.steps) (*this)(step);
  }

  void operator()(const PackedConversion& conversion) {
    add_lane_mask(reads, kExec);
    for (const Operand& source : conversion.sources)
      add_operand(reads, source, conversion.source_rows());
    if (conversion.random) add_operand(reads, *conversion.random);
    if (conversion.scale) add_operand(reads, *conversion.scale);
    add_vectors(writes, conversion.target, conversion.target_rows());
  }

  void operator()(const MatrixProduct& product) {
    const MatrixLayouts& layouts = product.layouts_in(wave_size);
    for (unsigned i = 0; i < 2; ++i) {
      add_vectors(reads, product.inputs[i].row, layouts.inputs[i].registers());
      if (const auto& scale = product.inputs[i].scale) add_operand(reads, *scale);
    }
    if (product.indices) add_vectors(reads, product.indices->row);
    add_operand(reads, product.addend, layouts.result.registers());
    add_vectors(writes, product.target, layouts.result.registers());
  }

  void operator()(const MemoryAccess& access) {
    using enum Transfer::Space;
    const Transfer::Space space = access.first().space;
    add_lane_mask(reads, kExec);
    add_operand(reads, access.lane_address, access.has_wide_addresses() ? 2 : 1);
    add_operand(reads, access.base, space == global ? 2 : 1);
    if (space == buffer) add_scalars(reads, access.resource, 4);
    for (unsigned i = 0; i < access.part_count; ++i) add_transfer(access.parts[i].transfer);
    // A flat address may turn out to be in group memory.
    if (space == group || space == flat) counters.set(kLgkmcnt);
    if (space != group) count_vector_access(access.first().has_result());
  }

  void operator()(const LoadToGroup& work) {
    (*this)(work.load);
    add_scalars(reads, kM0);
    writes = {};
  }

  void operator()(const ScalarLoad& load) {
    add_scalars(reads, load.base, 2);
    add_operand(reads, load.index);
    add_scalars(writes, load.target, load.words);
    count_scalar_access();
  }

  void operator()(const ImageAccess& access) {
    add_scalars(reads, access.transfer.resource, 8);
    if (access.kind != ImageAccess::Kind::texel) add_scalars(reads, access.sampler, 4);
    for (const u16 row : access.gradients) add_vectors(reads, row);
    for (const u16 row : access.coordinates) add_vectors(reads, row);
    add_texel_transfer(access.transfer, access.data_rows());
    if (generation == Generation::rdna4 && access.kind != ImageAccess::Kind::texel) {
      counters = 1 << kSamplecnt;
    }
  }

  void operator()(const FormattedAccess& access) {
    add_scalars(reads, access.transfer.resource, 4);
    add_vectors(reads, access.index, access.has_lane_offsets ? 2 : 1);
    add_operand(reads, access.base);
    add_texel_transfer(access.transfer, std::popcount(access.transfer.channels));
  }

  void operator()(const CacheControl& control) {
    const bool writes_back = control.action == CacheControl::Action::write_back;
    if (!writes_back && generation != Generation::rdna4) return;
    control.scalar ? count_scalar_access() : count_vector_access(!writes_back);
  }

  static void add_flat_scratch(Registers& registers, HardwareRegister name) {
    if (name == HardwareRegister::flat_scratch_low) add_scalars(registers, kFlatScratch);
    if (name == HardwareRegister::flat_scratch_high) add_scalars(registers, kFlatScratch + 1);
  }

  void add_lane_move(u16 data, u16 target) {
    add_lane_mask(reads, kExec);
    add_vectors(reads, data);
    add_vectors(writes, target);
  }

  void add_transfer(const Transfer& transfer) {
    const unsigned words = (transfer.bytes + 3) / 4;
    if (transfer.action != Transfer::Action::load) add_vectors(reads, transfer.data, words);
    if (transfer.atomic != nullptr && transfer.atomic->arity == 3) {
      add_vectors(reads, transfer.second_data, words);
    }
    if (transfer.has_result()) add_vectors(writes, transfer.result, words);
  }

  void add_texel_transfer(const TexelTransfer& transfer, unsigned rows) {
    add_lane_mask(reads, kExec);
    add_vectors(transfer.stores ? reads : writes, transfer.data, rows);
    count_vector_access(!transfer.stores);
  }

  void count_scalar_access() { counters.set(generation == Generation::rdna4 ? kKmcnt : kLgkmcnt); }

  void count_vector_access(bool has_result) {
    counters.set(has_result || kCdna.has(generation) ? kVmcnt : kVscnt);
  }

  Generation generation;
  u32 wave_size;
  Registers reads{};
  Registers writes{};
  std::bitset<kCounters> counters{};
};

}  // namespace

Instruction::Instruction(std::string mnemonic, Work decoded, Generation generation, u32 wave_size)
    : work(std::move(decoded)), name(std::move(mnemonic)) {
  Effects effects{generation, wave_size};
  std::visit(effects, work);
  reads = effects.reads;
  writes = effects.writes;
  counted_by = effects.counters;
}

}  // namespace hipsim
