#include "sim/isa/report/wave_census.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/isa/report/source_lines.h"
#include "sim/isa/report/whereabouts.h"

namespace hipsim {

void WaveCensus::add(const Wave& wave) {
  if (wave.last->text.empty()) return;
  const std::lock_guard lock(mutex_);
  Crowd& crowd = by_address_[wave.last->address];
  if (crowd.waves++ > 0) return;
  crowd.at_barrier = wave.state == Wave::State::at_barrier;
  crowd.instruction = wave.last->text;
  crowd.first_group = *wave.group;
  crowd.first_rank = wave.index_in_group * wave.size + wave.first_lane();
}

std::string WaveCensus::describe(u64 groups_not_started) const {
  constexpr std::size_t kMostPlaces = 8;
  if (by_address_.empty()) return "";
  std::vector<std::pair<u64, Crowd>> places(by_address_.begin(), by_address_.end());
  std::ranges::stable_sort(places, std::greater(), [](const auto& at) { return at.second.waves; });
  const u64 entry = places[0].second.first_group.kernel_entry;
  std::string text = "interrupted in kernel " + function_at(entry);
  for (std::size_t i = 0; i < std::min(places.size(), kMostPlaces); ++i) {
    const auto& [address, crowd] = places[i];
    text += fmt::format(
        "\n  {} {} {} '{}', such as that of {}{}", crowd.waves, crowd.waves == 1 ? "wave" : "waves",
        crowd.at_barrier ? "waiting at" : "running at", crowd.instruction,
        describe_thread(crowd.first_group, crowd.first_rank), describe_code(address, entry));
  }
  if (places.size() > kMostPlaces) {
    text += fmt::format("\n  and waves at {} more instructions", places.size() - kMostPlaces);
  }
  if (groups_not_started > 0) {
    text += fmt::format("\n  blocks that have not started: {}", groups_not_started);
  }
  return text;
}

}  // namespace hipsim
