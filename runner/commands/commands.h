#pragma once

#include <string>

#include "runner/execution/options.h"

// One function for each thing that hipcts-run can be told to do. Any may throw InvalidRun.
namespace runner {

ExitStatus run_command(const RunOptions& options);
ExitStatus list_command(const RunOptions& options);
ExitStatus diff_command(const std::string& before, const std::string& after);
ExitStatus merge_command(const Strings& files, const std::string& out, bool strict);
ExitStatus report_command(const Strings& files, const std::string& out);
ExitStatus defects_command(const ExpectationSources& sources);
ExitStatus ctest_command(const RunOptions& options, const std::string& folder, bool per_test);

}  // namespace runner
