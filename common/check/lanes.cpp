#include "common/check/lanes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "common/check/report.h"
#include "common/check/values.h"
#include "common/device/named_kernel.h"
#include "common/hip/buffer.h"
#include "common/hip/device.h"
#include "common/hip/launch.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

std::uint64_t choose_callers(const Wave& wave, Random& random) {
  const std::uint64_t some = random.bits();
  const std::uint64_t others = random.bits();
  const std::uint64_t lower_half = low_bits(wave.size / 2);
  const std::uint64_t one = std::uint64_t{1} << random.below(wave.lanes.size());
  const std::array<std::uint64_t, 9> choices{some,       some | others,      some & others,
                                             lower_half, ~lower_half,        one,
                                             ~one,       0xAAAAAAAAAAAAAAAA, ~std::uint64_t{0}};
  return choices.at(random.below(choices.size()));
}

void form_groups(const Wave& wave, Callers callers, Random& random) {
  std::uint64_t active = low_bits(static_cast<int>(wave.lanes.size()));
  std::uint64_t first = ~std::uint64_t{0};
  if (callers >= Callers::one_group && wave.block >= kBlocksWhereAllCall) {
    active &= choose_callers(wave, random);
    if (callers == Callers::several_groups) first = choose_callers(wave, random);
  }
  const std::uint64_t second = ~first & choose_callers(wave, random);
  for (const std::uint64_t group : {first & active, second & active, ~(first | second) & active}) {
    for (std::uint64_t rest = group; rest != 0; rest &= rest - 1) {
      wave.lanes[std::countr_zero(rest)].group = group;
    }
  }
}

std::vector<Wave> split_into_waves(std::span<Lane> lanes, int block_threads) {
  const int size = device_properties().warpSize;
  std::vector<Wave> waves;
  for (int block = 0; !lanes.empty(); ++block) {
    for (int first = 0; first < block_threads; first += size) {
      const int count = std::min(size, block_threads - first);
      waves.push_back({lanes.first(count), size, block, first, block_threads});
      lanes = lanes.subspan(count);
    }
  }
  return waves;
}

void compare(const std::vector<Wave>& waves, const std::vector<std::uint64_t>& results,
             const LaneReference& want, Differences differences) {
  std::size_t thread = 0;
  std::size_t compared = 0;
  for (const Wave& wave : waves) {
    for (int index = 0; index < std::ssize(wave.lanes); ++index, ++thread) {
      const Lane& lane = wave.lanes[index];
      const LaneResult wanted = lane.group == 0 ? poisoned<std::uint64_t>() : want(wave, index);
      if (!wanted) continue;
      if (lane.group != 0) ++compared;
      if (results[thread] == *wanted) continue;
      differences.add(thread, [&] {
        return fmt::format("lane {} of {:#x}, value {:#x}, operand {}, width {}: got {}, want {}",
                           index, lane.group, lane.value, lane.operand, lane.width,
                           show_result(results[thread]), show(*wanted));
      });
    }
  }
  differences.report(compared);
}

}  // namespace

int Wave::width() const {
  const int widths = std::countr_zero(static_cast<unsigned>(size)) + 1;
  return 1 << block % widths;
}

std::uint64_t Wave::select(std::uint64_t mask,
                           const std::function<bool(const Lane&)>& condition) const {
  std::uint64_t selected = 0;
  for (int lane = 0; lane < std::ssize(lanes); ++lane) {
    if (has_lane(mask, lane) && condition(lanes[lane])) selected |= std::uint64_t{1} << lane;
  }
  return selected;
}

std::uint64_t Wave::voters(int lane) const {
  return select(lanes[lane].group, [](const Lane& other) { return other.value != 0; });
}

std::uint64_t Wave::matches(int lane) const {
  return select(lanes[lane].group,
                [&](const Lane& other) { return other.value == lanes[lane].value; });
}

void expect_lanes(const std::string& name, Callers callers, const DrawInputs& draw_inputs,
                  const LaneReference& want, std::source_location where) {
  const auto kernel = find_kernel<LaneArguments>(name);
  const unsigned blocks = by_level(24, 64, 4096);
  const dim3 block_3d = callers == Callers::whole_block ? dim3(8, 4, 4) : dim3(5, 3, 7);
  const Buffer<int> has_documented_type(1);
  Random random;
  for (const dim3 block : {dim3(device_properties().warpSize), block_3d}) {
    const unsigned threads = block.x * block.y * block.z;
    std::vector<Lane> lanes(std::size_t{blocks} * threads);
    const std::vector<Wave> waves = split_into_waves(lanes, static_cast<int>(threads));
    for (const Wave& wave : waves) {
      for (Lane& lane : wave.lanes) lane = {random.bits(), 0, 0, wave.width(), 0};
      form_groups(wave, callers, random);
      draw_inputs(wave, random);
    }
    const Buffer<Lane> inputs(lanes);
    const Buffer<std::uint64_t> results(lanes.size());
    launch(kernel, {blocks, block}, {inputs.data(), results.data(), has_documented_type.data()});
    compare(waves, results.read(), want,
            {fmt::format("{} in blocks of {}x{}x{}", name, block.x, block.y, block.z), where});
  }
  if (has_documented_type.read_one() != 1) {
    fail(name + ": the result does not have the documented type", where);
  }
}

void keep_random_values(const Wave& /*wave*/, Random& /*random*/) {}

void draw_predicates(const Wave& wave, Random& random) {
  const std::vector<std::uint32_t> truths{1, 2, 0x100, 0x10000, 0x80000000, 0xFFFFFFFF};
  const std::uint64_t one = std::uint64_t{1} << random.below(wave.lanes.size());
  const std::uint64_t votes =
      random.pick<std::uint64_t>({0, one, random.bits(), ~one, ~std::uint64_t{0}});
  for (int index = 0; index < std::ssize(wave.lanes); ++index) {
    Lane& lane = wave.lanes[index];
    // Lanes that don't call vote the other way, which shows if they are counted.
    const bool vote = has_lane(votes, index) == (lane.group != 0);
    lane.value = vote ? random.pick(truths) : 0;
  }
}

DrawInputs draw_repeating_values(int bytes) {
  return [bytes](const Wave& wave, Random& random) {
    const std::uint64_t usual = 0x4012345640123456 & low_bits(8 * bytes);
    const std::array<std::uint64_t, 3> flips{1, std::uint64_t{1} << (8 * bytes - 1),
                                             std::uint64_t{1} << 4 * bytes};
    const auto rarity = random.pick<std::uint64_t>({1, 2, 32, std::numeric_limits<int>::max()});
    for (Lane& lane : wave.lanes) {
      lane.value = usual ^ (random.below(rarity) == 0 ? flips.at(random.below(flips.size())) : 0);
    }
  };
}

}  // namespace hipcts
