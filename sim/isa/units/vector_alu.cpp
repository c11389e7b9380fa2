#include <emmintrin.h>

#include "sim/isa/semantics/floats.h"
#include "sim/isa/units/float_mode.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

struct alignas(64) Rows {
  u32 words[2 * kRow];
};

struct Computed {
  Rows values;
  alignas(64) u32 flags[kRow];
  u64 lanes;
};

constexpr auto kLaneBits = [] {
  std::array<u32, 32> bits{};
  for (unsigned lane = 0; lane < bits.size(); ++lane) bits[lane] = 1U << lane;
  return bits;
}();

constexpr auto kLaneIndices = [] {
  std::array<u32, kRow> indices{};
  for (unsigned lane = 0; lane < kRow; ++lane) indices[lane] = lane;
  return indices;
}();

HIPSIM_INLINE void broadcast(u32 value, u32* row) {
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kRow; ++lane) row[lane] = value;
}

HIPSIM_INLINE void expand_mask(u64 mask, u32* row, u32 size) {
  for (u32 first = 0; first < size; first += 32, row += 32, mask >>= 32) {
    const u32 bits = mask;
    HIPSIM_LANE_LOOP
    for (std::size_t i = 0; i < 32; ++i) row[i] = (bits & kLaneBits[i]) == kLaneBits[i] ? ~0U : 0;
  }
}

// Compilers do not find the instruction that gathers sign bits. It is part of baseline x86-64.
HIPSIM_INLINE u64 collect_mask(const u32* row, u32 size) {
  const auto sixteen = [&](u32 first) -> u64 {
    const auto* const fours = reinterpret_cast<const __m128i*>(row + first);
    return _mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32(fours[0], fours[1]), _mm_packs_epi32(fours[2], fours[3])));
  };
  const u64 low = sixteen(0) | sixteen(16) << 16;
  return size == 32 ? low : low | sixteen(32) << 32 | sixteen(48) << 48;
}

HIPSIM_INLINE void write_lanes(const u32* from, u32* to, u64 lanes) {
  for (; lanes != 0; from += 32, to += 32, lanes >>= 32) {
    const u32 bits = lanes;
    HIPSIM_LANE_LOOP
    for (std::size_t i = 0; i < 32; ++i) {
      const u32 written = (bits & kLaneBits[i]) != 0 ? ~0U : 0;
      to[i] = (from[i] & written) | (to[i] & ~written);
    }
  }
}

HIPSIM_VECTORISED void apply_modifiers(const VectorSource& source, const u32* from, u32* to) {
  const Operand& operand = source.operand;
  const unsigned width = width_of(source.type);
  if (width == 64) {
    std::memmove(to, from, kRow * sizeof(u32));
    from += kRow;
    to += kRow;
  }
  const u32 above = 32 - operand.offset - operand.width;
  const u32 unused = 32 - operand.width;
  const u32 kept = operand.sign_extend ? ~0U : ~0U >> unused;
  HIPSIM_LANE_LOOP
  for (std::size_t i = 0; i < kRow; ++i)
    to[i] = (static_cast<i32>(from[i] << above) >> unused) & kept;
  if (source.widens_half) {
    for (std::size_t i = 0; i < kRow; ++i) to[i] = bits_of(static_cast<float>(from_half(to[i])));
  }
  const u32 sign = width == 16 ? 0x8000 : 0x80000000;
  const u32 cleared = operand.absolute ? sign : 0;
  const u32 flipped = operand.negate ? sign : 0;
  for (std::size_t i = 0; i < kRow; ++i) to[i] = (to[i] & ~cleared) ^ flipped;
}

// The source's rows before its modifiers: in the register file, or else in `spare`.
HIPSIM_INLINE const u32* raw_rows(const VectorSource& source, Wave& wave, Rows& spare) {
  const Operand& operand = source.operand;
  if (operand.kind == Operand::Kind::vector) return wave.row(operand.index);
  if (operand.kind == Operand::Kind::lane_index) return kLaneIndices.data();
  const u64 value = operand.read(wave);
  if (source.type == Type::flag) {
    expand_mask(value, spare.words, wave.size);
  } else {
    broadcast(value, spare.words);
    if (width_of(source.type) == 64) broadcast(value >> 32, spare.words + kRow);
  }
  return spare.words;
}

