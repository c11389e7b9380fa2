#include "sim/isa/decode/dialect.h"

#include "sim/isa/decode/syntax.h"

namespace hipsim {
namespace {

// In the order of Generation.
// clang-format off
constexpr Dialect kDialects[] = {
    // packed ids, architected scratch, clears upper half, flushes float add, images
    {true,  false, true,  true,  ImageDescriptor::gcn},    // CDNA 2
    {true,  true,  true,  false, ImageDescriptor::gcn},    // CDNA 3
    {false, false, false, false, ImageDescriptor::rdna2},  // RDNA 2
    {true,  true,  false, false, ImageDescriptor::rdna3},  // RDNA 3
};
// clang-format on

struct Respelling {
  std::string_view from;
  std::string_view to;
};

// Parts of names. Arithmetic takes CDNA's spelling, and memory operations take RDNA 3's.
constexpr Respelling kRespellings[] = {
    {"_e32", ""},
    {"_e64", ""},
    {"_sdwa", ""},
    {"_dpp", ""},
    {"v_dual_", "v_"},
    {"_nc_", "_"},
    {"v_add_co_ci_", "v_addc_co_"},
    {"v_sub_co_ci_", "v_subb_co_"},
    {"v_subrev_co_ci_", "v_subbrev_co_"},
    {"v_clz_i32_u32", "v_ffbh_u32"},
    {"v_ctz_i32_b32", "v_ffbl_b32"},
    {"v_cls_i32", "v_ffbh_i32"},
    {"v_cvt_nearest_", "v_cvt_rpi_"},
    {"v_cvt_floor_", "v_cvt_flr_"},
    {"_pk_rtz_", "_pkrtz_"},
    {"_pk_norm_", "_pknorm_"},
    {"_dx9_zero_", "_legacy_"},
    {"_iflag_", "_"},
    {"v_dot2acc_", "v_dot2c_"},
    {"v_accvgpr_read_", "v_mov_"},
    {"v_accvgpr_write_", "v_mov_"},
    {"v_accvgpr_mov_", "v_mov_"},
    {"_not0_", "n1_"},
    {"_not1_", "n2_"},
    {"s_ctz_i32_", "s_ff1_i32_"},
    {"s_clz_i32_u", "s_flbit_i32_b"},
    {"s_cls_i32", "s_flbit_i32"},

    {"ds_read", "ds_load"},
    {"ds_write", "ds_store"},
    {"ds_load2st64_", "ds_load_2addr_stride64_"},
    {"ds_store2st64_", "ds_store_2addr_stride64_"},
    {"ds_load2_", "ds_load_2addr_"},
    {"ds_store2_", "ds_store_2addr_"},
    {"ds_wrxchg_", "ds_storexchg_"},
    {"_dwordx16", "_b512"},
    {"_dwordx8", "_b256"},
    {"_dwordx4", "_b128"},
    {"_dwordx3", "_b96"},
    {"_dwordx2", "_b64"},
    {"_dword", "_b32"},
    {"load_ubyte", "load_u8"},
    {"load_sbyte", "load_i8"},
    {"load_ushort", "load_u16"},
    {"load_sshort", "load_i16"},
    {"store_byte", "store_b8"},
    {"_short", "_b16"},
};

// Older atomics name no type, and end in _x2 for 64 bits.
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
  for (const auto& [from, to] : kUntypedAtomics) {
    if (operation != from) continue;
    name.resize(position + kAtomic.size());
    name.append(to).append(wide ? "64" : "32");
    return;
  }
}

}  // namespace

const Dialect& dialect_of(const Architecture& architecture) {
  return kDialects[static_cast<int>(architecture.generation)];
}

std::string common_spelling(std::string_view mnemonic) {
  std::string name(mnemonic);
  for (const auto& [from, to] : kRespellings) replace_part(name, from, to);
  add_atomic_type(name);
  return name;
}

}  // namespace hipsim
