#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "selftest/sim/launcher/shell.h"

namespace hipsim {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kNodes = "/sys/devices/virtual/kfd/kfd/topology/nodes";

TEST(Launcher, PassesArgumentsAndStatusThrough) {
  const Result result =
      hipsim(R"(-- sh -c 'printf "%s|" "$@"; exit 3' sh --arch '' 'a b' [x,y] --)");
  EXPECT_EQ(result.output, "--arch||a b|[x,y]|--|");
  EXPECT_EQ(result.status, 3);
}

TEST(Launcher, DescribesTheChosenDevices) {
  EXPECT_EQ(hipsim("cat " + kNodes + "/1/name").output, "gfx90a\n");
  EXPECT_EQ(hipsim("--arch GFX1030 --devices 2 -- cat " + kNodes + "/2/name").output, "gfx1030\n");
  EXPECT_NE(hipsim("-- cat " + kNodes + "/2/name").status, 0);
}

TEST(Launcher, ShowsTheDriversFilesToAShell) {
  const struct {
    const char* script;
    const char* output;
  } cases[] = {
      {"ls /sys/class/kfd /sys/class/kfd/kfd/topology/nodes/ | xargs",
       "/sys/class/kfd: kfd /sys/class/kfd/kfd/topology/nodes/: 0 1\n"},
      {"ls -l /sys/module/amdgpu | tail -n +2 | cut -c-10", "dr-xr-xr-x\n-r--r--r--\n-r--r--r--\n"},
      {"grep -h gfx_target /sys/class/kfd/kfd/topology/nodes/*/properties",
       "gfx_target_version 90010\n"},
      {"cat /sys/module/amdgpu//./initstate", "live\n"},
      {"grep -c ^amdgpu /proc/modules", "1\n"},
      {"test -c /dev/kfd -a -w /dev/kfd -a -d /sys/class/kfd/kfd && echo there", "there\n"},
      {"test -e /sys/class/kfd/kfd/topology/nodes/2 -o -e /sys/class/kfdx || echo missing",
       "missing\n"},
      {"(: >/sys/module/amdgpu/initstate) 2>/dev/null || echo refused", "refused\n"},
  };
  for (const auto& [script, output] : cases) {
    EXPECT_EQ(hipsim("sh -c '" + std::string(script) + "'").output, output) << script;
  }
}

TEST(Launcher, AddsToThePreloadList) {
  const Result result = shell("LD_PRELOAD=libm.so.6 \"$hipsim\" printenv LD_PRELOAD");
  EXPECT_THAT(result.output, StartsWith("libm.so.6:/"));
  EXPECT_THAT(result.output, HasSubstr("libhipsim.so"));
}

TEST(Launcher, ReplacesLibGlAndXlibOnlyOnRequest) {
  const std::string listing = "-- sh -c 'ls -L \"${LD_LIBRARY_PATH##*:}\"'";
  EXPECT_EQ(hipsim("--opengl " + listing).output, "libGL.so.1\nlibX11.so.6\n");
  EXPECT_THAT(hipsim("-- env").output, testing::Not(HasSubstr("hipcts/opengl")));
}

TEST(Launcher, NamesWhatIsWrong) {
  const struct {
    const char* arguments;
    int status;
    const char* message;
  } cases[] = {
      {"--arch gfx803 -- true", 2, "gfx90a"},
      {"--machine laptop -- true", 2, "no-pcie-atomics"},
      {"--devices 0 -- true", 2, "--devices"},
      {"--seed -1 -- true", 2, "--seed"},
      {"--bogus true", 2, "--bogus"},
      {"", 2, "command is required"},
      {"-- no-such-program", 127, "cannot run no-such-program"},
      {"-- /", 126, "cannot run /"},
  };
  for (const auto& [arguments, status, message] : cases) {
    const Result result = hipsim(arguments);
    EXPECT_EQ(result.status, status) << arguments;
    EXPECT_THAT(result.output, HasSubstr(message)) << arguments;
  }
}

TEST(Launcher, FindsItsLibraryFromAPathWithSpaces) {
  const fs::path prefix = fs::path(testing::TempDir()) / ("hip sim " + std::to_string(getpid()));
  fs::create_directories(prefix / "bin");
  fs::create_directories(prefix / "lib/hipcts");
  fs::copy(HIPSIM_LAUNCHER, prefix / "bin");
  const std::string script = "\"$hipsim\" cat " + kNodes + "/1/name";
  EXPECT_THAT(shell(script, prefix / "bin/hipsim").output, HasSubstr("simulator is missing"));
  fs::copy(HIPSIM_LIBRARY, prefix / "lib/hipcts");
  EXPECT_EQ(shell(script, prefix / "bin/hipsim").output, "gfx90a\n");
  fs::remove_all(prefix);
}

}  // namespace
}  // namespace hipsim
