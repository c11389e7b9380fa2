#include "tests/building/program.h"

namespace hipcts {
namespace {

struct LanguageMode {
  RowName name;
  const char* standard;
  const char* optimisation;
};

// Unoptimised, libstdc++ checks its preconditions, and so calls more functions.
const LanguageMode kLanguageModes[]{
    {"HasCxx11", "c++11", "-O3"},     {"HasCxx14", "c++14", "-O3"},
    {"HasCxx17", "c++17", "-O3"},     {"HasCxx20", "c++20", "-O3"},
    {"HasCxx17AtO0", "c++17", "-O0"}, {"HasCxx20AtO0", "c++20", "-O0"}};

CONFORMANCE_TABLE(LanguageModes) {
  for (const LanguageMode& mode : kLanguageModes) {
    add_test("DeviceCode", mode.name,
             {promises(fmt::format("At {}, a kernel can use the features of {} and its library's "
                                   "constexpr functions.",
                                   mode.optimisation, mode.standard),
                       hip_manual("Kernel language C++ support")),
              from_row(mode.name), from_level(Level::exhaustive)},
             [&mode] {
               const BuildFolder folder;
               const Command flags{offload_arch(), fmt::format("-std={}", mode.standard),
                                   mode.optimisation, program_source("language.hip")};
               expect_checks_hold(folder.make("program", hipcc_for_programs() + flags));
             });
  }
}

}  // namespace
}  // namespace hipcts
