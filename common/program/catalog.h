#pragma once

#include <deque>
#include <functional>
#include <source_location>
#include <string>
#include <string_view>

#include "common/program/traits.h"

namespace hipcts {

struct TestCase {
  std::string suite;
  std::string name;
  TestTraits traits;
  std::function<void()> body;
  std::source_location where;

  std::string full_name() const { return suite + "." + name; }
};

// Everything given to add_test(), in that order.
const std::deque<TestCase>& all_tests();

// Throws std::runtime_error for a name that is used twice or that a filter could not select.
void check_test_names();

std::string_view name_of(Level level);

// "bit_ops/popcount.cpp:12", wherever the sources were.
std::string short_place(const char* file, int line);

}  // namespace hipcts
