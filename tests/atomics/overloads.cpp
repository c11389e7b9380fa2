#include "tests/atomics/overloads.h"

#include <string_view>

namespace hipcts {
namespace {

struct Type {
  const char* name;
  CellType cell;
};

struct Family {
  std::vector<std::string> functions;
  AtomicOperation operation;
  std::vector<std::vector<Type>> types;
};

std::vector<Family> families() {
  using enum AtomicOperation;
  const Type unsigned_int{"Unsigned", CellType::uint32};
  const Type unsigned_long_long{"UnsignedLongLong", CellType::uint64};
  const Type single{"Float", CellType::float32};
  const std::vector<Type> integers{{"Int", CellType::int32},
                                   unsigned_int,
                                   {"UnsignedLong", CellType::uint64},
                                   unsigned_long_long};
  const std::vector<Type> long_long{{"LongLong", CellType::int64}};
  const std::vector<Type> reals{single, {"Double", CellType::float64}};
  const std::vector<Type> built_unsafe{{"FloatBuiltUnsafe", CellType::float32},
                                       {"DoubleBuiltUnsafe", CellType::float64}};
  const std::vector<Type> packed{{"Half2", CellType::half2}, {"Bfloat162", CellType::bfloat162}};
  return {
      {{"atomicAdd", "atomicAdd_system"}, add, {integers, reals}},
      {{"atomicSub", "atomicSub_system"}, subtract, {integers, reals}},
      {{"atomicMin", "atomicMin_system"}, minimum, {integers, long_long, reals}},
      {{"atomicMax", "atomicMax_system"}, maximum, {integers, long_long, reals}},
      {{"atomicAnd", "atomicAnd_system"}, bit_and, {integers}},
      {{"atomicOr", "atomicOr_system"}, bit_or, {integers}},
      {{"atomicXor", "atomicXor_system"}, bit_xor, {integers}},
      {{"atomicExch", "atomicExch_system"}, exchange, {integers, reals}},
      {{"atomicCAS", "atomicCAS_system"}, compare_exchange, {integers, reals}},
      {{"atomicInc"}, increment, {{unsigned_int}}},
      {{"atomicDec"}, decrement, {{unsigned_int}}},
      {{"__atomic_fetch_sub"}, subtract, {{unsigned_int, unsigned_long_long}}},
      {{"__atomic_fetch_and"}, bit_and, {{unsigned_int, unsigned_long_long}}},
      {{"__atomic_fetch_or"}, bit_or, {{unsigned_int, unsigned_long_long}}},
      {{"safeAtomicAdd", "unsafeAtomicAdd"}, add, {reals, built_unsafe}},
      {{"safeAtomicMin", "unsafeAtomicMin"}, minimum, {reals, built_unsafe}},
      {{"safeAtomicMax", "unsafeAtomicMax"}, maximum, {reals, built_unsafe}},
      {{"unsafeAtomicAdd"}, add, {packed}},
      {{"atomicAddNoRet"}, add, {{single}}},
      {{"atomicAdd"}, add, {built_unsafe}},
      {{"atomicSub"}, subtract, {built_unsafe}},
      {{"atomicMin"}, minimum, {built_unsafe}},
      {{"atomicMax"}, maximum, {built_unsafe}},
  };
}

bool is_unsafe(std::string_view function, std::string_view type) {
  if (function.starts_with("safe")) return false;
  return function.starts_with("unsafe") || function.ends_with("NoRet") || type.ends_with("Unsafe");
}

}  // namespace

int AtomicOverload::bytes() const {
  return type == CellType::int64 || type == CellType::uint64 || type == CellType::float64 ? 8 : 4;
}

bool AtomicOverload::crosses_pcie() const {
  // Unlike atomicSub, the compiler's own form is not a sum.
  if (function == "__atomic_fetch_sub") return false;
  return !unsafe && (is_real() || is_sum() || operation >= AtomicOperation::exchange);
}

Citation AtomicOverload::written_in() const {
  if (is_packed()) return document("no document; unsafeAtomicAdd of float, for each of the pair");
  if (!returns_value()) return document("no document; atomicAdd, which its deprecation points to");
  if (function.starts_with("__atomic")) {
    return document("GCC manual, Built-in Functions for Memory Model Aware Atomic Operations");
  }
  if (!function.starts_with("atomic")) return hip_api(function);
  return hip_manual("HIP C++ language extensions, Atomic functions") +
         cuda_guide("Atomic Functions");
}

std::vector<AtomicOverload> atomic_overloads() {
  std::vector<AtomicOverload> overloads;
  for (const Family& family : families()) {
    std::vector<Type> types;
    for (const auto& some : family.types) types.insert(types.end(), some.begin(), some.end());
    for (const std::string& function : family.functions) {
      for (const auto [name, cell] : types) {
        overloads.push_back({function, name, family.operation, cell, is_unsafe(function, name)});
      }
    }
  }
  return overloads;
}

}  // namespace hipcts
