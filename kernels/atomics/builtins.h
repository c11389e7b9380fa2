#pragma once

// The order and the scope of a __hip_atomic_* builtin are constants. A kernel has several pairs of
// them, and gives each an equal run of its blocks.
namespace hipcts::kernels {

enum class AtomicOrder { relaxed, acquire, release, acq_rel, seq_cst };
enum class AtomicScope { single_thread, wavefront, workgroup, agent, system };

struct OrderAndScope {
  AtomicOrder order;
  AtomicScope scope;
};

// The kernels for `unsigned` have every pair. The others have each order and each scope once.
inline constexpr int kEveryPair = 25;
inline constexpr int kEachOnce = 5;

constexpr OrderAndScope order_and_scope(int index, int pairs) {
  return {static_cast<AtomicOrder>(index * kEachOnce / pairs),
          static_cast<AtomicScope>(index % kEachOnce)};
}

}  // namespace hipcts::kernels