HIPSIM_INLINE const u32* modified(const VectorSource& source, const u32* rows, Rows& spare) {
  if (source.plain) return rows;
  apply_modifiers(source, rows, spare.words);
  return spare.words;
}

void evaluate_each_lane(const VectorStep& step, const LaneArrays& arrays, u64 lanes) {
  const Operation& operation = *step.operation;
  const bool saturates = step.clamp && operation.saturating != nullptr;
  const LaneFunction function = saturates ? operation.saturating : operation.lane;
  const bool wide_result = width_of(operation.result) == 64;
  // A narrow source supplies its own word as the upper one, which the operation ignores.
  std::array<const u32*, kMaxSources> low{};
  std::array<const u32*, kMaxSources> high{};
  for (unsigned i = 0; i < kMaxSources; ++i) {
    low[i] = i < operation.arity ? arrays.sources[i] : kLaneIndices.data();
    high[i] = low[i] + (width_of(operation.sources[i]) == 64 ? kRow : 0);
  }
  for (const unsigned lane : Lanes(lanes)) {
    const auto source = [&](unsigned i) { return join(low[i][lane], high[i][lane]); };
    const LaneResult result = function(source(0), source(1), source(2), source(3));
    if (operation.result != Type::none) arrays.values[lane] = result.value;
    if (wide_result) arrays.values[lane + kRow] = result.value >> 32;
    arrays.flags[lane] = result.flag ? ~0U : 0;
  }
}

HIPSIM_INLINE void evaluate(const VectorStep& step, const LaneArrays& arrays, u64 lanes) {
  if (step.all_lanes != nullptr) {
    step.all_lanes(arrays);
  } else {
    evaluate_each_lane(step, arrays, lanes);
  }
}

HIPSIM_INLINE bool is_ordinary(const VectorStep& step, const Wave& wave) {
  return step.ordinary && wave.indexed_operands == 0 &&
         (!step.uses_floats || (wave.mode & 0xff) == kIeeeFloatMode);
}

HIPSIM_INLINE void compute_ordinary(const VectorStep& step, Wave& wave, u32* values,
                                    Computed& out) {
  Rows spare[kMaxSources];
  LaneArrays arrays;
  arrays.values = values;
  arrays.flags = out.flags;
  arrays.blocks = wave.size / 32;
  for (unsigned i = 0; i < step.operation->arity; ++i) {
    const VectorSource& source = step.sources[i];
    arrays.sources[i] = modified(source, raw_rows(source, wave, spare[i]), spare[i]);
  }
  evaluate(step, arrays, out.lanes);
}

// Moves `rows` rows, and returns those of the `active` lanes that are to be written.
u64 apply_dpp(const Dpp& dpp, const u32* from, u32* to, unsigned rows, u64 active) {
  u64 written = active & dpp.enabled;
  for (const unsigned lane : Lanes(written)) {
    const int source = dpp.source_of[lane];  // NOLINT(bugprone-signed-char-misuse): a number
    const bool present =
        source != Dpp::kNoLane && (dpp.reads_inactive || field(active, source, 1) != 0);
    if (!present && !dpp.zero_if_missing) written &= ~(u64{1} << lane);
    for (unsigned row = 0; row < rows; ++row) {
      to[row * kRow + lane] = present ? from[row * kRow + source] : 0;
    }
  }
  return written;
}

u16 indexed_row(u16 row, const VectorStep& step, const Wave& wave, u32 operand) {
  if (((step.indexed_operands | wave.indexed_operands) & operand) == 0) return row;
  return (row + wave.scalars[kM0]) % kFirstAccumulator;
}

