#include "runner/reports/defects_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "runner/reports/defect_text.h"
#include "runner/reports/markdown.h"

namespace runner {
namespace {

// After the groups of the newest release's defects.
constexpr std::size_t kOtherPlatforms = kPortabilityGroup + 1;
constexpr std::size_t kFixedUpstream = kPortabilityGroup + 2;
constexpr std::size_t kMostOfAnyProgram = 20;

using Entries = std::vector<const Expectation*>;

struct Section {
  std::string title;
  std::size_t count = 0;
  std::map<std::string, Entries> areas;

  std::string heading_of(const std::string& area) const { return title + ": " + area; }
};

using Sections = std::map<std::size_t, Section>;

bool is_harmful_section(std::size_t index) {
  return index < kImpacts.size() && kImpacts.at(index).is_harmful;
}

std::size_t section_of(const Expectation& entry, const std::optional<Stack>& newest) {
  if (!newest || entry.applies_to_release(*newest)) return entry.group();
  const auto is_elsewhere = [&newest](const StackCondition& stack) {
    return !stack.platform.empty() && stack.platform != newest->platform;
  };
  return std::ranges::all_of(entry.stacks, is_elsewhere) ? kOtherPlatforms : kFixedUpstream;
}

Sections sections_of(const std::vector<Expectation>& entries, const std::optional<Stack>& newest) {
  Sections sections;
  for (const Expectation& entry : entries) {
    if (entry.unsimulated) continue;
    const std::size_t index = section_of(entry, newest);
    Section& section = sections[index];
    section.title = index == kFixedUpstream    ? "Fixed upstream"
                    : index == kOtherPlatforms ? "Other platforms"
                                               : capitalised(label_of_group(index));
    ++section.count;
    section.areas[std::filesystem::path(entry.file).stem().stem()].push_back(&entry);
  }
  return sections;
}

std::string row_of(const Section& section) {
  std::vector<std::pair<std::string, Entries>> areas(section.areas.begin(), section.areas.end());
  std::ranges::stable_sort(areas, std::greater(),
                           [](const auto& area) { return area.second.size(); });
  Strings links;
  for (const auto& [area, entries] : areas) {
    links.push_back(
        fmt::format("{}&nbsp;{}", markdown_link(area, section.heading_of(area)), entries.size()));
  }
  return fmt::format("| **{}** | {} | {} |\n", replace_all(section.title, " ", "&nbsp;"),
                     section.count, join(links, ", "));
}

std::string those_of_any_program(const Sections& sections) {
  Strings links;
  for (const auto& [index, section] : sections) {
    if (!is_harmful_section(index)) continue;
    for (const auto& [area, entries] : section.areas) {
      for (const Expectation* entry : entries) {
        if (entry->affects_any_program()) links.push_back(markdown_link(entry->id, entry->id));
      }
    }
  }
  if (links.empty()) return "";
  return fmt::format(
      "\nMost need a certain function. A program may meet {} whatever it calls: {}.\n",
      links.size(), first_of(links, kMostOfAnyProgram));
}

std::string first_screen(const Sections& sections, const std::optional<Stack>& newest) {
  std::size_t current = 0;
  std::size_t harmful = 0;
  std::string rows;
  Strings others;
  for (const auto& [index, section] : sections) {
    if (index <= kPortabilityGroup) current += section.count;
    if (is_harmful_section(index)) {
      harmful += section.count;
      rows += row_of(section);
    } else {
      others.push_back(fmt::format(
          "{}&nbsp;{}", markdown_link(lowercase(section.title), section.title), section.count));
    }
  }
  std::string text = fmt::format(
      "# Known defects\n\n{} {}.",
      newest ? fmt::format("HIP {} has", release_of(newest->hip_version).text()) : "This lists",
      counted(current, "known defect"));
  if (harmful != 0) {
    text += fmt::format(
        " {} can harm a program as it runs:\n\n| impact | defects | by area |\n"
        "| --- | --: | --- |\n{}{}",
        harmful, rows, those_of_any_program(sections));
  } else {
    text += "\n";
  }
  if (!others.empty()) text += fmt::format("\nFurther down: {}.\n", join(others, ", "));
  return text +
         "\n`hipcts-run defects RESULTS --source DIR` lists [those that touch your "
         "program](triage.md). `hipcts-run defects` alone writes this page from `expectations/`.\n";
}

std::string entry_in_markdown(const Expectation& entry) {
  std::string text =
      fmt::format("\n#### {}\n\n{}\n\n", markdown_text(entry.id), markdown_text(entry.summary));
  for (const auto& [name, value] : facts_of(entry)) text += markdown_item(name, value);
  text += markdown_item("Tests", code_spans(entry.tests));
  if (!entry.reproducer.empty() && !entry.area.empty()) {
    text += fmt::format("- **Reproducer:** [{}.hip](../expectations/reproducers/{}.hip)\n",
                        markdown_text(entry.id), entry.id);
  }
  return text;
}

}  // namespace

std::string defects_page(const std::vector<Expectation>& entries) {
  const std::optional<Stack> newest = newest_release(entries);
  const Sections sections = sections_of(entries, newest);
  std::string text = first_screen(sections, newest);
  for (const auto& [index, section] : sections) {
    text += fmt::format("\n## {}\n", section.title);
    if (index == kPortabilityGroup)
      text += "\nOnly CUDA promises these, so they do not fail conformance.\n";
    for (const auto& [area, members] : section.areas) {
      text += fmt::format("\n### {}\n", markdown_text(section.heading_of(area)));
      for (const Expectation* entry : members) text += entry_in_markdown(*entry);
    }
  }
  std::string gaps;
  for (const Expectation& entry : entries) {
    if (entry.unsimulated) {
      gaps += "- " + markdown_text(code_spans(entry.tests) + ": " + entry.summary) + "\n";
    }
  }
  return gaps.empty() ? text : text + "\n## Tests that the simulator cannot run\n\n" + gaps;
}

}  // namespace runner
