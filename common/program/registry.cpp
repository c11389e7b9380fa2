#include "common/program/registry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "common/program/catalog.h"
#include "common/program/outcome.h"
#include "common/program/unbuilt.h"

namespace hipcts {
namespace {

std::deque<TestCase>& catalog() {
  static std::deque<TestCase> tests;
  return tests;
}

std::string folder_of(std::string_view file) {
  const auto folder = file.substr(0, file.rfind('/'));
  return std::string(folder.substr(folder.rfind('/') + 1));
}

bool is_plain_name(const std::string& name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '/'; };
  return !name.empty() && std::all_of(name.begin(), name.end(), is_plain);
}

std::string source_of(std::source_location where) {
  return "tests/" + short_place(where.file_name(), static_cast<int>(where.line()));
}

std::string place_of(const TestCase& test) {
  return short_place(test.where.file_name(), static_cast<int>(test.where.line()));
}

}  // namespace

Trait covers_all(std::vector<std::string> names) {
  return [names = std::move(names)](TestTraits& traits) {
    traits.covers.insert(traits.covers.end(), names.begin(), names.end());
  };
}

Trait from_row(const RowName& name) {
  return [row = name.where](TestTraits& traits) { traits.source = source_of(row); };
}

Trait from_level(Level level) {
  return [level](TestTraits& traits) { traits.level = level; };
}

Trait fresh_process() {
  return [](TestTraits& traits) { traits.fresh_process = true; };
}

Trait runs_alone(std::string label) {
  return [label = std::move(label)](TestTraits& traits) {
    traits.runs_alone = true;
    traits.fresh_process = true;
    traits.labels.push_back(label);
  };
}

Trait slow(int factor) {
  return [factor](TestTraits& traits) { traits.timeout_factor = factor; };
}

void add_test(std::string suite, std::string name, std::initializer_list<Trait> traits,
              std::function<void()> body, std::source_location where) {
  TestCase test{std::move(suite), std::move(name), {}, std::move(body), where};
  test.traits.area = folder_of(where.file_name());
  test.traits.source = source_of(where);
  for (const Trait& trait : traits) {
    if (trait) trait(test.traits);
  }
  catalog().push_back(std::move(test));
}

Registration::Registration(void (*add_tests)(), std::source_location where) {
  try {
    add_tests();
  } catch (const Failure& failure) {  // The table called into a file that did not compile.
    const std::string place = short_place(where.file_name(), 0);
    hipcts_add_unbuilt_file(("tests/" + place.substr(0, place.rfind(':'))).c_str(), failure.what());
  }
}

const std::deque<TestCase>& all_tests() { return catalog(); }

void check_test_names() {
  std::unordered_map<std::string, const TestCase*> seen;
  for (const TestCase& test : catalog()) {
    if (!is_plain_name(test.suite) || !is_plain_name(test.name)) {
      throw std::runtime_error(place_of(test) + ": the test name '" + test.full_name() +
                               "' may hold only letters, digits, _ and / around its dot");
    }
    if (const auto [first, added] = seen.emplace(test.full_name(), &test); !added) {
      throw std::runtime_error(place_of(test) + ": the test " + test.full_name() +
                               " is already defined at " + place_of(*first->second));
    }
  }
}

std::string_view name_of(Level level) {
  if (level == Level::smoke) return "smoke";
  return level == Level::standard ? "standard" : "exhaustive";
}

std::string short_place(const char* file, int line) {
  const std::string_view path = file;
  return fmt::format("{}/{}:{}", folder_of(path), path.substr(path.rfind('/') + 1), line);
}

}  // namespace hipcts
