#include "sim/isa/semantics/floats.h"
#include "sim/isa/units/float_mode.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

struct Computed {
  alignas(64) u32 values[2 * kRow];
  u64 flags;
  u64 lanes;
};

constexpr auto kLaneBits = [] {
  std::array<u32, 32> bits{};
  for (unsigned lane = 0; lane < bits.size(); ++lane) bits[lane] = 1U << lane;
  return bits;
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

// `from` may be `to`.
HIPSIM_INLINE void copy_row(const u32* from, u32* to, u32 cleared = 0, u32 flipped = 0) {
  HIPSIM_LANE_LOOP
  for (std::size_t i = 0; i < kRow; ++i) to[i] = (from[i] & ~cleared) ^ flipped;
}

HIPSIM_INLINE void select_part(const VectorSource& source, const u32* from, u32* to) {
  const Operand& operand = source.operand;
  const u32 above = 32 - operand.offset - operand.width;
  const u32 unused = 32 - operand.width;
  const u32 kept = operand.sign_extend ? ~0U : ~0U >> unused;
  HIPSIM_LANE_LOOP
  for (std::size_t i = 0; i < kRow; ++i)
    to[i] = (static_cast<i32>(from[i] << above) >> unused) & kept;
  if (source.widens_half) {
    for (std::size_t i = 0; i < kRow; ++i) to[i] = bits_of(static_cast<float>(from_half(to[i])));
  }
}

HIPSIM_INLINE void apply_modifiers(const VectorSource& source, const u32* from, u32* to) {
  const unsigned width = width_of(source.type);
  if (width == 64) {
    copy_row(from, to);
    from += kRow;
    to += kRow;
  }
  if (!source.whole) select_part(source, from, to);
  const u32 sign = width == 16 ? 0x8000 : 0x80000000;
  copy_row(source.whole ? from : to, to, source.operand.absolute ? sign : 0,
           source.operand.negate ? sign : 0);
}

// The source's rows before its modifiers: where they already are, or else in `spare`.
HIPSIM_INLINE const u32* raw_rows(const VectorSource& source, Wave& wave, u32* spare) {
  const Operand& operand = source.operand;
  if (operand.kind == Operand::Kind::vector) return wave.row(operand.index);
  if (operand.kind == Operand::Kind::lane_index) return kLaneIndices.data();
  const u64 value = operand.read(wave);
  if (source.type == Type::flag) {
    expand_mask(value, spare, wave.size);
  } else {
    broadcast(value, spare);
    if (width_of(source.type) == 64) broadcast(value >> 32, spare + kRow);
  }
  return spare;
}

// All of the sources are rows.
u64 evaluate_each_lane(const VectorStep& step, const LaneSources& sources, Wave& wave, u32* values,
                       u64 lanes) {
  const Operation& operation = *step.operation;
  const bool saturates = step.clamp && operation.saturating != nullptr;
  const LaneFunction function = saturates ? operation.saturating : operation.lane;
  const bool has_result = operation.result != Type::none;
  const bool wide_result = width_of(operation.result) == 64;
  // The operation ignores the upper word of a narrow source, and the sources that it does not have.
  std::array<const u32*, kMaxSources> rows{};
  for (unsigned i = 0; i < kMaxSources; ++i) rows[i] = &wave.vectors[sources[i].word];
  u64 flags = 0;
  for (const unsigned lane : Lanes(lanes)) {
    const auto source = [&](unsigned i) { return join(rows[i][lane], rows[i][lane + kRow]); };
    const LaneResult result = function(source(0), source(1), source(2), source(3));
    if (has_result) values[lane] = result.value;
    if (wide_result) values[lane + kRow] = result.value >> 32;
    flags |= u64{result.flag} << lane;
  }
  return flags;
}

// Returns the flags. Lanes other than `lanes` may be evaluated too.
HIPSIM_INLINE u64 evaluate(const VectorStep& step, const LaneSources& sources, Wave& wave,
                           u32* values, u64 lanes) {
  const LaneLoop all_lanes = step.plan.all_lanes;
  if (all_lanes == nullptr) return evaluate_each_lane(step, sources, wave, values, lanes);
  return all_lanes(sources, wave.vectors.data(), wave.scalars.data(), values, wave.size);
}

HIPSIM_INLINE bool has_ordinary_modes(const VectorStep& step, const Wave& wave) {
  return wave.indexed_operands == 0 &&
         ((wave.mode & 0xff) == kIeeeFloatMode || !step.plan.uses_floats);
}

HIPSIM_INLINE bool is_ordinary(const VectorStep& step, const Wave& wave) {
  return step.plan.ordinary && has_ordinary_modes(step, wave);
}

HIPSIM_INLINE u64 compute_ordinary(const VectorStep& step, Wave& wave, u32* values, u64 lanes) {
  for (const unsigned i : Lanes(step.plan.staged)) {
    const VectorSource& source = step.sources[i];
    u32* const staging = wave.row(staging_row(i));
    const u32* const rows = raw_rows(source, wave, staging);
    if (!source.plain || rows != staging) apply_modifiers(source, rows, staging);
  }
  return evaluate(step, step.plan.sources, wave, values, lanes);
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

HIPSIM_VECTORISED void compute_in_general(const VectorStep& step, Wave& wave, Computed& out) {
  const Operation& operation = *step.operation;
  const FloatMode mode(wave.mode, operation);
  u32 moved[2 * kRow]{};
  LaneSources sources = step.plan.sources;
  for (unsigned i = 0; i < operation.arity; ++i) {
    VectorSource source = step.sources[i];
    // Past the first source, nothing below touches an integer or a lane mask that all lanes share.
    if (sources[i].kind != LaneSource::Kind::rows && !is_float(source.type) && i > 0) continue;
    if (source.operand.kind == Operand::Kind::vector) {
      source.operand.index = indexed_row(source.operand.index, step, wave, kIndexedSource << i);
    }
    u32* const staging = wave.row(staging_row(i));
    const u32* rows = raw_rows(source, wave, staging);
    if (i == 0 && step.dpp) {
      out.lanes = apply_dpp(*step.dpp, rows, moved, width_of(source.type) == 64 ? 2 : 1, out.lanes);
      rows = moved;
    }
    apply_modifiers(source, rows, staging);
    mode.admit(source.type, staging);
    sources[i] = {LaneSource::Kind::rows, staging_row(i) * u32{kRow}};
  }
  out.flags = evaluate(step, sources, wave, out.values, out.lanes);
  mode.finish(out.values, out.lanes, step.output_scale, step.clamp);
}

HIPSIM_INLINE void compute(const VectorStep& step, Wave& wave, Computed& out) {
  out.lanes = wave.exec();
  if (is_ordinary(step, wave)) {
    out.flags = compute_ordinary(step, wave, out.values, out.lanes);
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

HIPSIM_INLINE void write_flags(const VectorStep& step, Wave& wave, u64 flags) {
  if (!step.plan.sets_flag) return;
  wave.set_mask(step.flag_target, flags);
  if (step.flag_sets_exec) wave.set_mask(kExec, flags);
}

HIPSIM_INLINE void write_results(const VectorStep& step, Wave& wave, Computed& out) {
  const Type type = step.operation->result;
  if (type != Type::none) {
    u32* const row = wave.row(indexed_row(step.target.row, step, wave, kIndexedTarget));
    if (step.target.width < 32) place_in_word(step.target, row, out.values);
    write_lanes(out.values, row, out.lanes);
    if (width_of(type) == 64) write_lanes(out.values + kRow, row + kRow, out.lanes);
  }
  write_flags(step, wave, out.flags & out.lanes);
}

HIPSIM_VECTORISED void run_one(const VectorStep& step, Wave& wave) {
  if (wave.all_active() && step.target.width == 32 && is_ordinary(step, wave)) {
    u32* const row = wave.row(step.target.row);
    return write_flags(step, wave, compute_ordinary(step, wave, row, wave.all_lanes));
  }
  Computed out;
  compute(step, wave, out);
  write_results(step, wave, out);
}

HIPSIM_VECTORISED void run_two(const VectorPair& pair, Wave& wave) {
  Computed out[2];
  for (int i = 0; i < 2; ++i) compute(pair.steps[i], wave, out[i]);
  for (int i = 0; i < 2; ++i) write_results(pair.steps[i], wave, out[i]);
}

HIPSIM_INLINE u64 run_directly(const VectorStep& step, Wave& wave) {
  return step.plan.all_lanes(step.plan.sources, wave.vectors.data(), wave.scalars.data(),
                             wave.row(step.target.row), wave.size);
}

// Apart, so that a step without flags needs no frame on the stack.
__attribute__((noinline)) void run_directly_with_flags(const VectorStep& step, Wave& wave) {
  write_flags(step, wave, run_directly(step, wave));
}

// Then the two may as well run one after the other.
bool is_independent(const VectorStep& first, const VectorStep& second, const Wave& wave) {
  if (!first.plan.direct || !second.plan.direct || first.plan.sets_flag ||
      width_of(first.operation->result) == 64 || wave.indexed_operands != 0) {
    return false;
  }
  for (unsigned i = 0; i < second.operation->arity; ++i) {
    const VectorSource& source = second.sources[i];
    const unsigned distance = first.target.row - source.operand.index;
    if (source.operand.kind == Operand::Kind::vector &&
        32 * u64{distance} < width_of(source.type)) {
      return false;
    }
  }
  return true;
}

}  // namespace

void execute(const VectorStep& step, Wave& wave) {
  if (!step.plan.direct || !wave.all_active() || !has_ordinary_modes(step, wave)) [[unlikely]] {
    return run_one(step, wave);
  }
  if (step.plan.sets_flag) return run_directly_with_flags(step, wave);
  run_directly(step, wave);
}

void execute(const VectorPair& pair, Wave& wave) {
  if (!is_independent(pair.steps[0], pair.steps[1], wave)) return run_two(pair, wave);
  for (const VectorStep& step : pair.steps) execute(step, wave);
}

}  // namespace hipsim
