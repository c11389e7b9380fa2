#include "sim/isa/units/executable.h"

#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

template <class Kind>
void run_as(const Executable& executable, Wave& wave) {
  const Kind* work = std::get_if<Kind>(&executable.instruction.work);
  if (work == nullptr) __builtin_unreachable();
  execute(*work, wave);
}

}  // namespace

Executable::Executable(Instruction decoded)
    : run(std::visit([]<class Kind>(const Kind&) { return &run_as<Kind>; }, decoded.work)),
      instruction(std::move(decoded)) {}

void execute_any(const Work& work, Wave& wave) {
  std::visit([&](const auto& kind) { execute(kind, wave); }, work);
}

}  // namespace hipsim
