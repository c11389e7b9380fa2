#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <utility>
#include <vector>

namespace hipcts {

enum class Level { smoke, standard, exhaustive };

// What a test declares about itself. All of it can be listed without a device.
struct TestTraits {
  std::string area;
  std::string source;  // "tests/area/file.cpp:12"
  std::string promise;
  std::string written_in;
  std::vector<std::string> covers;
  Level level = Level::smoke;  // the lowest level that runs it
  bool fresh_process = false;
  bool runs_alone = false;
  std::vector<std::string> labels;
  int timeout_factor = 1;
};

using Trait = std::function<void(TestTraits&)>;

Trait covers_all(std::vector<std::string> names);

// The HIP functions or types whose behaviour the test checks, not those it calls for set-up.
template <typename... Names>
Trait covers(const Names&... names) {
  return covers_all({std::string(names)...});
}

// The name in a row of a table, which knows the line that it is written on.
struct RowName : std::string {
  RowName(const char* name, std::source_location line = std::source_location::current())
      : std::string(name), where(line) {}
  RowName(std::string name, std::source_location line = std::source_location::current())
      : std::string(std::move(name)), where(line) {}

  std::source_location where;
};

// For a test that one row stands for: its source is that row, and not the call that adds it.
Trait from_row(const RowName& name);

Trait from_level(Level level);

// The test gets a process in which HIP has not been touched, and which runs nothing afterwards.
Trait fresh_process();

// The test endangers others on its GPU (label "faults_device" or "exhausts_memory"), so nothing
// runs beside it, and it runs only if --allow names that label. Implies fresh_process().
Trait runs_alone(std::string label);

// The test may take `factor` times the run's timeout.
Trait slow(int factor);

}  // namespace hipcts
