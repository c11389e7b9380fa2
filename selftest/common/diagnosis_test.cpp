#include "common/hip/diagnosis.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "common/harness.h"

namespace hipcts {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

// A driver's files, with a CPU as node 0.
class Diagnosis : public ::testing::Test {
 protected:
  Diagnosis() {
    for (const char* name : {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES",
                             "HSA_OVERRIDE_GFX_VERSION"}) {
      unsetenv(name);
    }
    add_node(0);
    write(files_.kfd, "");
  }
  ~Diagnosis() override { fs::remove_all(root_); }

  static void write(const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  void add_node(int version) {
    write(files_.nodes / std::to_string(nodes_++) / "properties",
          fmt::format("simd_count 4\ngfx_target_version {}\ndrm_render_minor 128\n", version));
  }

  fs::path root_ = fmt::format("{}hipcts-diagnosis-{}", ::testing::TempDir(), getpid());
  DriverFiles files_{root_ / "kfd", root_ / "nodes", root_ / "dri"};
  int nodes_ = 0;
};

TEST_F(Diagnosis, NamesAMissingDriver) {
  fs::remove(files_.kfd);
  EXPECT_THAT(likely_cause_of_no_device(files_), HasSubstr("there is no " + files_.kfd.string()));
}

TEST_F(Diagnosis, NamesAMissingPermission) {
  constexpr uid_t kNobody = 65534;
  fs::permissions(files_.kfd, fs::perms::none);
  const bool root = geteuid() == 0;
  if (root) {
    ASSERT_EQ(seteuid(kNobody), 0);
  }
  const std::string cause = likely_cause_of_no_device(files_);
  if (root) {
    ASSERT_EQ(seteuid(0), 0);
  }
  EXPECT_THAT(cause, HasSubstr("no permission"));
}

TEST_F(Diagnosis, NamesADriverWithoutGpus) {
  EXPECT_THAT(likely_cause_of_no_device(files_), HasSubstr("lists no GPU"));
}

TEST_F(Diagnosis, NamesAMissingRenderNode) {
  add_node(90010);
  EXPECT_THAT(likely_cause_of_no_device(files_), HasSubstr("renderD128"));
}

TEST_F(Diagnosis, NamesBothArchitecturesWhenTheyDiffer) {
  add_node(110000);
  EXPECT_THAT(architecture_mismatch("gfx90a gfx1030", files_).value_or(""),
              HasSubstr("(gfx90a gfx1030) than the GPU's (gfx1100)"));
}

TEST_F(Diagnosis, AcceptsCodeForAnyOneGpu) {
  add_node(100306);
  add_node(90402);
  EXPECT_FALSE(architecture_mismatch("gfx90a gfx942:xnack-", files_));
}

}  // namespace
}  // namespace hipcts
