#include "sim/isa/dispatch/shader_engine.h"

#include <mutex>

#include "sim/isa/decode/comgr.h"
#include "sim/isa/dispatch/scheduler.h"
#include "sim/isa/units/ordering_faults.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {

struct ShaderEngine::State {
  ComputeUnits units;
  std::mutex mutex{};
  // A running dispatch keeps the cache that it started with.
  std::shared_ptr<CodeCache> code{};
};

ShaderEngine::ShaderEngine(const Architecture& architecture, const AddressSpace& memory,
                           std::uint64_t seed, Scrutiny scrutiny)
    : state_(new State{{architecture, memory, seed, scrutiny.checked}}) {
  if (scrutiny.strict) state_->units.caches = std::make_unique<Caches>(architecture, memory);
  load_comgr();
  invalidate_code();
}

ShaderEngine::~ShaderEngine() = default;

DispatchOutcome ShaderEngine::run(const Dispatch& dispatch) {
  FaultSite::begin_work();
  std::unique_lock lock(state_->mutex);
  const std::shared_ptr<CodeCache> code = state_->code;
  lock.unlock();
  return run_work_groups(state_->units, *code, dispatch);
}

void ShaderEngine::fence(const CacheControl& fence) {
  if (!state_->units.caches) return;
  if (const auto planted = with_planted_ordering_fault(fence))
    state_->units.caches->fence(*planted);
}

void ShaderEngine::invalidate_code() {
  const std::lock_guard lock(state_->mutex);
  state_->code = std::make_shared<CodeCache>(state_->units.architecture);
}

}  // namespace hipsim
