// What each generation's cache bits and cache instructions mean, after the memory models in LLVM's
// AMDGPUUsage.

#include "sim/isa/decode/cache_policy.h"

#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

struct NamedControl {
  std::string_view name;
  CacheControl control;
};

constexpr auto kInvalidate = CacheControl::Action::invalidate;
constexpr auto kWriteBack = CacheControl::Action::write_back;

constexpr NamedControl kCacheControls[] = {
    {"buffer_wbinvl1", {kInvalidate, Scope::agent}},
    {"buffer_wbinvl1_vol", {kInvalidate, Scope::agent}},
    {"buffer_wbl2", {kWriteBack, Scope::system}},
    {"buffer_invl2", {kInvalidate, Scope::system}},
    {"buffer_inv", {kInvalidate, Scope::system}},
    {"buffer_gl0_inv", {kInvalidate, Scope::work_group}},
    {"buffer_gl1_inv", {kInvalidate, Scope::agent}},
    {"s_dcache_inv", {.action = kInvalidate, .scalar = true}},
    {"s_gl1_inv", {.action = kInvalidate, .scalar = true}},
    {"s_dcache_wb", {.action = kWriteBack, .scalar = true}},
};

Scope take_scope(Syntax& syntax) {
  // CDNA 3's scalar unit keeps glc.
  const bool glc = syntax.take_flag("glc");
  switch (syntax.generation()) {
    case Generation::cdna2:
      return syntax.take_flag("scc") ? Scope::system : glc ? Scope::agent : Scope::wave;
    case Generation::cdna3:
      return glc ? Scope::agent
                 : static_cast<Scope>((syntax.take_flag("sc0") ? 1 : 0) +
                                      (syntax.take_flag("sc1") ? 2 : 0));
    case Generation::rdna2: {
      const bool dlc = syntax.take_flag("dlc");
      return !glc ? Scope::wave : dlc ? Scope::agent : Scope::work_group;
    }
    case Generation::rdna3:
      // Here dlc only keeps the data out of the last cache, which all share.
      syntax.take_flag("dlc");
      return glc ? Scope::agent : Scope::wave;
  }
  syntax.unsupported("the cache policy");
}

}  // namespace

CachePolicy take_cache_policy(Syntax& syntax) {
  return {take_scope(syntax), syntax.take_flag("slc") || syntax.take_flag("nt")};
}

bool take_returns_flag(Syntax& syntax) {
  return syntax.take_flag("glc") || syntax.take_flag("sc0");
}

CachePolicy take_atomic_cache_policy(Syntax& syntax) {
  CachePolicy policy = take_cache_policy(syntax);
  // An atomic is done in L2 at the nearest, so its one bit of scope chooses the system.
  policy.scope = policy.scope == Scope::wave ? Scope::agent : Scope::system;
  return policy;
}

std::optional<Work> decode_cache_control(Syntax& syntax) {
  const NamedControl* named = find_row(kCacheControls, syntax.name());
  if (named == nullptr) return std::nullopt;
  CacheControl control = named->control;
  if (syntax.generation() == Generation::cdna3 && !control.scalar)
    control.scope = take_scope(syntax);
  return control;
}

}  // namespace hipsim
