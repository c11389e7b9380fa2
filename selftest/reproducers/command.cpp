#include "selftest/reproducers/command.h"

namespace reproducers {

std::optional<Command> command_of(const runner::Expectation& entry) {
  std::string line = entry.reproducer.substr(0, entry.reproducer.find('\n'));
  const std::string run = " && ./" + entry.id;
  Command command;
  command.runs = line.ends_with(run);
  if (command.runs) line.resize(line.size() - run.size());

  const std::string start = "// hipcc ";
  const std::string files = entry.id + ".hip -o " + entry.id;
  const std::size_t at = line.find(" " + files);
  if (!line.starts_with(start) || at == std::string::npos) return std::nullopt;
  command.flags = runner::split(line.erase(at, files.size() + 1).substr(start.size() - 1), ' ');
  std::erase(command.flags, "");
  if (line.find_first_of("&|;<>$'\"") != std::string::npos) return std::nullopt;
  return command;
}

}  // namespace reproducers
