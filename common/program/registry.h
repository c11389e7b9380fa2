#pragma once

#include <functional>
#include <initializer_list>
#include <source_location>
#include <string>

#include "common/program/promise.h"
#include "common/program/traits.h"

namespace hipcts {

// Adds a test before main() runs. Its area is the name of the folder that holds the calling file.
void add_test(std::string suite, std::string name, std::initializer_list<Trait> traits,
              std::function<void()> body,
              std::source_location where = std::source_location::current());

// Runs `add_tests` before main(); for tables of tests.
struct Registration {
  explicit Registration(void (*add_tests)(),
                        std::source_location where = std::source_location::current());
};

// The full name ("Suite.Name") and traits of the running test.
const std::string& current_test_name();
const TestTraits& current_traits();

}  // namespace hipcts

// CONFORMANCE_TEST(Popcount, CountsSetBits, covers("__popc"), from_level(Level::standard)) { ... }
#define CONFORMANCE_TEST(suite, name, ...)                                       \
  static void suite##_##name();                                                  \
  static const ::hipcts::Registration suite##_##name##_registration(             \
      [] { ::hipcts::add_test(#suite, #name, {__VA_ARGS__}, suite##_##name); }); \
  static void suite##_##name()

// CONFORMANCE_TABLE(Shuffle) { for (row : rows) add_test("Shuffle", row.name, {...}, ...); }
#define CONFORMANCE_TABLE(table)                                                 \
  static void add_##table##_tests();                                             \
  static const ::hipcts::Registration table##_registration(add_##table##_tests); \
  static void add_##table##_tests()
