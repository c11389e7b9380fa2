#include "runner/reports/files.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "runner/expectations/drafts.h"
#include "runner/reports/junit.h"
#include "runner/reports/page.h"
#include "runner/results/json.h"
#include "runner/results/overview.h"
#include "runner/support/files.h"

namespace runner {
namespace {

constexpr std::size_t kMaxDraftsMebibytes = 64;

std::string numbered(const std::string& stem, int number, const char* extension) {
  return stem + (number == 1 ? "" : fmt::format("-{}", number)) + extension;
}

std::string path_in(const std::string& folder, const std::string& name) {
  return std::filesystem::path(folder) / name;
}

std::string junit_path_in(const std::string& folder) { return path_in(folder, "junit.xml"); }

// With every '<' escaped, no text can end the element that holds it.
std::string page_element(const char* kind, const std::string& json) {
  return fmt::format("<script type=\"application/json\" class=\"{}\">{}</script>\n", kind,
                     replace_all(json, "<", "\\u003c"));
}

std::string page_elements(const Results& run, const std::string& json, const std::string& name) {
  return page_element("run", json) + page_element("overview", overview_json(run, name));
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

std::string drafts_path_in(const std::string& folder) {
  for (int number = 1;; ++number) {
    std::string path = path_in(folder, numbered("drafts", number, ".toml"));
    if (!std::filesystem::exists(path)) return path;
    const bool is_ours = std::filesystem::is_regular_file(path) &&
                         std::filesystem::file_size(path) <= kMaxDraftsMebibytes << 20 &&
                         are_unedited_drafts(read_file(path, kMaxDraftsMebibytes));
    if (is_ours) return path;
  }
}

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

void write_reports(std::span<const Results> runs, const Strings& names, const std::string& folder) {
  if (runs.size() == 1) write_junit_and_drafts(runs.front(), folder);
  std::string elements;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    elements += page_elements(runs[i], to_json(runs[i], /*with_verdicts=*/true), names[i]);
  }
  write_page(elements, folder);
}

void write_run_files(const Results& results, const std::string& folder) {
  remove_reports(folder);
  {
    const std::string json = to_json(results, /*with_verdicts=*/true);
    replace_file(results_path_in(folder), json);
    write_page(page_elements(results, json, ""), folder);
  }
  write_junit_and_drafts(results, folder);
}

void keep_previous_results(const std::string& folder) {
  const std::string path = results_path_in(folder);
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return;
  const std::string previous = path_in(folder, "previous");
  const std::string stem = fmt::format("results-{:%Y%m%dT%H%M%SZ}", *std::gmtime(&facts.st_mtime));
  std::filesystem::create_directory(previous);
  int number = 1;
  while (std::filesystem::exists(path_in(previous, numbered(stem, number, ".json")))) ++number;
  std::filesystem::rename(path, path_in(previous, numbered(stem, number, ".json")));
}

void withdraw_reports(const std::string& folder) {
  if (!std::filesystem::is_directory(folder)) return;
  const Descriptor claim = claim_folder(folder);
  for (const std::string& path : {page_path_in(folder), junit_path_in(folder)}) {
    // With a mistyped --out, it may be another tool's.
    std::string start(1024, '\0');
    std::ifstream(path).read(start.data(), std::ssize(start));
    if (start.find("hipcts") != std::string::npos) std::filesystem::remove(path);
  }
}

void remove_reports(const std::string& folder) {
  for (const std::string& path :
       {page_path_in(folder), junit_path_in(folder), drafts_path_in(folder)}) {
    std::filesystem::remove(path);
  }
}

}  // namespace runner
