#pragma once

#include <filesystem>

#include "common/harness.h"
#include "common/hip/files.h"
#include "common/program/child_program.h"

namespace hipcts {

// A command line, or a part of one. One that starts with "hipcc" is run by the stack's hipcc.
struct Command : std::vector<std::string> {
  using std::vector<std::string>::vector;
};

Command operator+(Command first, const Command& second);

// These ask the installed tools, and skip the test where there is no hipcc.
struct Installation {
  std::filesystem::path root;     // hipconfig --path
  std::filesystem::path include;  // the folder that holds hip/
  std::filesystem::path clang;    // the clang++ that hipcc drives
  Command host_flags;             // hipconfig --cpp_config
};
const Installation& installation();
std::string hipconfig(const std::string& option);

bool is_in_path(const std::string& program);
// Skips the test unless the program is in PATH.
std::string require_tool(const std::string& program);

// --offload-arch for the run's device.
std::string offload_arch();

// What links the runtime, for a compiler other than hipcc.
Command runtime_link_flags();

// The line of a tool's output that says first what is wrong.
std::string first_complaint(const std::string& output);

// A temporary folder to build in. Messages name its files without the folder.
class BuildFolder : public TemporaryFolder {
 public:
  ChildRun try_run(const Command& command) const;
  // Ends the test if the command fails, and otherwise returns what it printed.
  std::string run(const Command& command) const;
  // Likewise with `-o output`, whose path it returns.
  std::string make(const std::string& output, const Command& command) const;
};

}  // namespace hipcts
