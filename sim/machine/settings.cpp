#include "sim/machine/settings.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "sim/machine/log.h"

namespace hipsim {
namespace {

[[noreturn]] void refuse(const char* variable) {
  log_line(fmt::format("invalid {}={} (see hipsim --help)", variable, std::getenv(variable)));
  _exit(kUsageExitStatus);
}

template <typename Number>
void read_number(const char* variable, Number& number) {
  const char* text = std::getenv(variable);
  if (text == nullptr) return;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), number);
  if (error != std::errc{} || *end != '\0') refuse(variable);
}

}  // namespace

Gpu Settings::gpu(std::uint32_t index) const {
  if (!machine->integrated_last.empty() && index == devices - 1) {
    return {.model = *find_architecture(machine->integrated_last), .integrated = true};
  }
  Architecture model = *architecture;
  if (machine->compute_units != 0) model.compute_units = machine->compute_units;
  if (machine->dies != 0 && model.dies > 1) model.dies = machine->dies;
  return {.model = model, .integrated = machine->integrated || model.integrated};
}

Settings settings_from_environment() {
  Settings settings;
  if (const char* name = std::getenv(kArchitectureVariable)) {
    settings.architecture = find_architecture(name);
    if (settings.architecture == nullptr) refuse(kArchitectureVariable);
  }
  if (const char* name = std::getenv(kMachineVariable)) {
    settings.machine = find_machine(name);
    if (settings.machine == nullptr) refuse(kMachineVariable);
  }
  read_number(kDevicesVariable, settings.devices);
  if (settings.devices == 0 || settings.devices > kDeviceLimit) refuse(kDevicesVariable);
  if (!settings.machine->integrated_last.empty()) settings.devices = std::max(settings.devices, 2U);
  read_number(kSeedVariable, settings.seed);
  unsigned strict = 0;
  read_number(kStrictVariable, strict);
  settings.scrutiny.strict = strict != 0;
  read_number(kCheckedVariable, settings.scrutiny.checked.bits);
  return settings;
}

}  // namespace hipsim
