#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "runner/commands/commands.h"

namespace runner {
namespace {

// One line of Markdown in which only `code spans` keep a meaning.
std::string markdown_text(const std::string& text) {
  const Strings pieces = split(replace_all(text, "\n", " ") + "`", '`');
  std::string result;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool follows_backtick = i % 2 == 1;
    if (follows_backtick && i + 1 < pieces.size()) {
      result += "`" + pieces[i] + "`";
      continue;
    }
    for (const char c : (follows_backtick ? "`" : "") + pieces[i]) {
      if (std::string_view("\\`*_<[&#~").find(c) != std::string_view::npos) result += '\\';
      result += c;
    }
  }
  return result;
}

std::string releases_of(const Expectation& entry) {
  Strings stacks;
  for (const StackCondition& stack : entry.stacks) {
    Strings parts;
    const auto add = [&parts](const std::string& name, const std::string& value) {
      if (!value.empty()) parts.push_back(fmt::format("{} `{}`", name, value));
    };
    add("platform", stack.platform);
    add("headers", stack.header.text());
    add("runtime", stack.runtime.text());
    add("compiler", stack.compiler.text());
    add("built with", join(stack.device_flags, " "));
    add("built without", join(stack.without_device_flags, "`, `"));
    add("architecture", join(stack.arch, "`, `"));
    if (stack.simulated) parts.emplace_back(*stack.simulated ? "simulated" : "on hardware");
    stacks.push_back(parts.empty() ? "all" : join(parts, ", "));
  }
  return stacks.empty() ? "all" : join(stacks, "; or ");
}

std::string defect_section(const Expectation& entry) {
  std::string text =
      fmt::format("\n### {}\n\n{}\n\n", markdown_text(entry.id), markdown_text(entry.summary));
  const auto add = [&text](std::string_view name, const std::string& value) {
    if (!value.empty()) text += fmt::format("- **{}:** {}\n", name, markdown_text(value));
  };
  add("Input", entry.input);
  add("Wrong", entry.wrong);
  add("Right", entry.right);
  add("Releases", releases_of(entry) + (entry.intermittent ? " (not on every run)" : ""));
  add("Evidence", entry.evidence);
  add("Tests", "`" + join(entry.tests, "`, `") + "`");
  return text;
}

}  // namespace

ExitStatus defects_command(const ExpectationSources& sources) {
  std::string defects;
  std::string unsimulated;
  std::string file;
  std::size_t count = 0;
  for (const Expectation& entry : load_expectations(sources)) {
    if (entry.unsimulated) {
      unsimulated +=
          "- " + markdown_text("`" + join(entry.tests, "`, `") + "`: " + entry.summary) + "\n";
      continue;
    }
    if (std::exchange(file, entry.file) != entry.file) {
      defects += "\n## " + markdown_text(std::filesystem::path(file).stem()) + "\n";
    }
    defects += defect_section(entry);
    ++count;
  }
  say(
      fmt::format("# Known defects\n\n{}. `hipcts-run defects` writes this page from the files in "
                  "`expectations/`.\n{}",
                  counted(count, "defect"), defects));
  if (!unsimulated.empty()) say("\n## Tests that the simulator cannot run\n\n" + unsimulated);
  return kSuccess;
}

}  // namespace runner
