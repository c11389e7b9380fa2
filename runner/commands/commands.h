#pragma once

#include <functional>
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

struct DefectsOptions {
  Strings covers;  // globs
  Strings programs;
  Strings sources;
};

enum class EntryPer { test, suite, area };

// The default of --out with --rerun-failed, whose input is likely to be in the usual one.
inline constexpr const char* kFolderOfRerun = "results/rerun";

// For --rerun-failed: narrows the options to what failed, with that run's settings for the flags
// that were not given.
void select_what_failed(RunOptions& options, const std::function<bool(const char*)>& is_given);

ExitStatus run_command(const RunOptions& options);
ExitStatus list_command(const RunOptions& options);
ExitStatus diff_command(const std::string& before, const std::string& after);
ExitStatus merge_command(const Strings& files, const std::string& out, bool strict);
ExitStatus report_command(const Strings& files, const std::string& out);
ExitStatus coverage_command(const Strings& files, const CoverageOptions& options);
// `words` are results, an id, both or neither.
ExitStatus defects_command(const Strings& words, const DefectsOptions& options,
                           const ExpectationSources& sources);
// `subject` is the id of a defect, or the name of a test.
ExitStatus issue_command(const std::string& file, const std::string& subject);
ExitStatus ctest_command(const RunOptions& options, const std::string& folder, EntryPer unit);

}  // namespace runner
