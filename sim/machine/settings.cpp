#include "sim/machine/settings.h"

#include <fmt/core.h>
#include <unistd.h>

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

Settings settings_from_environment() {
  Settings settings;
  if (const char* name = std::getenv(kArchitectureVariable)) {
    settings.architecture = find_architecture(name);
    if (settings.architecture == nullptr) refuse(kArchitectureVariable);
  }
  read_number(kDevicesVariable, settings.devices);
  if (settings.devices == 0 || settings.devices > kDeviceLimit) refuse(kDevicesVariable);
  read_number(kSeedVariable, settings.seed);
  return settings;
}

}  // namespace hipsim
