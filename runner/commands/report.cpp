#include <algorithm>
#include <filesystem>

#include "runner/commands/commands.h"
#include "runner/reports/files.h"
#include "runner/reports/summary.h"
#include "runner/results/json.h"
#include "runner/support/files.h"

namespace runner {
namespace {

// "old" and "new" for nightly/old/results.json and nightly/new.json.
Strings names_of_runs(const Strings& files) {
  std::vector<Strings> paths;
  for (const std::string& file : files) {
    auto path = std::filesystem::absolute(results_path(file)).lexically_normal();
    path = path.filename() == "results.json" ? path.parent_path() : path.replace_extension();
    paths.emplace_back(path.begin(), path.end());
  }
  const auto share_part = [&paths](std::size_t index) {
    return std::ranges::all_of(paths, [&](const Strings& path) {
      return index + 1 < path.size() && path[index] == paths.front()[index];
    });
  };
  std::size_t shared = 0;
  while (share_part(shared)) ++shared;
  Strings names;
  for (const Strings& path : paths) {
    names.push_back(printable(join({path.begin() + static_cast<long>(shared), path.end()}, "/")));
  }
  return names;
}

}  // namespace

ExitStatus report_command(const Strings& files, const std::string& out) {
  std::vector<Results> runs;
  for (const std::string& file : files) runs.push_back(read_results(results_path(file)));
  const Descriptor claim = claim_folder(out);
  write_reports(runs, names_of_runs(files), out);
  if (runs.size() == 1) say(summary_of(runs.front()));
  say("Report:      " + printable(page_path_in(out)) + "\n");
  return kSuccess;
}

}  // namespace runner