void compute_in_general(const VectorStep& step, Wave& wave, Computed& out) {
  const Operation& operation = *step.operation;
  const FloatMode mode(wave.mode, operation);
  Rows spare[kMaxSources];
  Rows moved{};
  LaneArrays arrays{{}, out.values.words, out.flags, wave.size / 32};
  for (unsigned i = 0; i < operation.arity; ++i) {
    VectorSource source = step.sources[i];
    if (source.operand.kind == Operand::Kind::vector) {
      source.operand.index = indexed_row(source.operand.index, step, wave, kIndexedSource << i);
    }
    const u32* rows = raw_rows(source, wave, spare[i]);
    if (i == 0 && step.dpp) {
      out.lanes =
          apply_dpp(*step.dpp, rows, moved.words, width_of(source.type) == 64 ? 2 : 1, out.lanes);
      rows = moved.words;
    }
    arrays.sources[i] = mode.admit(source.type, modified(source, rows, spare[i]), spare[i].words);
  }
  evaluate(step, arrays, out.lanes);
  mode.finish(out.values.words, out.lanes, step.output_scale, step.clamp);
}

HIPSIM_INLINE void compute(const VectorStep& step, Wave& wave, Computed& out) {
  out.lanes = wave.exec();
  if (is_ordinary(step, wave)) {
    compute_ordinary(step, wave, out.values.words, out);
  } else {
    compute_in_general(step, wave, out);
  }
}

HIPSIM_INLINE void place_in_word(const VectorTarget& target, const u32* old, u32* values) {
  const u32 offset = target.offset;
  const u32 unused = 32 - target.width;
  const u32 part = ~0U >> unused << offset;
  const u32 from_value = target.rest == VectorTarget::Rest::sign ? ~0U : part;
  const u32 from_old = target.rest == VectorTarget::Rest::kept ? ~part : 0;
  HIPSIM_LANE_LOOP
  for (std::size_t i = 0; i < kRow; ++i) {
    const u32 extended = static_cast<i32>(values[i] << unused) >> unused;
    values[i] = (extended << offset & from_value) | (old[i] & from_old);
  }
}

HIPSIM_INLINE void write_flags(const VectorStep& step, Wave& wave, const Computed& out) {
  if (!step.operation->sets_flag || (step.flag_target == kDiscard && !step.flag_sets_exec)) return;
  const u64 mask = collect_mask(out.flags, wave.size) & out.lanes;
  wave.set_mask(step.flag_target, mask);
  if (step.flag_sets_exec) wave.set_mask(kExec, mask);
}

HIPSIM_INLINE void write_results(const VectorStep& step, Wave& wave, Computed& out) {
  const Type type = step.operation->result;
  if (type != Type::none) {
    u32* const row = wave.row(indexed_row(step.target.row, step, wave, kIndexedTarget));
    if (step.target.width < 32) place_in_word(step.target, row, out.values.words);
    write_lanes(out.values.words, row, out.lanes);
    if (width_of(type) == 64) write_lanes(out.values.words + kRow, row + kRow, out.lanes);
  }
  write_flags(step, wave, out);
}

HIPSIM_VECTORISED void run_one(const VectorStep& step, Wave& wave) {
  Computed out;
  out.lanes = wave.exec();
  if (out.lanes == wave.all_lanes && step.target.width == 32 && is_ordinary(step, wave)) {
    compute_ordinary(step, wave, wave.row(step.target.row), out);
    write_flags(step, wave, out);
  } else {
    compute(step, wave, out);
    write_results(step, wave, out);
  }
}

HIPSIM_VECTORISED void run_two(const VectorPair& pair, Wave& wave) {
  Computed out[2];
  for (int i = 0; i < 2; ++i) compute(pair.steps[i], wave, out[i]);
  for (int i = 0; i < 2; ++i) write_results(pair.steps[i], wave, out[i]);
}

}  // namespace

void execute(const VectorStep& step, Wave& wave) { run_one(step, wave); }

void execute(const VectorPair& pair, Wave& wave) { run_two(pair, wave); }

}  // namespace hipsim
