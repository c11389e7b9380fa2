#include "sim/queue/sdma.h"

#include <numeric>
#include <vector>

#include "selftest/sim/queue/queue_fixture.h"

namespace hipsim {
namespace {

std::uint32_t low(const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer); }
std::uint32_t high(const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer) >> 32; }

class Sdma : public QueueTest {
 protected:
  void SetUp() override {
    std::iota(from.begin(), from.end(), 1);
    start({address_of(words), sizeof(words), address_of(read_pointer), address_of(write_pointer)},
          process_sdma_packets);
  }

  void submit(std::initializer_list<std::uint32_t> packets) {
    for (const std::uint32_t word : packets) {
      words[write_pointer / 4 % words.size()] = word;
      write_pointer += 4;
    }
    ring_doorbell(write_pointer);
  }

  void finish() {
    await([&] { return read_pointer == write_pointer; });
  }

  using Words = std::vector<std::uint32_t>;
  Words from = Words(4000);
  Words to = Words(4000);
  Words expected = Words(4000);
  std::array<std::uint32_t, 32> words{};
  std::atomic<std::uint64_t> read_pointer = 0;
  std::atomic<std::uint64_t> write_pointer = 0;
};

TEST_F(Sdma, CopiesAcrossMappings) {
  submit({1, 3000 * 4 - 1, 0, low(&from[2]), high(&from[2]), low(&to[1]), high(&to[1])});
  finish();
  std::iota(&expected[1], &expected[3001], 3);
  EXPECT_EQ(to, expected);
}

TEST_F(Sdma, CopiesABoxBetweenPitches) {
  // 2 x 2 x 2 words from (1, 1, 0) with pitches 10 and 100, to pitches 4 and 16.
  submit({0x4000'0401, low(from.data()), high(from.data()), 0x1'0001, 9 << 13, 99, low(to.data()),
          high(to.data()), 0, 3 << 13, 15, 0x1'0001, 1});
  finish();
  for (const auto& [index, value] : {std::pair{0, 12}, {4, 22}, {16, 112}, {20, 122}}) {
    expected[index] = value;
    expected[index + 1] = value + 1;
  }
  EXPECT_EQ(to, expected);
}

TEST_F(Sdma, ABoxHasItsPitchesElsewhereOnRdna4) {
  device.model = "gfx1201";
  submit({0x4000'0401, low(from.data()), high(from.data()), 0x1'0001, 9 << 16, 99, low(to.data()),
          high(to.data()), 0, 3 << 16, 15, 0x1'0000, 0});
  finish();
  expected[0] = 12;
  expected[4] = 22;
  EXPECT_EQ(to, expected);
}

TEST_F(Sdma, FillsWordsAfterPadding) {
  submit({0, 0x2'0000, 0xdead, 0xdead, 0x8000'000b, low(&to[1]), high(&to[1]), 42, 1999 * 4});
  finish();
  std::fill_n(&expected[1], 2000, 42);
  EXPECT_EQ(to, expected);
}

TEST_F(Sdma, PollHoldsBackWhatFollows) {
  std::atomic<std::uint32_t> gate = 0x11;
  submit({0xb000'0008, low(&gate), high(&gate), 0, 0x0f, 0x0fff'0004});
  submit({5, low(to.data()), high(to.data()), 9, 6, 9});
  linger();
  EXPECT_EQ(device.last_interrupt, 0U);
  gate = 0x10;
  finish();
  EXPECT_EQ(to[0], 9U);
  EXPECT_EQ(device.last_interrupt, 9U);
}

TEST_F(Sdma, StampsTheTimeAndDecrementsASignal) {
  std::uint64_t time = 0;
  std::uint64_t signal = std::uint64_t{1} << 32;
  submit({0x20d, low(&time), high(&time), 0x111, 0, 0, 0, 0});
  submit({47U << 25 | 10, low(&signal), high(&signal), ~0U, ~0U, 0, 0, 0});
  finish();
  EXPECT_GT(time, 0U);
  EXPECT_EQ(signal, 0xffff'ffffU);
}

TEST_F(Sdma, AStrayAddressIsAPageFault) {
  submit({1, 3, 0, low(from.data()), high(from.data()), 0x1230, 0});
  await([&] { return device.fault_address != 0; });
  EXPECT_EQ(device.fault_address, 0x1230U);
  EXPECT_EQ(read_pointer, 0U);
}

}  // namespace
}  // namespace hipsim
