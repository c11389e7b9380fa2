#include <cstdlib>

#include "common/harness.h"
#include "common/hip/files.h"
#include "tests/process/programs.h"
#include "tests/process/settings.h"

namespace hipcts {
namespace {

// The program makes this call, and does not print its name.
constexpr const char* kLoggedCall = "hipDeviceGetPCIBusId";

std::string output_with_logging(const EnvironmentChanges& settings) {
  require_amd("AMD_LOG_LEVEL");
  EnvironmentChanges changes{"AMD_LOG_MASK", "AMD_LOG_LEVEL_FILE"};
  changes.insert(changes.end(), settings.begin(), settings.end());
  return require_program_succeeds({"list_devices"}, changes);
}

void expect_call_logged(std::string_view place, const std::string& text, bool want) {
  if ((text.find(kLoggedCall) != std::string::npos) == want) return;
  fail(fmt::format("{} {} {}", place, want ? "does not name" : "names", kLoggedCall));
}

struct LogRow {
  RowName name;
  EnvironmentChanges settings;
  bool logs_calls;
  Level level = Level::exhaustive;
};

const LogRow kLogSettings[] = {
    {"LevelThreeShowsCalls", {"AMD_LOG_LEVEL=3"}, true},
    {"LevelTwoLeavesCallsOut", {"AMD_LOG_LEVEL=2"}, false},
    {"MaskWithTheApiBitShowsCalls", {"AMD_LOG_LEVEL=3", "AMD_LOG_MASK=1"}, true},
    {"MaskMayBeHexadecimal", {"AMD_LOG_LEVEL=3", "AMD_LOG_MASK=0x1"}, true, Level::standard},
    {"MaskWithoutTheApiBitLeavesCallsOut", {"AMD_LOG_LEVEL=3", "AMD_LOG_MASK=2050"}, false},
};

const Citation kLogging = hip_manual("Logging HIP activity") + variables_page("Debug variables");

CONFORMANCE_TABLE(Logging) {
  for (const LogRow& row : kLogSettings) {
    std::string promise = "With " + row.settings.front();
    if (row.settings.size() > 1) promise += " and " + row.settings.back();
    promise += row.logs_calls ? ", HIP logs each call." : ", HIP logs no call that succeeds.";
    add_test("Logging", row.name,
             {covers(kLoggedCall), from_row(row.name), promises(promise, kLogging),
              from_level(row.level)},
             [&row] {
               expect_call_logged("the output", output_with_logging(row.settings), row.logs_calls);
             });
  }
}

// The runtime may add to the name, as it does with the process id.
CONFORMANCE_TEST(Logging, GoesToTheNamedFile, covers(kLoggedCall),
                 promises("AMD_LOG_LEVEL_FILE sends the log to a file, and not to standard error.",
                          variables_page("Debug variables")),
                 from_level(Level::exhaustive)) {
  struct Folder {
    ~Folder() {
      std::error_code ignored;
      std::filesystem::remove_all(path, ignored);
    }
    std::string path;
  };
  std::string name = testing::TempDir() + "hipcts-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw HarnessError("cannot make the folder " + name);
  const Folder folder{name};
  const std::string output =
      output_with_logging({"AMD_LOG_LEVEL=3", "AMD_LOG_LEVEL_FILE=" + folder.path + "/log"});
  std::string log;
  for (const auto& file : std::filesystem::directory_iterator(folder.path)) log += read_file(file);
  expect_call_logged("the log file", log, true);
  expect_call_logged("the output", output, false);
}

}  // namespace
}  // namespace hipcts
