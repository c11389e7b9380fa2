#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/hip/buffer.h"
#include "common/hip/handles.h"
#include "kernels/atomics/arguments.h"
#include "tests/atomics/overloads.h"

namespace hipcts {

using kernels::AtomicCall;
using kernels::AtomicForm;
using kernels::kAtomicBlock;

enum class CellPlace { shared, device, fine_device, coarse_host, fine_host, managed };

// A call for each thread, in whole blocks. In shared memory the blocks divide the cells evenly.
struct AtomicWork {
  std::vector<std::uint64_t> cells;
  std::vector<AtomicCall> calls;
};

struct AtomicOutcome {
  std::vector<std::uint64_t> cells;
  std::vector<std::uint64_t> returned;  // empty if the result was not used
};

// What a call leaves in a cell that held `old`.
inline std::uint64_t after(const AtomicOverload& overload, std::uint64_t old,
                           const AtomicCall& call) {
  return reference::after_atomic(overload.operation, overload.type, old, call.operand,
                                 call.compare);
}

// Holds the work on the device, for running it in any form. Skips the test if the headers lack the
// overload or the device lacks the memory.
class AtomicRun {
 public:
  AtomicRun(const AtomicOverload& overload, CellPlace place, const AtomicWork& work);

  // Puts the cells back as the work has them, and launches without waiting.
  void start(AtomicForm form);
  // For cells that the host can read while the kernel runs.
  bool has_changed_a_cell() const;
  // Also checks the result's type.
  AtomicOutcome finish() const;

  // "atomicAdd Int in shared memory, result unused"
  std::string subject() const;
  void* cells() const { return device_.get() != nullptr ? device_.get() : host_.get(); }

 private:
  void allocate();

  AtomicOverload overload_;
  void (*kernel_)(kernels::AtomicArguments);
  CellPlace place_;
  AtomicForm form_ = AtomicForm::plain;
  std::vector<std::uint8_t> first_bytes_;
  DeviceMemory device_;
  PinnedMemory host_;
  Buffer<AtomicCall> calls_;
  Buffer<std::uint64_t> returned_;  // and one more element, for the check of the type
};

}  // namespace hipcts
