#pragma once

#include <string>

#include "runner/execution/options.h"

// One function for each thing that hipcts-run can be told to do. Any may throw InvalidRun.
namespace runner {

struct CoverageOptions {
  Strings header_folders;  // empty for those that the suite was built with
  double min_runtime = 0;  // percent
  double min_device = 0;
  bool show_excluded = false;
};

enum class EntryPer { test, suite, area };

ExitStatus run_command(const RunOptions& options);
ExitStatus list_command(const RunOptions& options);
ExitStatus diff_command(const std::string& before, const std::string& after);
ExitStatus merge_command(const Strings& files, const std::string& out, bool strict);
ExitStatus report_command(const Strings& files, const std::string& out);
ExitStatus coverage_command(const Strings& files, const CoverageOptions& options);
ExitStatus defects_command(const ExpectationSources& sources);
ExitStatus ctest_command(const RunOptions& options, const std::string& folder, EntryPer unit);

}  // namespace runner
