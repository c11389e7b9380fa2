#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

// A generated kernel, as a tree that follows C++: an operator's operands have one type of at least
// 32 bits, and every conversion is a node.
namespace hipcts::generated {

inline constexpr unsigned kThreads = 64;
inline constexpr unsigned kShuffleWidth = 32;  // so that the size of a wave does not matter
inline constexpr unsigned kGroupSize = 8;      // threads that branch together, within a wave
inline constexpr unsigned kMostResults = 4;
inline constexpr unsigned kMostIterations = 3;

enum class Type { u64, i64, u32, i32, u16, i16, u8, i8, f16, f32, f64 };

inline constexpr std::array kIntegerTypes{Type::u64, Type::i64, Type::u32, Type::i32,
                                          Type::u16, Type::i16, Type::u8,  Type::i8};
// The members of the structure that a called function takes by value.
inline constexpr std::array kParameterTypes{Type::u8, Type::i16, Type::u32, Type::u64};

struct TypeFacts {
  std::string_view name;
  unsigned bits;
  bool is_signed;
  bool is_float = false;

  unsigned bytes() const { return bits / 8; }
};

inline TypeFacts facts(Type type) {
  constexpr TypeFacts kFacts[] = {
      {"u64", 64, false},      {"i64", 64, true},       {"u32", 32, false},     {"i32", 32, true},
      {"u16", 16, false},      {"i16", 16, true},       {"u8", 8, false},       {"i8", 8, true},
      {"f16", 16, true, true}, {"f32", 32, true, true}, {"f64", 64, true, true}};
  return kFacts[static_cast<int>(type)];
}

// An integer, extended by its sign or by zeros; for each floating type, the bits of a double.
using Value = std::uint64_t;

inline Value wrapped(Type type, Value bits) {
  const unsigned spare = 64 - facts(type).bits;
  bits <<= spare;
  return facts(type).is_signed ? static_cast<std::int64_t>(bits) >> spare : bits >> spare;
}

enum class Op {
  // `number` is the value, or says which one is read.
  constant,
  thread,
  input,     // of this thread
  argument,  // of the kernel, so the same in all threads
  variable,
  parameter,
  element,  // of array `number`, by an index
  bytes,    // of array `number`, from any byte offset

  call,  // the arguments, and then the function's body
  cast,
  opaque,      // its operand, of which the compiler knows nothing
  on_vectors,  // row `number` of vector_operations(), on two words
  negate,
  complement,
  popcount,
  leading_zeros,
  reverse_bits,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,  // by a u32
  shift_right,
  minimum,
  maximum,
  less,  // these give an i32
  less_or_equal,
  equal,
  not_equal,
  both,
  either,
  select,
};

struct Expression {
  Op op;
  Type type;
  Value number = 0;
  std::vector<Expression> operands{};
};

enum class Action {
  assign,         // variable `target`
  store_element,  // in array `target`: index, value
  store_bytes,    // in array `target`: byte offset, value
  branch,
  loop,    // counts variable `target` up to the operand
  choose,  // a switch with a case for each body; the last is the default
  break_if,
  continue_if,
  // All threads of a group take part, so these are nested only in each other.
  group_branch,   // by the operand of the group's first thread
  group_loop,     // likewise
  group_shuffle,  // operands: a u32, and whose to take
  group_vote,     // a bit for each thread whose operand is not 0
  // All threads take part, so these are never nested. Operands: a u32, and whose to take.
  shuffle,
  exchange,  // through shared memory
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  Action action;
  unsigned target = 0;
  std::vector<Expression> operands{};
  std::vector<Block> bodies{};
};

// Each thread has its own. Element i starts as 37 i + threadIdx.x.
struct Array {
  Type type;
  unsigned length;
  bool is_shared;

  // How many byte offsets a value of that type can start at.
  unsigned offsets_for(Type value) const {
    return length * facts(type).bytes() - facts(value).bytes() + 1;
  }
};

struct Kernel {
  std::vector<Type> variables;  // they start as 0
  std::vector<Array> arrays;
  Block statements;
  std::vector<Expression> results;  // integers
};

// Two values of each integer type, laid out as the kernel's `Input`.
struct Input {
  Value get(Type type, unsigned which) const;
  void set(Type type, unsigned which, Value value);

  alignas(8) std::array<std::uint8_t, 64> bytes{};
};

struct Inputs {
  std::array<Input, kThreads> of_threads;
  Input argument;
};

Expression constant(Type type, Value value);
Expression cast(Type type, Expression operand);
// Has the type of `left`, or is an i32 if it compares.
Expression binary(Op op, Expression left, Expression right);
Expression binary(Op op, Expression left, Value right);

}  // namespace hipcts::generated
