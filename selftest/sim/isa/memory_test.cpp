#include "selftest/sim/isa/example.h"

namespace hipsim {
namespace {

// clang-format off
TEST(Memory, LoadsAndStoresEachSize) {
  expect_examples("gfx90a", {
      {"s_load_dwordx2 s[0:1], s[20:21], 0x7c", "s0=0x7f7e7d7c s1=0x83828180"},
      {"global_load_sbyte v0, v9, s[20:21] offset:127", "v0=127 v0@1=0xffffff80"},
      {"global_load_dwordx2 v[0:1], v9, s[20:21] offset:120", "v0@5=0x807f7e7d v1@5=0x84838281"},
      {"v_mov_b32 v0, 0x10008; v_mov_b32 v1, 0; global_load_ushort v2, v[0:1], off offset:-4", "v2=0x504"},
      {"s_mov_b64 exec, 1; global_store_dword v9, v0, s[20:21] offset:126; s_load_dwordx2 s[0:1], s[20:21], 0x7c", "s0=0xaaaa7d7c s1=0x8382aaaa"},
      {"global_load_short_d16_hi v0, v9, s[20:21]", "v0=0x1000000"},
  });
  expect_examples("gfx1100", {{"global_load_d16_hi_b16 v0, v9, s[20:21]", "v0=0x100aaaa"}});
}

TEST(Memory, AtomicsReturnTheOldValue) {
  expect_examples("gfx90a", {
      {"v_mov_b32 v1, 0; global_atomic_add v0, v1, v9, s[20:21] glc; s_load_dword s0, s[20:21], 0x0", "v0=0x3020100 v0@3=0x3020103 s0=0x30208e0"},
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 7; v_mov_b32 v3, 0x3020100; global_atomic_cmpswap v0, v1, v[2:3], s[20:21] glc", "v0=0x3020100 v0@1=7"},
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 2; ds_inc_rtn_u32 v0, v1, v2", "v0@1=1 v0@2=2 v0@3=0"},
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 7; ds_cmpst_rtn_b32 v0, v1, v1, v2", "v0=0 v0@1=7"},
  });
  expect_examples("gfx1100", {
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 7; ds_cmpstore_rtn_b32 v0, v1, v2, v1", "v0=0 v0@1=7"},
  });
}

TEST(Memory, OnlyCdna2FlushesAGlobalFloatAdd) {
  constexpr std::string_view kGlobal = "s_mov_b64 exec, 1; global_store_dword v9, v9, s[20:21]; v_mov_b32 v1, 5; global_atomic_add_f32 v9, v1, s[20:21]; s_load_dword s0, s[20:21], 0x0";
  expect_examples("gfx90a", {
      {kGlobal, "s0=0"},
      {"s_mov_b64 exec, 1; v_mov_b32 v1, 5; ds_add_f32 v9, v1; ds_read_b32 v0, v9", "v0=5"},
  });
  expect_examples("gfx942", {{kGlobal, "s0=5"}});
}

TEST(Memory, ABufferEndsAtItsSize) {
  const std::string buffer = "s_mov_b32 s22, 16; s_mov_b32 s23, 0x30000000; v_lshlrev_b32 v1, 2, v9; ";
  expect_examples("gfx90a", {
      {buffer + "buffer_load_dword v2, v1, s[20:23], 8 offen", "v2@1=0xf0e0d0c v2@2=0"},
      {buffer + "buffer_load_dwordx3 v[0:2], v1, s[20:23], 0 offen", "v0@2=0xb0a0908 v1@2=0xf0e0d0c v2@2=0 v2@1=0xf0e0d0c"},
  });
}

TEST(Memory, GroupMemoryIsSharedAndBounded) {
  expect_examples("gfx90a", {
      {"v_lshlrev_b32 v0, 2, v9; ds_write_b32 v0, v9; ds_read2_b32 v[0:1], v0 offset0:1 offset1:3", "v0@4=5 v1@4=7"},
      {"v_lshlrev_b32 v0, 2, v9; ds_write2st64_b32 v0, v1, v9 offset1:1; ds_read_b32 v2, v0 offset:256", "v2@6=6"},
      {"v_mov_b32 v0, 0x200; ds_write_b32 v0, v1; ds_read_b32 v2, v0", "v2=0"},
      {"v_lshlrev_b32 v0, 2, v9; ds_write_b32 v0, v9; v_mov_b32 v1, 0x10000; flat_load_dword v2, v[0:1] offset:4", "v2@6=7"},
  });
}

TEST(Memory, PrivateMemoryBelongsToEachLane) {
  expect_examples("gfx90a", {
      {"s_mov_b32 s3, 0x800000; s_mov_b32 s32, 0x100; buffer_store_dword v9, off, s[0:3], s32 offset:4; v_mov_b32 v0, 8; v_mov_b32 v1, 0x20000; flat_load_dword v2, v[0:1]", "v2@1=1 v2@63=63"},
  });
  expect_examples("gfx942", {
      {"s_mov_b32 s32, 4; scratch_store_dword off, v9, s32 offset:4; v_mov_b32 v0, 8; scratch_load_dword v2, v0, off", "v2@1=1 v2@63=63"},
  });
}

TEST(Memory, Rdna4HasNarrowScalarLoadsAndNewAtomics) {
  expect_examples("gfx1201", {
      {"s_load_i8 s0, s[20:21], 0x81; s_load_u16 s1, s[20:21], 0x83; s_load_b96 s[4:6], s[20:21], 0x0", "s0=0xffffff81 s1=0x8382 s6=0xb0a0908 s7=0xaaaaaaaa"},
      {"v_mov_b32 v1, 0; global_atomic_add_u32 v0, v1, v9, s[20:21] th:TH_ATOMIC_RETURN scope:SCOPE_DEV", "v0=0x3020100 v0@3=0x3020103"},
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 5; ds_store_b32 v1, v2; ds_cond_sub_rtn_u32 v0, v1, v9", "v0@2=4 v0@3=2 v0@4=2"},
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 5; ds_store_b32 v1, v2; ds_sub_clamp_rtn_u32 v0, v1, v9", "v0@2=4 v0@3=2 v0@4=0"},
      {"v_mov_b32 v1, 0; v_mov_b32 v2, 0x7f800001; ds_min_num_rtn_f32 v0, v1, v2", "v0@1=0"},
  });
}

TEST(Memory, LoadsStraightIntoGroupMemory) {
  const std::string start = "s_mov_b64 exec, 7; s_mov_b32 m0, 32; v_lshlrev_b32 v1, 2, v9; ";
  const std::string read = "; v_mov_b32 v1, 0; ds_read_b128 v[4:7], v1 offset:32; ds_read_b32 v2, v1 offset:48";
  expect_examples("gfx90a", {{start + "global_load_dword v1, s[20:21] offset:4 lds" + read, "v4=0 v5=0x7060504 v7=0xf0e0d0c v2=0"}});
  expect_examples("gfx950", {
      {start + "global_load_lds_ubyte v1, s[20:21]" + read, "v4=0 v5=4 v6=8 v7=0"},
      {start + "global_load_lds_dwordx3 v1, s[20:21]" + read, "v4=0x3020100 v6=0xb0a0908 v7=0 v2=0x7060504"},
      {start + "s_mov_b64 s[22:23], 64; buffer_load_dwordx4 v1, s[20:23], 0 offen lds" + read, "v7=0xf0e0d0c v2=0x7060504"},
  });
}

TEST(Memory, EachLaneHasItsOwnAddress) {
  expect_examples("gfx90a", {
      // Side by side but for one lane; across two mappings; backwards, into the address itself.
      {"v_lshlrev_b32 v0, 2, v9; ds_write_b32 v0, v9; v_writelane_b32 v0, 8, 41; ds_read_b32 v1, v0", "v1@40=40 v1@41=2 v1@63=63"},
      {"v_lshlrev_b32 v0, 2, v9; global_load_dword v1, v0, s[20:21]", "v1@31=0x7f7e7d7c v1@32=0x83828180"},
      {"v_sub_u32 v0, 63, v9; global_load_dwordx3 v[0:2], v0, s[20:21]", "v0=0x4241403f v2=0x4a494847 v1@63=0x7060504"},
      // An inactive lane's address is not looked at.
      {"s_mov_b64 exec, 6; v_lshlrev_b32 v0, 4, v9; global_load_dwordx4 v[2:5], v0, s[20:21]", "v2=0xaaaaaaaa v2@1=0x13121110 v5@2=0x2f2e2d2c"},
      {"v_lshlrev_b32 v0, 2, v9; ds_write_b32 v0, v9 offset:260; ds_read_b32 v1, v0 offset:260", "v1@62=62 v1@63=0"},
  });
  // Low words side by side, and one high word that differs.
  EXPECT_THROW(expect_examples("gfx1030", {{"v_lshl_add_u32 v0, v9, 2, s20; v_mov_b32 v1, 0; v_writelane_b32 v1, 1, 17; global_load_dword v2, v[0:1], off", ""}}), WaveFault);
}
// clang-format on

TEST(Memory, AStrayAccessFaults) {
  const auto fault_of = [](std::string_view program) {
    try {
      expect_examples("gfx942", {{program, ""}});
    } catch (const WaveFault& fault) {
      return fault;
    }
    return WaveFault{DispatchOutcome::Kind::completed};
  };
  const WaveFault past_the_end = fault_of("global_store_byte v9, v0, s[20:21] offset:193");
  EXPECT_EQ(past_the_end.kind, DispatchOutcome::Kind::page_fault);
  EXPECT_EQ(past_the_end.address, 0x10100U);
  EXPECT_TRUE(past_the_end.writing);
  EXPECT_EQ(fault_of("global_load_dword v0, v[0:1], off").kind,
            DispatchOutcome::Kind::aperture_violation);
  EXPECT_EQ(fault_of("scratch_load_dword v0, off, off offset:16").kind,
            DispatchOutcome::Kind::aperture_violation);
  EXPECT_EQ(fault_of("s_mov_b64 exec, 0; global_load_dword v0, v[0:1], off").kind,
            DispatchOutcome::Kind::completed);
}

}  // namespace
}  // namespace hipsim
