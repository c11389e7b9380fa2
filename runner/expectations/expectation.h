#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/expectations/version_range.h"
#include "runner/expectations/way_to_fail.h"
#include "runner/results/results.h"

namespace runner {

// Holds when all that it names holds.
struct StackCondition {
  std::string platform;
  VersionRange header;
  VersionRange runtime;
  VersionRange compiler;
  Strings device_flags;          // the build has each of them
  Strings without_device_flags;  // and none of these
  Strings arch;                  // globs
  std::optional<bool> simulated;
  std::optional<bool> checked;

  bool holds_for(const Stack& stack) const;
  std::string in_words() const;
};

// A known defect, or tests that the simulator cannot run.
struct Expectation : Defect {
  std::string id;
  std::string file;
  int line = 0;
  std::string area;  // for a file of the folder, "graph" of graph.toml or graph.order.toml
  Strings tests;     // globs
  Strings except;    // globs
  std::vector<StackCondition> stacks;  // any of them; none means every stack
  std::vector<WayToFail> fails;
  bool intermittent = false;
  std::optional<double> timeout;
  // Where its folder was checked. None means that it always binds.
  std::vector<StackCondition> seen;
  std::string digest;  // of all that its file says about it

  bool applies_to(const Stack& stack) const;
  // Likewise, on some GPU and with some flags.
  bool applies_to_release(const Stack& release) const;
  // Whether a pass is unexpected. An entry that does not bind still excuses its failure.
  bool binds_on(const Stack& stack) const;
  bool names(const std::string& test) const;
  std::string place() const { return file + ":" + std::to_string(line); }
};

struct ExpectationSources {
  std::string folder;  // empty for the shipped one
  Strings files;
};

// Throws InvalidRun with the file, the line and the cause.
std::vector<Expectation> load_expectations(const ExpectationSources& sources);

// The platform and versions of the newest of AMD's releases that the entries were seen on.
std::optional<Stack> newest_release(const std::vector<Expectation>& entries);

// Where the reproducers of the entries in `folder` are, each named after its id.
std::filesystem::path reproducers_in(const std::filesystem::path& folder);

// An entry that expects `test` to fail as it did, on any stack.
Expectation expect_again(const TestResult& test);

}  // namespace runner
