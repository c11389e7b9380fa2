#pragma once

#include <span>
#include <string>

#include "runner/results/results.h"

// The files in a folder of results.
namespace runner {

std::string results_path_in(const std::string& folder);
std::string page_path_in(const std::string& folder);
// drafts.toml, or drafts-2.toml and so on where the user has edited that.
std::string drafts_path_in(const std::string& folder);

// Wherever a results file is wanted, its folder will do.
std::string results_path(const std::string& file_or_folder);

// Throws InvalidRun if results written to `folder` would replace `input`.
void refuse_to_overwrite(const std::string& input, const std::string& folder);

// report.html with the runs side by side under their names and, for a single run, junit.xml and the
// drafts.
void write_reports(std::span<const Results> runs, const Strings& names, const std::string& folder);

// results.json and the reports.
void write_run_files(const Results& results, const std::string& folder);

// Moves an earlier run's results.json into previous/.
void keep_previous_results(const std::string& folder);

// Removes junit.xml and report.html, so that a run that cannot start leaves no earlier verdict to
// be published. They can be made again from results.json. Throws InvalidRun if another run holds
// the folder.
void withdraw_reports(const std::string& folder);

// The same for a folder that this run holds, and drafts that nobody has edited.
void remove_reports(const std::string& folder);

}  // namespace runner
