#include "sim/machine/gap.h"

#include <fmt/core.h>
#include <unistd.h>

#include "sim/machine/log.h"

namespace hipsim {

void stop_at_gap(std::string_view what) {
  log_line(fmt::format("not simulated: {}", what));
  _exit(kGapExitStatus);
}

void stop_at_gap(std::string_view kind, std::uint64_t number) {
  stop_at_gap(fmt::format("{} {:#x}", kind, number));
}

}  // namespace hipsim
