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
    {"buffer_invl2", {.action = kInvalidate, .scope = Scope::system, .one_level = true}},
    {"buffer_inv", {kInvalidate, Scope::system}},
    {"buffer_gl0_inv", {kInvalidate, Scope::work_group}},
    {"buffer_gl1_inv", {.action = kInvalidate, .scope = Scope::agent, .one_level = true}},
    {"global_inv", {kInvalidate, Scope::wave}},
    {"global_wb", {kWriteBack, Scope::wave}},
    {"s_dcache_inv", {.action = kInvalidate, .scalar = true}},
    {"s_gl1_inv", {.action = kInvalidate, .scalar = true}},
    {"s_dcache_wb", {.action = kWriteBack, .scalar = true}},
};

// These name the scope in a cache instruction too.
constexpr Generations kNamingScopes{Generation::cdna3, Generation::cdna4, Generation::rdna4};

struct NamedScope {
  std::string_view name;
  Scope scope;
};

// A work-group may lie on two compute units, so it takes the scope of the shader engine.
constexpr NamedScope kRdna4Scopes[] = {{"SCOPE_CU", Scope::wave},
                                       {"SCOPE_SE", Scope::work_group},
                                       {"SCOPE_DEV", Scope::agent},
                                       {"SCOPE_SYS", Scope::system}};

struct TemporalHint {
  std::string_view name;
  bool non_temporal;  // in the nearest caches
  bool returns = false;
};

constexpr TemporalHint kTemporalHints[] = {
    {"TH_LOAD_NT", true},      {"TH_LOAD_HT", false},
    {"TH_LOAD_LU", true},      {"TH_LOAD_BYPASS", true},
    {"TH_LOAD_NT_RT", true},   {"TH_LOAD_RT_NT", false},
    {"TH_LOAD_NT_HT", true},   {"TH_STORE_NT", true},
    {"TH_STORE_HT", false},    {"TH_STORE_WB", false},
    {"TH_STORE_BYPASS", true}, {"TH_STORE_NT_RT", true},
    {"TH_STORE_RT_NT", false}, {"TH_STORE_NT_HT", true},
    {"TH_STORE_NT_WB", true},  {"TH_ATOMIC_RETURN", false, true},
    {"TH_ATOMIC_NT", true},    {"TH_ATOMIC_NT_RETURN", true, true},
};

template <class Row, std::size_t Size>
Row take_named(Syntax& syntax, std::string_view modifier, const Row (&table)[Size]) {
  const auto name = syntax.take_text(modifier);
  if (!name) return {};
  const Row* row = find_row(table, *name);
  if (row == nullptr) syntax.unsupported(*name);
  return *row;
}

Scope take_scope(Syntax& syntax) {
  // The scalar unit of CDNA 3 and 4 keeps glc.
  const bool glc = syntax.take_flag("glc");
  switch (syntax.generation()) {
    case Generation::cdna1:
    case Generation::cdna2:
      return syntax.take_flag("scc") ? Scope::system : glc ? Scope::agent : Scope::wave;
    case Generation::cdna3:
    case Generation::cdna4:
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
    case Generation::rdna4:
      return take_named(syntax, "scope", kRdna4Scopes).scope;
  }
  syntax.unsupported("the cache policy");
}

}  // namespace

CachePolicy take_cache_policy(Syntax& syntax) {
  return {take_scope(syntax), syntax.take_flag("slc") || syntax.take_flag("nt") ||
                                  take_named(syntax, "th", kTemporalHints).non_temporal};
}

void take_atomic_policy(Syntax& syntax, Transfer& transfer) {
  const TemporalHint hint = take_named(syntax, "th", kTemporalHints);
  transfer.returns = hint.returns || syntax.take_flag("glc") || syntax.take_flag("sc0");
  CachePolicy& policy = transfer.policy = take_cache_policy(syntax);
  policy.non_temporal |= hint.non_temporal;
  // An atomic is done in L2 at the nearest. Before RDNA 4, its one bit of scope chooses the system.
  const bool system = syntax.generation() == Generation::rdna4 ? policy.scope == Scope::system
                                                               : policy.scope != Scope::wave;
  policy.scope = system ? Scope::system : Scope::agent;
}

std::optional<Work> decode_cache_control(Syntax& syntax) {
  const NamedControl* named = find_row(kCacheControls, syntax.name());
  if (named == nullptr) return std::nullopt;
  CacheControl control = named->control;
  if (kNamingScopes.has(syntax.generation()) && !control.scalar) control.scope = take_scope(syntax);
  return control;
}

}  // namespace hipsim
