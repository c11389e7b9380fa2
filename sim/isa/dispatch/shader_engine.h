#pragma once

#include <cstdint>
#include <memory>

#include "sim/isa/state/dispatch.h"
#include "sim/isa/state/memory_port.h"
#include "sim/machine/address_space.h"
#include "sim/machine/architecture.h"
#include "sim/machine/problem.h"

namespace hipsim {

// The compute units of one GPU.
class ShaderEngine {
 public:
  ShaderEngine(const Architecture& architecture, const AddressSpace& memory, std::uint64_t seed,
               Scrutiny scrutiny);
  ~ShaderEngine();

  // Runs every wave to its end. Each queue calls this from its own thread, concurrently.
  DispatchOutcome run(const Dispatch& dispatch);

  // Forgets decoded instructions, as an instruction cache flush does.
  void invalidate_code();

  // The acquire or the release of a packet.
  void fence(const CacheControl& fence);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hipsim
