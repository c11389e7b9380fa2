#include "sim/isa/dispatch/shader_engine.h"

#include <mutex>

#include "sim/isa/decode/disassembler.h"
#include "sim/isa/dispatch/scheduler.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {

struct ShaderEngine::State {
  ComputeUnits units;
  std::mutex mutex{};
  // A running dispatch keeps the cache that it started with.
  std::shared_ptr<CodeCache> code{};
};

ShaderEngine::ShaderEngine(const Architecture& architecture, const AddressSpace& memory,
                           std::uint64_t seed)
    : state_(new State{{architecture, memory, seed}}) {
  Disassembler::load_library();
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

void ShaderEngine::invalidate_code() {
  const std::lock_guard lock(state_->mutex);
  state_->code = std::make_shared<CodeCache>(state_->units.architecture);
}

}  // namespace hipsim
