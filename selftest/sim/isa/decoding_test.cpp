#include <fmt/format.h>
#include <fmt/ranges.h>

#include "selftest/sim/isa/example.h"
#include "sim/isa/decode/decoder.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

Instruction decoded(std::string_view architecture, std::string_view text) {
  return decode(text, {}, *find_architecture(architecture));
}

// VCC is s106, and EXEC s126.
std::string names_in(const Registers& registers, u32 wave_size) {
  std::vector<std::string> names;
  for (u16 i = 0; i < kScalarRegisters; ++i) {
    if (registers.has_scalar(i, wave_size))
      names.push_back(i == kScc ? "scc" : fmt::format("s{}", i));
  }
  for (u16 i = 0; i < kVectorRows; ++i) {
    if (registers.vectors[i]) names.push_back(fmt::format("v{}", i));
  }
  return fmt::format("{}", fmt::join(names, " "));
}

TEST(Decoding, NamesNoMoreRegistersThanAreUsed) {
  const struct {
    std::string_view architecture, text, reads, writes;
  } rows[] = {
      {"gfx90a", "s_addc_u32 s0, s1, 3", "s1 scc", "s0 scc"},
      {"gfx90a", "v_fmac_f64_e32 v[0:1], s[2:3], v[4:5]", "s2 s3 s126 s127 v0 v1 v4 v5", "v0 v1"},
      {"gfx90a", "v_cmp_lt_u32_e64 s[4:5], 1, v2", "s126 s127 v2", "s4 s5"},
      {"gfx1030", "v_cmp_lt_u32_e64 s4, 1, v2", "s126 v2", "s4"},
      {"gfx1030", "global_store_dwordx2 v0, v[4:5], s[2:3]", "s2 s3 s126 v0 v4 v5", ""},
      {"gfx1100", "ds_load_2addr_b64 v[4:7], v1 offset1:1", "s126 v1", "v4 v5 v6 v7"},
      {"gfx1100", "s_cbranch_vccz 4", "s106", ""},
      {"gfx1100",
       "image_sample_d v0, [v9, v8, v7, v6, v[2:3]], s[0:7], s[8:11] dmask:0x4 dim:SQ_RSRC_IMG_2D",
       "s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s126 v2 v3 v6 v7 v8 v9", "v0"},
  };
  for (const auto& [architecture, text, reads, writes] : rows) {
    const Instruction instruction = decoded(architecture, text);
    const u32 wave_size = find_architecture(architecture)->wave_size;
    EXPECT_EQ(names_in(instruction.reads, wave_size), reads) << text;
    EXPECT_EQ(names_in(instruction.writes, wave_size), writes) << text;
  }
}

TEST(Decoding, ReadsEachGenerationsCacheBits) {
  const struct {
    std::string_view architecture, text;
    Scope scope;
    bool non_temporal = false;
  } rows[] = {
      {"gfx90a", "global_load_dword v0, v[0:1], off", Scope::wave},
      {"gfx90a", "global_load_dword v0, v[0:1], off glc slc", Scope::agent, true},
      {"gfx942", "global_load_dword v0, v[0:1], off sc0", Scope::work_group},
      {"gfx942", "global_store_dword v[0:1], v2, off nt sc1", Scope::agent, true},
      {"gfx942", "global_load_dword v0, v[0:1], off sc0 sc1", Scope::system},
      {"gfx942", "global_atomic_add v0, v[0:1], v2, off sc0", Scope::agent},
      {"gfx942", "global_atomic_add v[0:1], v2, off sc1", Scope::system},
      {"gfx1030", "global_load_dword v0, v[0:1], off glc", Scope::work_group},
      {"gfx1030", "global_load_dword v0, v[0:1], off glc dlc", Scope::agent},
      {"gfx1100", "global_load_b32 v0, v[0:1], off glc", Scope::agent},
      {"gfx1100", "ds_add_u32 v0, v1", Scope::work_group},
      {"gfx1201", "global_load_b32 v0, v[0:1], off scope:SCOPE_SE", Scope::work_group},
      {"gfx1201", "global_store_b32 v[0:1], v2, off th:TH_STORE_NT scope:SCOPE_SYS", Scope::system,
       true},
      {"gfx1201", "global_atomic_add_u32 v[0:1], v2, off scope:SCOPE_DEV", Scope::agent},
  };
  for (const auto& [architecture, text, scope, non_temporal] : rows) {
    const CachePolicy policy =
        std::get<MemoryAccess>(decoded(architecture, text).work).first().policy;
    EXPECT_EQ(policy.scope, scope) << architecture << ' ' << text;
    EXPECT_EQ(policy.non_temporal, non_temporal) << architecture << ' ' << text;
  }
  EXPECT_EQ(std::get<CacheControl>(decoded("gfx942", "buffer_wbl2 sc1").work).scope, Scope::agent);
}

TEST(Decoding, KnowsTheCountersOfEachAccess) {
  const struct {
    std::string_view architecture, text;
    unsigned counters;
  } rows[] = {
      {"gfx90a", "global_store_dword v[0:1], v2, off", 1 << kVmcnt},
      {"gfx1030", "global_store_dword v[0:1], v2, off", 1 << kVscnt},
      {"gfx1030", "global_atomic_add v0, v[0:1], v2, off glc", 1 << kVmcnt},
      {"gfx1030", "flat_load_dword v0, v[0:1]", 1 << kVmcnt | 1 << kLgkmcnt},
      {"gfx1100", "s_load_b32 s0, s[0:1], 0x0", 1 << kLgkmcnt},
      {"gfx1100", "v_mov_b32_e32 v0, v1", 0},
      {"gfx1201", "s_load_b32 s0, s[0:1], 0x0", 1 << kKmcnt},
      {"gfx1201", "global_wb scope:SCOPE_SYS", 1 << kVscnt},
      {"gfx1201", "global_inv scope:SCOPE_SYS", 1 << kVmcnt},
  };
  for (const auto& [architecture, text, counters] : rows) {
    EXPECT_EQ(decoded(architecture, text).counted_by, counters) << architecture << ' ' << text;
  }
}

TEST(Decoding, ReadsTheLimitsOfAWait) {
  using Limits = decltype(Wait::limits);
  EXPECT_EQ(std::get<Wait>(decoded("gfx90a", "s_waitcnt vmcnt(2) lgkmcnt(0)").work).limits,
            (Limits{2, std::nullopt, 0, std::nullopt}));
  EXPECT_EQ(std::get<Wait>(decoded("gfx1030", "s_waitcnt_vscnt null, 0x1").work).limits,
            (Limits{std::nullopt, 1, std::nullopt, std::nullopt}));
  EXPECT_EQ(std::get<Wait>(decoded("gfx1201", "s_wait_storecnt_dscnt 0x203").work).limits,
            (Limits{std::nullopt, 2, 3, std::nullopt}));
}

TEST(Decoding, StopsAtWhatItDoesNotKnow) {
  const auto gap = testing::ExitedWithCode(kGapExitStatus);
  EXPECT_EXIT(decoded("gfx1030", "image_sample_c v0, v1, s[0:7], s[8:11]"), gap, "image_sample_c");
  EXPECT_EXIT(decoded("gfx90a", "v_mov_b32 v0, v1 novel:1"), gap, "novel:1");
  EXPECT_EXIT(decoded("gfx90a", "s_mov_b32 s0, src_novel"), gap, "src_novel");
  EXPECT_EXIT(decoded("gfx90a", "v_add_nc_u32 v0, v1, v2"), gap, "v_add_nc_u32");
}

}  // namespace
}  // namespace hipsim
