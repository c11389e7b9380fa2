#include "sim/isa/report/reports.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "sim/isa/report/whereabouts.h"
#include "sim/machine/log.h"

namespace hipsim {

void Reports::print(Problem problem, const Wave& wave, unsigned lane, const Text& text) {
  log_line(fmt::format("{}: {}, in '{}'{}{}", kProblemNames[static_cast<int>(problem)], text.what,
                       wave.last->text, describe_culprit(wave, lane), text.details));
}

void Reports::conclude() const {
  if (seen_.empty()) return;
  log_line(fmt::format("ERROR SUMMARY: {} {} in this kernel{}", seen_.size(),
                       seen_.size() == 1 ? "error" : "errors",
                       seen_.size() > kMostPrinted ? ", of which the first are shown" : ""));
  // What the program has printed is kept, unless one of its threads is in the middle of that.
  if (ftrylockfile(stdout) == 0) std::fflush(stdout);
  _exit(kProblemExitStatus);
}

}  // namespace hipsim
