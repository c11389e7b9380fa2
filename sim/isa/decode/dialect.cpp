#include "sim/isa/decode/dialect.h"

#include "sim/isa/decode/syntax.h"

namespace hipsim {
namespace {

// In the order of Generation.
// clang-format off
constexpr Dialect kDialects[] = {
    // packed ids, architected scratch and group ids, clears upper half, VGPR step, images
    {false, false, false, true,  4, ImageDescriptor::gcn},    // CDNA 1
    {true,  false, false, true,  8, ImageDescriptor::gcn},    // CDNA 2
    {true,  true,  false, true,  8, ImageDescriptor::gcn},    // CDNA 3
    {true,  true,  false, true,  8, ImageDescriptor::gcn},    // CDNA 4
    {false, false, false, false, 8, ImageDescriptor::rdna2},  // RDNA 2
    {true,  true,  false, false, 8, ImageDescriptor::rdna3},  // RDNA 3
    {true,  true,  true,  false, 8, ImageDescriptor::rdna4},  // RDNA 4
};
// clang-format on

struct Respelling {
  std::string_view from;
  std::string_view to;
  Generations generations = kEveryGeneration;
};

constexpr Generations kRdna4{Generation::rdna4};
constexpr Generations kSinceRdna3{Generation::rdna3, Generation::rdna4};
constexpr Generations kBeforeRdna3{Generation::cdna1, Generation::cdna2, Generation::cdna3,
                                   Generation::cdna4, Generation::rdna2};

// Parts of names. Arithmetic takes CDNA's spelling, and memory operations take RDNA 3's.
constexpr Respelling kRespellings[] = {
    {"_e32", ""},
    {"_e64", ""},
    {"_sdwa", "", kBeforeRdna3},
    {"_dpp", ""},
    {"v_dual_", "v_", kSinceRdna3},
    {"_nc_", "_", kRdna},
    {"v_add_co_ci_", "v_addc_co_", kRdna},
    {"v_sub_co_ci_", "v_subb_co_", kRdna},
    {"v_subrev_co_ci_", "v_subbrev_co_", kRdna},
    {"v_clz_i32_u32", "v_ffbh_u32", kSinceRdna3},
    {"v_ctz_i32_b32", "v_ffbl_b32", kSinceRdna3},
    {"v_cls_i32", "v_ffbh_i32", kSinceRdna3},
    {"v_cvt_nearest_", "v_cvt_rpi_", kSinceRdna3},
    {"v_cvt_floor_", "v_cvt_flr_", kSinceRdna3},
    {"_pk_rtz_", "_pkrtz_", kSinceRdna3},
    {"_pk_norm_", "_pknorm_", kSinceRdna3},
    {"_dx9_zero_", "_legacy_", kSinceRdna3},
    {"_iflag_", "_"},
    {"v_dot2acc_", "v_dot2c_", kSinceRdna3},
    {"v_accvgpr_read_", "v_mov_", kCdna},
    {"v_accvgpr_write_", "v_mov_", kCdna},
    {"v_accvgpr_mov_", "v_mov_", kCdna},
    {"_not0_", "n1_", kSinceRdna3},
    {"_not1_", "n2_", kSinceRdna3},
    {"s_ctz_i32_", "s_ff1_i32_", kSinceRdna3},
    {"s_clz_i32_u", "s_flbit_i32_b", kSinceRdna3},
    {"s_cls_i32", "s_flbit_i32", kSinceRdna3},
    {"s_add_co_ci_", "s_addc_", kRdna4},
    {"s_sub_co_ci_", "s_subb_", kRdna4},
    {"s_add_co_", "s_add_", kRdna4},
    {"s_sub_co_", "s_sub_", kRdna4},
    {"s_addk_co_", "s_addk_", kRdna4},
    {"v_mad_co_", "v_mad_", kRdna4},
    {"s_wait_alu", "s_waitcnt_depctr", kRdna4},

    {"ds_read", "ds_load", kBeforeRdna3},
    {"ds_write", "ds_store", kBeforeRdna3},
    {"ds_load2st64_", "ds_load_2addr_stride64_", kBeforeRdna3},
    {"ds_store2st64_", "ds_store_2addr_stride64_", kBeforeRdna3},
    {"ds_load2_", "ds_load_2addr_", kBeforeRdna3},
    {"ds_store2_", "ds_store_2addr_", kBeforeRdna3},
    {"ds_wrxchg_", "ds_storexchg_", kBeforeRdna3},
    {"_dwordx16", "_b512", kBeforeRdna3},
    {"_dwordx8", "_b256", kBeforeRdna3},
    {"_dwordx4", "_b128", kBeforeRdna3},
    {"_dwordx3", "_b96", kBeforeRdna3},
    {"_dwordx2", "_b64", kBeforeRdna3},
    {"_dword", "_b32", kBeforeRdna3},
    {"load_ubyte", "load_u8", kBeforeRdna3},
    {"load_sbyte", "load_i8", kBeforeRdna3},
    {"load_ushort", "load_u16", kBeforeRdna3},
    {"load_sshort", "load_i16", kBeforeRdna3},
    {"lds_ubyte", "lds_u8", kCdna},
    {"lds_sbyte", "lds_i8", kCdna},
    {"lds_ushort", "lds_u16", kCdna},
    {"lds_sshort", "lds_i16", kCdna},
    {"store_byte", "store_b8", kBeforeRdna3},
    {"_short", "_b16", kBeforeRdna3},
    {"_sub_clamp_", "_csub_", kRdna4},
};

// Before RDNA 3, atomics name no type, and end in _x2 for 64 bits.
constexpr Respelling kUntypedAtomics[] = {
    {"swap", "swap_b"}, {"cmpswap", "cmpswap_b"}, {"add", "add_u"},
    {"sub", "sub_u"},   {"csub", "csub_u"},       {"smin", "min_i"},
    {"umin", "min_u"},  {"smax", "max_i"},        {"umax", "max_u"},
    {"and", "and_b"},   {"or", "or_b"},           {"xor", "xor_b"},
    {"inc", "inc_u"},   {"dec", "dec_u"},         {"fcmpswap", "cmpswap_f"},
    {"fmin", "min_f"},  {"fmax", "max_f"},
};

void add_atomic_type(std::string& name) {
  constexpr std::string_view kAtomic = "_atomic_";
  const std::size_t position = name.find(kAtomic);
  if (position == std::string::npos) return;
  std::string_view operation = std::string_view(name).substr(position + kAtomic.size());
  const bool wide = remove_suffix(operation, "_x2");
  for (const auto& atomic : kUntypedAtomics) {
    if (operation != atomic.from) continue;
    name.resize(position + kAtomic.size());
    name.append(atomic.to).append(wide ? "64" : "32");
    return;
  }
}

}  // namespace

const Dialect& dialect_of(const Architecture& architecture) {
  return kDialects[static_cast<int>(architecture.generation)];
}

std::string common_spelling(std::string_view mnemonic, Generation generation) {
  std::string name(mnemonic);
  for (const auto& [from, to, generations] : kRespellings) {
    if (generations.has(generation)) replace_part(name, from, to);
  }
  if (kBeforeRdna3.has(generation)) add_atomic_type(name);
  return name;
}

}  // namespace hipsim
