#pragma once

#include "common/program/traits.h"
#include "tests/generated/compilers.h"
#include "tests/generated/programs/hiding.h"

namespace hipcts::generated {

// Such as `u8s[1]`, of the argument and of each thread's input alike.
struct InputMember {
  Type type;
  unsigned which;
  Value value;
};

// A reduced program, in which `mine` is the thread's input. The fault may need every part of it.
struct Example {
  Type type;
  const char* result;
  std::vector<InputMember> inputs;
  Value want;
  const char* statements = "";
};

// What the examples do to the compilers that have the fault. A hang takes so long to see that only
// the exhaustive level looks. `spoils_hipcc_at_o0` is so common a pattern that it has no way round;
// its examples go through hipcc, at -O0 alone.
enum class Danger { none, crashes, hangs, spoils_hipcc_at_o0 };

// A miscompile that has been traced, and is in the expectations.
struct ListedMiscompile {
  RowName test;
  const char* promise;
  std::vector<Example> examples;
  Avoidance avoidance;
  Danger danger = Danger::none;
};

const std::vector<ListedMiscompile>& listed_miscompiles();

// What is wrong with each example that is wrong at that level. Compiles once for each seed.
const std::vector<std::string>& wrong_examples(const ListedMiscompile& listed, int optimisation);

}  // namespace hipcts::generated
