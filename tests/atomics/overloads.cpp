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
  const std::vector<Type> integers{{"Int", CellType::int32},
                                   {"Unsigned", CellType::uint32},
                                   {"UnsignedLong", CellType::uint64},
                                   {"UnsignedLongLong", CellType::uint64}};
  const std::vector<Type> long_long{{"LongLong", CellType::int64}};
  const std::vector<Type> reals{{"Float", CellType::float32}, {"Double", CellType::float64}};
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
      {{"atomicInc"}, increment, {{integers[1]}}},
      {{"atomicDec"}, decrement, {{integers[1]}}},
      {{"__atomic_fetch_sub"}, subtract, {{integers[1], integers[3]}}},
      {{"__atomic_fetch_and"}, bit_and, {{integers[1], integers[3]}}},
      {{"__atomic_fetch_or"}, bit_or, {{integers[1], integers[3]}}},
      {{"safeAtomicAdd", "unsafeAtomicAdd"}, add, {reals, built_unsafe}},
      {{"safeAtomicMin", "unsafeAtomicMin"}, minimum, {reals, built_unsafe}},
      {{"safeAtomicMax", "unsafeAtomicMax"}, maximum, {reals, built_unsafe}},
      {{"unsafeAtomicAdd"}, add, {packed}},
      {{"atomicAddNoRet"}, add, {{reals[0]}}},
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
