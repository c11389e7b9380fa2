#include "sim/machine/gap.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace hipsim {

void stop_at_gap(std::string_view what) {
  fmt::print(stderr, "hipsim: not simulated: {}\n", what);
  _exit(kGapExitStatus);
}

void stop_at_gap(std::string_view kind, std::uint64_t number) {
  stop_at_gap(fmt::format("{} {:#x}", kind, number));
}

}  // namespace hipsim
