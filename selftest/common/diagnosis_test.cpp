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
    clear_variables();
    add_node(0);
    write(files_.kfd, "");
  }
  ~Diagnosis() override {
    clear_variables();
    fs::remove_all(root_);
  }

  static void clear_variables() {
    for (const char* name : {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES",
                             "HSA_OVERRIDE_GFX_VERSION"}) {
      unsetenv(name);
    }
  }

  static void write(const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  void add_node(int version) {
    const int node = nodes_++;
    write(
        files_.nodes / std::to_string(node) / "properties",
        fmt::format("gfx_target_version {}\ndrm_render_minor 128\nunique_id {}\n", version, node));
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

TEST_F(Diagnosis, NamesTheVariablesThatHideEveryGpu) {
  add_node(90010);
  setenv("ROCR_VISIBLE_DEVICES", "1", 1);
  EXPECT_THAT(likely_cause_of_no_device(files_), HasSubstr("hidden by ROCR_VISIBLE_DEVICES='1'"));
}

TEST_F(Diagnosis, NamesBothArchitecturesWhenTheyDiffer) {
  add_node(110000);
  EXPECT_THAT(architecture_mismatch("gfx90a gfx1030", 0, files_).value_or(""),
              HasSubstr("(gfx90a gfx1030) than the GPU's (gfx1100)"));
}

TEST_F(Diagnosis, NeedsCodeForTheDeviceAndThoseBeforeIt) {
  add_node(90402);
  add_node(100306);
  add_node(90402);
  const char* built = "gfx90a gfx942:xnack-";
  EXPECT_FALSE(architecture_mismatch(built, 0, files_));
  EXPECT_THAT(architecture_mismatch(built, 1, files_).value_or(""), HasSubstr("GPU's (gfx1036)"));
  EXPECT_THAT(architecture_mismatch(built, 2, files_).value_or(""),
              HasSubstr("ROCR_VISIBLE_DEVICES=2"));
}

TEST_F(Diagnosis, HidesGpusWithoutCodeAndShowsNoneThatWasHidden) {
  for (const int version : {90402, 100306, 90402, 90402}) add_node(version);
  setenv("CUDA_VISIBLE_DEVICES", "3,0", 1);
  hide_gpus_without_code("gfx942", files_);
  EXPECT_STREQ(std::getenv("HIP_VISIBLE_DEVICES"), nullptr);
  setenv("CUDA_VISIBLE_DEVICES", "3,0,1", 1);
  hide_gpus_without_code("gfx942", files_);
  EXPECT_STREQ(std::getenv("HIP_VISIBLE_DEVICES"), "3,0");
}

TEST_F(Diagnosis, ReadsTheListsOfVisibleDevicesAsHipDoes) {
  add_node(90402);
  write(files_.nodes / std::to_string(nodes_++) / "properties", "");  // not ours to use
  add_node(90402);
  add_node(90402);
  const auto visible = [&](const char* variable, const char* list) {
    setenv(variable, list, 1);
    std::string indices;
    for (const DriverGpu& gpu : visible_gpus(files_)) indices += std::to_string(gpu.rocr_index);
    return indices;
  };
  EXPECT_EQ(visible("CUDA_VISIBLE_DEVICES", "2,3,0"), "2");
  EXPECT_EQ(visible("HIP_VISIBLE_DEVICES", "GPU-0000000000000003,1,0"), "10");
  EXPECT_EQ(visible("HIP_VISIBLE_DEVICES", "1,0"), "10");
  EXPECT_EQ(visible("ROCR_VISIBLE_DEVICES", "2, 0"), "02");
  EXPECT_EQ(visible("ROCR_VISIBLE_DEVICES", "2,2,0"), "");
}

TEST(Targets, MatchByProcessorAndFeatures) {
  EXPECT_FALSE(target_mismatch("gfx90a", "gfx90a:sramecc+:xnack-"));
  EXPECT_FALSE(target_mismatch("gfx90a:xnack+ gfx90a:xnack-", "gfx90a:sramecc+:xnack-"));
  EXPECT_TRUE(target_mismatch("gfx90a:xnack+", "gfx90a:sramecc+:xnack-"));
  EXPECT_FALSE(target_mismatch("gfx10-3-generic", "gfx1036"));
  EXPECT_TRUE(target_mismatch("gfx11-generic", "gfx1036"));
  EXPECT_TRUE(target_mismatch("gfx9-generic", "gfx90a"));
}

}  // namespace
}  // namespace hipcts
