// Each atomic maps the old value in memory, and its data, to the new value. LDS and memory share
// them, under the names that RDNA3 uses, unless LDS has a row of its own.

#include "sim/isa/semantics/extremes.h"
#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
T add(T old, T data) {
  return old + data;
}

template <class T>
T increment(T old, T limit) {
  return old >= limit ? 0 : old + 1;
}

template <class T>
T decrement(T old, T limit) {
  return old == 0 || old > limit ? limit : old - 1;
}

template <class T>
T compare_and_swap(T old, T data, T expected) {
  return old == expected ? data : old;
}

template <class T>
T mask_and_or(T old, T mask, T data) {
  return (old & ~mask) | data;
}

// Whatever the float mode says.
float add_and_flush(float old, float data) { return flushed(flushed(old) + flushed(data)); }

u32 add_halves(u32 old, u32 data) {
  const auto sum = [&](int shift) -> u32 {
    return to_half(from_half(old >> shift) + from_half(data >> shift));
  };
  return sum(0) | sum(16) << 16;
}

u32 add_bfloats(u32 old, u32 data) {
  const auto sum = [&](int shift) -> u32 {
    return to_bfloat16(from_bfloat16(old >> shift) + from_bfloat16(data >> shift));
  };
  return sum(0) | sum(16) << 16;
}

constexpr Operation kOperations[] = {
    op("atomic_swap_b32", [](u32, u32 data) { return data; }),
    op("atomic_swap_b64", [](u64, u64 data) { return data; }),
    op("atomic_cmpswap_b32", fn<compare_and_swap<u32>>),
    op("atomic_cmpswap_b64", fn<compare_and_swap<u64>>),
    op("atomic_cmpswap_f32", fn<compare_and_swap<float>>),
    op("atomic_cmpswap_f64", fn<compare_and_swap<double>>),
    op("atomic_add_u32", fn<add<u32>>),
    op("atomic_add_u64", fn<add<u64>>),
    only_on({Generation::cdna1, Generation::cdna2}, op("atomic_add_f32", fn<add_and_flush>)),
    op("atomic_add_f32", fn<add<float>>),
    op("ds_add_f32", fn<add<float>>),
    op("atomic_add_f64", fn<add<double>>),
    op("atomic_pk_add_f16", fn<add_halves>),
    op("atomic_pk_add_bf16", fn<add_bfloats>),
    op("atomic_sub_u32", [](u32 old, u32 data) { return old - data; }),
    op("atomic_sub_u64", [](u64 old, u64 data) { return old - data; }),
    op("atomic_rsub_u32", [](u32 old, u32 data) { return data - old; }),
    op("atomic_rsub_u64", [](u64 old, u64 data) { return data - old; }),
    op("atomic_csub_u32", [](u32 old, u32 data) { return old < data ? 0 : old - data; }),
    op("atomic_cond_sub_u32", [](u32 old, u32 data) { return old < data ? old : old - data; }),
    op("atomic_wrap_b32", [](u32 old, u32 a, u32 b) { return old >= a ? old - a : old + b; }),
    op("atomic_inc_u32", fn<increment<u32>>),
    op("atomic_inc_u64", fn<increment<u64>>),
    op("atomic_dec_u32", fn<decrement<u32>>),
    op("atomic_dec_u64", fn<decrement<u64>>),
    op("atomic_min_u32", fn<min2<u32>>),
    op("atomic_min_u64", fn<min2<u64>>),
    op("atomic_min_i32", fn<min2<i32>>),
    op("atomic_min_i64", fn<min2<i64>>),
    op("atomic_min_f32", fn<float_min<float>>),
    op("atomic_min_f64", fn<float_min<double>>),
    op("atomic_max_u32", fn<max2<u32>>),
    op("atomic_max_u64", fn<max2<u64>>),
    op("atomic_max_i32", fn<max2<i32>>),
    op("atomic_max_i64", fn<max2<i64>>),
    op("atomic_max_f32", fn<float_max<float>>),
    op("atomic_max_f64", fn<float_max<double>>),
    op("atomic_and_b32", [](u32 old, u32 data) { return old & data; }),
    op("atomic_and_b64", [](u64 old, u64 data) { return old & data; }),
    op("atomic_or_b32", [](u32 old, u32 data) { return old | data; }),
    op("atomic_or_b64", [](u64 old, u64 data) { return old | data; }),
    op("atomic_xor_b32", [](u32 old, u32 data) { return old ^ data; }),
    op("atomic_xor_b64", [](u64 old, u64 data) { return old ^ data; }),
    op("atomic_mskor_b32", fn<mask_and_or<u32>>),
    op("atomic_mskor_b64", fn<mask_and_or<u64>>),
};

}  // namespace

std::span<const Operation> atomic_operations() { return kOperations; }

}  // namespace hipsim
