#include "runner/reports/files.h"

#include <fmt/format.h>

#include <filesystem>

#include "runner/expectations/drafts.h"
#include "runner/reports/junit.h"
#include "runner/reports/page.h"
#include "runner/results/json.h"
#include "runner/support/files.h"

namespace runner {
namespace {

std::string path_in(const std::string& folder, const char* name) {
  return std::filesystem::path(folder) / name;
}

std::string junit_path_in(const std::string& folder) { return path_in(folder, "junit.xml"); }

// With every '<' escaped, no text can end the element that holds it.
std::string page_element(const std::string& json) {
  return R"(<script type="application/json" class="run">)" + replace_all(json, "<", "\\u003c") +
         "</script>\n";
}

void write_page(const std::string& elements, const std::string& folder) {
  replace_file(page_path_in(folder), replace_all(kPageTemplate, "<!--runs-->", elements));
}

void write_junit_and_drafts(const Results& results, const std::string& folder) {
  replace_file(junit_path_in(folder), to_junit(results));
  const std::string drafts = drafts_toml(results);
  if (!drafts.empty()) replace_file(drafts_path_in(folder), drafts);
}

}  // namespace

std::string results_path_in(const std::string& folder) { return path_in(folder, "results.json"); }
std::string page_path_in(const std::string& folder) { return path_in(folder, "report.html"); }
std::string drafts_path_in(const std::string& folder) { return path_in(folder, "drafts.toml"); }

std::string results_path(const std::string& file_or_folder) {
  return std::filesystem::is_directory(file_or_folder) ? results_path_in(file_or_folder)
                                                       : file_or_folder;
}

void refuse_to_overwrite(const std::string& input, const std::string& folder) {
  for (const std::string& output : {results_path_in(folder), drafts_path_in(folder)}) {
    std::error_code no_such_file;
    if (std::filesystem::equivalent(results_path(input), output, no_such_file)) {
      throw InvalidRun(fmt::format(
          "{} would be overwritten; copy it elsewhere, or choose another --out", output));
    }
  }
}

void write_reports(std::span<const Results> runs, const std::string& folder) {
  if (runs.size() == 1) write_junit_and_drafts(runs.front(), folder);
  std::string elements;
  for (const Results& run : runs) elements += page_element(to_json(run, /*with_verdicts=*/true));
  write_page(elements, folder);
}

void write_run_files(const Results& results, const std::string& folder) {
  remove_reports(folder);
  {
    const std::string json = to_json(results, /*with_verdicts=*/true);
    replace_file(results_path_in(folder), json);
    write_page(page_element(json), folder);
  }
  write_junit_and_drafts(results, folder);
}

void remove_reports(const std::string& folder) {
  for (const std::string& path :
       {page_path_in(folder), junit_path_in(folder), drafts_path_in(folder)}) {
    std::filesystem::remove(path);
  }
}

}  // namespace runner
