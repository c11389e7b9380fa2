#include "runner/commands/commands.h"
#include "runner/reports/files.h"
#include "runner/reports/summary.h"
#include "runner/results/json.h"
#include "runner/support/files.h"

namespace runner {

ExitStatus report_command(const Strings& files, const std::string& out) {
  std::vector<Results> runs;
  for (const std::string& file : files) runs.push_back(read_results(results_path(file)));
  const Descriptor claim = claim_folder(out);
  write_reports(runs, out);
  if (runs.size() == 1) say(summary_of(runs.front()));
  say("Report:      " + printable(page_path_in(out)) + "\n");
  return kSuccess;
}

}  // namespace runner
