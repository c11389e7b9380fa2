#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "runner/commands/commands.h"
#include "runner/reports/files.h"
#include "runner/reports/summary.h"
#include "runner/results/json.h"
#include "runner/support/files.h"

namespace runner {
namespace {

// Joins the shards of one run, or runs of different tests such as ctest's entries.
class Merger {
 public:
  void add(const std::string& file) {
    Results part = read_results(results_path(file));
    files_.push_back(file);
    if (files_.size() > 1) check_fits(part);
    if (const auto [other, is_new] = file_of_shard_.emplace(part.shard.index, file);
        !is_new && part.shard.count > 1) {
      throw InvalidRun(fmt::format("{} and {} are both shard {}/{}", other->second, file,
                                   part.shard.index, part.shard.count));
    }
    for (const TestResult& test : part.tests) {
      if (test.is_of_run()) continue;
      if (const auto [other, is_new] = file_of_test_.emplace(test.name, files_.size() - 1);
          !is_new) {
        throw InvalidRun(
            fmt::format("{} is in both {} and {}", test.name, files_[other->second], file));
      }
    }
    if (!part.complete)
      gaps_.push_back(file + " is incomplete" +
                      (part.stopped.empty() ? "" : " (" + part.stopped + ")"));
    if (files_.size() == 1) {
      merged_ = std::move(part);
    } else {
      absorb(std::move(part));
    }
  }

  Results finish() && {
    Strings missing;
    for (int index = 1; index <= merged_.shard.count; ++index) {
      if (!file_of_shard_.contains(index))
        missing.push_back(fmt::format("{}/{}", index, merged_.shard.count));
    }
    if (!missing.empty()) gaps_.push_back("missing shard " + join(missing, ", "));
    merged_.shard = {};
    merged_.complete = gaps_.empty();
    merged_.stopped = printable(join(gaps_, "; "));
    std::sort(merged_.tests.begin(), merged_.tests.end(),
              [](const TestResult& a, const TestResult& b) { return a.name < b.name; });
    return std::move(merged_);
  }

 private:
  void check_fits(const Results& part) const {
    const auto refuse_if_any = [this](std::string_view what, const Strings& lines) {
      if (lines.empty()) return;
      throw InvalidRun(fmt::format("{} and {} come from {}:\n  {}", files_.front(), files_.back(),
                                   what, join(lines, "\n  ")));
    };
    refuse_if_any("different stacks", essential_differences(merged_.stack, part.stack));
    Strings settings = setting_differences(merged_, part);
    if (merged_.shard.count != part.shard.count) {
      settings.push_back(fmt::format("shards: {} -> {}", merged_.shard.count, part.shard.count));
    } else if (part.shard.count > 1 && merged_.selection != part.selection) {
      settings.emplace_back("other tests were selected");
    }
    refuse_if_any("different runs", settings);
  }

  void absorb(Results part) {
    if (merged_.selection != part.selection) merged_.selection.clear();
    merged_.selected += part.selected;
    merged_.seconds += part.seconds;
    merged_.started = std::min(merged_.started, part.started);
    // Each shard counts those of the whole selection.
    if (part.shard.count == 1) merged_.above_level += part.above_level;
    merged_.defects_of_stack = std::max(merged_.defects_of_stack, part.defects_of_stack);
    for (auto& [id, defect] : part.defects) {
      // Where the parts' expectations differ, the stricter one holds.
      Defect& kept = merged_.defects.try_emplace(id, defect).first->second;
      if (kept.is_portability()) kept = std::move(defect);
    }
    for (const std::string& warning : part.warnings) {
      if (!contains(merged_.warnings, warning)) merged_.warnings.push_back(warning);
    }
    merged_.stack_is_unseen |= part.stack_is_unseen;
    std::erase_if(merged_.setup,
                  [&part](const auto& fact) { return part.setup[fact.first] != fact.second; });
    for (TestResult& test : part.tests) {
      const auto same = test.is_of_run()
                            ? std::ranges::find(merged_.tests, test.name, &TestResult::name)
                            : merged_.tests.end();
      if (same == merged_.tests.end()) {
        merged_.tests.push_back(std::move(test));
      } else if (!is_unexpected(same->status)) {
        *same = std::move(test);
      }
    }
  }

  Results merged_;
  Strings files_;
  Strings gaps_;
  std::map<int, std::string> file_of_shard_;
  std::unordered_map<std::string, std::size_t> file_of_test_;
};

Results merge_files(const Strings& files) {
  Merger merger;
  for (const std::string& file : files) merger.add(file);
  return std::move(merger).finish();
}

}  // namespace

ExitStatus merge_command(const Strings& files, const std::string& out, bool strict) {
  for (const std::string& file : files) refuse_to_overwrite(file, out);
  withdraw_reports(out);
  const Results merged = merge_files(files);
  const Descriptor claim = claim_folder(out);
  keep_previous_results(out);
  write_run_files(merged, out);
  say(summary_of(merged) + where_files_are(merged, out));
  return merged.complete ? exit_status_of(merged, strict) : kInvalid;
}

}  // namespace runner
