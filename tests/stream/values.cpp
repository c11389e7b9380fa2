#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "common/platform/batch_operations.h"
#include "tests/stream/platform.h"

namespace hipcts {
namespace {

const Trait kWrites = covers("hipStreamWriteValue32", "hipStreamWriteValue64");

// The top bits are clear because HIP's NVIDIA headers take signed values.
constexpr std::uint32_t kNarrow = 0x71223344;
constexpr std::uint64_t kWide = 0x7566778899AABBCC;

void expect_writes_only_its_bytes(MemoryKind kind) {
  const Buffer<std::uint32_t> words(6, kind);
  const Stream stream;
  REQUIRE_HIP(hipStreamWriteValue32(stream, words.data(), kNarrow, 0));
  REQUIRE_HIP(hipStreamWriteValue64(stream, words.data() + 2, kWide, 0));
  REQUIRE_HIP(hipStreamWriteValue32(stream, words.data() + 5, 0, 0));
  stream.synchronize();
  const auto poison = poisoned<std::uint32_t>();
  expect_values("words", words.read(),
                {kNarrow, poison, kWide & 0xFFFFFFFF, kWide >> 32, poison, 0});
}

void expect_writes_in_order(const AnyStream& stream) {
  const Buffer<std::uint64_t> words(std::vector<std::uint64_t>(2), MemoryKind::pinned);
  const HeldStream held(stream);
  REQUIRE_HIP(hipStreamWriteValue64(stream, words.data(), kWide, 0));
  REQUIRE_HIP(hipStreamWriteValue32(stream, words.data() + 1, 1, 0));
  REQUIRE_HIP(hipStreamWriteValue32(stream, words.data() + 1, kNarrow, 0));
  held.linger();
  expect_all("while the stream is held", std::vector(words.host(), words.host() + 2), 0);
  held.release();
  REQUIRE_HIP(hipStreamSynchronize(stream));
  expect_values("after the release", words.read(), {kWide, kNarrow});
}

CONFORMANCE_TABLE(WriteValue) {
  for (const MemoryKind kind : {MemoryKind::device, MemoryKind::pinned, MemoryKind::registered}) {
    add_test(
        "WriteValue", fmt::format("ChangesOnlyItsBytesOf{}Memory", name_of(kind)),
        {kWrites,
         promises(
             "hipStreamWriteValue32 writes exactly four bytes, and hipStreamWriteValue64 eight.",
             hip_api("hipStreamWriteValue32") + hip_api("hipStreamWriteValue64"))},
        [kind] { expect_writes_only_its_bytes(kind); });
  }
  add_test_per_stream_kind(
      "WriteValue", "KeepsItsPlace", kWrites,
      promises("hipStreamWriteValue32 and hipStreamWriteValue64 write only after the stream's "
               "earlier work.",
               hip_api("hipStreamWriteValue32") + hip_api("hipStreamWriteValue64")),
      expect_writes_in_order);
}

struct Wait {
  RowName name;
  const char* condition;  // for the promise
  unsigned flags;
  std::uint64_t value;
  std::vector<std::uint64_t> unmet;  // contents that must not end the wait
  std::uint64_t met;
  std::uint64_t mask = ~std::uint64_t{0};
};

// A 64-bit wait gets these numbers shifted into its upper half.
const Wait kWaits[] = {
    {.name = "GteAtTheValue",
     .condition = "the word reaches the value",
     .flags = hipStreamWaitValueGte,
     .value = 100,
     .unmet = {0, 99},
     .met = 100},
    {.name = "GteAboveTheValue",
     .condition = "the word exceeds the value",
     .flags = hipStreamWaitValueGte,
     .value = 100,
     .unmet = {1},
     .met = 0x10000},
    {.name = "Eq",
     .condition = "the word equals the value",
     .flags = hipStreamWaitValueEq,
     .value = 100,
     .unmet = {99, 101},
     .met = 100},
    {.name = "And",
     .condition = "the word shares a set bit with the value",
     .flags = hipStreamWaitValueAnd,
     .value = 0b0110,
     .unmet = {0, 0b1001},
     .met = 0b0100},
    {.name = "Nor",
     .condition = "a bit is clear in both the word and the value",
     .flags = hipStreamWaitValueNor,
     .value = 0x7FFFFFFC,
     .unmet = {0xFFFFFFFF, 0x80000003},
     .met = 0x80000001},
    {.name = "MaskedGte",
     .condition = "the masked word reaches the value",
     .flags = hipStreamWaitValueGte,
     .value = 0x10,
     .unmet = {0xF0F},
     .met = 0x010,
     .mask = 0xFF},
    {.name = "MaskedEq",
     .condition = "the masked word equals the value",
     .flags = hipStreamWaitValueEq,
     .value = 0x10,
     .unmet = {0x011},
     .met = 0xF10,
     .mask = 0xFF},
    {.name = "MaskedAnd",
     .condition = "the masked word shares a set bit with the value",
     .flags = hipStreamWaitValueAnd,
     .value = 0xF10,
     .unmet = {0xF0F},
     .met = 0x010,
     .mask = 0xFF},
};

// The wait ends however the test does: `met` is stored on every path.
void expect_holds_until(const WatchableWord& word, const std::vector<std::uint64_t>& unmet,
                        std::uint64_t met, const std::function<hipError_t(hipStream_t)>& wait) {
  const Trail trail;
  const Stream stream(hipStreamNonBlocking);
  word.store(unmet.front());
  require_success(wait(stream), "enqueueing the wait");
  const auto meet = [met](const WatchableWord* watched) { watched->store(met); };
  std::unique_ptr<const WatchableWord, decltype(meet)> pending(&word, meet);
  trail.enqueue(stream, 1);
  for (const std::uint64_t contents : unmet) {
    word.store(contents);
    eventually([&] { return hipStreamQuery(stream) == hipSuccess; }, std::chrono::milliseconds(20));
    trail.expect(fmt::format("with {:#x} in memory", contents), {});
  }
  pending.reset();
  if (!trail.expect_soon(fmt::format("with {:#x} in memory", met), {1})) retire_process();
}

enum class WaitWidth { bits32, bits64 };

void expect_wait(const Wait& wait, WaitWidth width) {
  const bool wide = width == WaitWidth::bits64;
  const bool masked = ~wait.mask != 0;
  if (masked) require_amd("masks for waits");
  const WatchableWord word;
  // The lower half of a wide word is all ones for Nor, which looks for a zero anywhere.
  const std::uint64_t low = wait.flags == hipStreamWaitValueNor ? 0xFFFFFFFF : 0;
  const auto placed = [&](std::uint64_t bits) { return wide ? bits << 32 | low : bits; };
  std::vector<std::uint64_t> unmet;
  std::ranges::transform(wait.unmet, std::back_inserter(unmet), placed);
  expect_holds_until(word, unmet, placed(wait.met), [&](hipStream_t stream) {
    if (!wide)
      return hipStreamWaitValue32(stream, word.address(), wait.value, wait.flags, wait.mask);
    return hipStreamWaitValue64(stream, word.address(), placed(wait.value), wait.flags,
                                masked ? placed(wait.mask) : wait.mask);
  });
}

CONFORMANCE_TABLE(WaitValue) {
  for (const Wait& wait : kWaits) {
    const Trait level = from_level(&wait == kWaits ? Level::smoke : Level::standard);
    add_test("WaitValue32", fmt::format("HoldsUntil{}", wait.name),
             {covers("hipStreamWaitValue32"),
              promises(fmt::format("hipStreamWaitValue32 holds back later work until {}.",
                                   wait.condition),
                       hip_api("hipStreamWaitValue32")),
              from_row(wait.name), level},
             [&wait] { expect_wait(wait, WaitWidth::bits32); });
    add_test("WaitValue64", fmt::format("HoldsUntil{}", wait.name),
             {covers("hipStreamWaitValue64"),
              promises(fmt::format("hipStreamWaitValue64 holds back later work until {}.",
                                   wait.condition),
                       hip_api("hipStreamWaitValue64")),
              from_row(wait.name), level},
             [&wait] { expect_wait(wait, WaitWidth::bits64); });
  }
}

CONFORMANCE_TEST(WaitValue64, IsEndedByAWriteInAnotherStream,
                 covers("hipStreamWaitValue64", "hipStreamWriteValue64"),
                 promises("hipStreamWaitValue64 holds its stream until another stream's "
                          "hipStreamWriteValue64 meets it.",
                          hip_api("hipStreamWaitValue64") + hip_api("hipStreamWriteValue64"))) {
  const WatchableWord word;
  word.store(0);
  const Trail trail;
  const auto waiting = separate_stream();
  const HeldStream writing;
  trail.enqueue(writing, 1);
  REQUIRE_HIP(hipStreamWriteValue64(writing, word.address(), kWide, 0));
  REQUIRE_HIP(hipStreamWaitValue64(waiting, word.address(), kWide, hipStreamWaitValueEq, ~0ULL));
  trail.enqueue(waiting, 2);
  trail.expect_around_release(writing, {}, {1, 2});
  word.store(kWide);
}

CONFORMANCE_TEST(BatchMemOp, WritesEachValue, covers("hipStreamBatchMemOp"),
                 promises("hipStreamBatchMemOp makes each 32-bit and 64-bit write of its list, and "
                          "changes no other bytes.",
                          cuda_api("cuStreamBatchMemOp"))) {
  const Buffer<std::uint64_t> words(std::vector<std::uint64_t>(3, ~0ULL), MemoryKind::pinned);
  const Stream stream;
  std::vector batch{batched_write(words.data(), kWide), batched_write(words.data() + 2, kNarrow)};
  REQUIRE_HIP(hipStreamBatchMemOp(stream.get(), batch.size(), batch.data(), 0));
  stream.synchronize();
  expect_values("words", words.read(), {kWide, ~0ULL, 0xFFFFFFFF00000000 | kNarrow});
}

CONFORMANCE_TEST(
    BatchMemOp, HoldsTheStreamUntilItsWaitIsMet, covers("hipStreamBatchMemOp"),
    promises(
        "A wait in hipStreamBatchMemOp holds back later work until the memory equals its value.",
        cuda_api("cuStreamBatchMemOp"))) {
  const WatchableWord word;
  auto wait = batched_wait_for_equal(word.address(), kWide);
  expect_holds_until(word, {0, kWide + 1}, kWide,
                     [&](hipStream_t stream) { return hipStreamBatchMemOp(stream, 1, &wait, 0); });
}

CONFORMANCE_TEST(
    WaitValue64, RefusesAnUnknownCondition, covers("hipStreamWaitValue64"),
    promises("hipStreamWaitValue64 returns hipErrorInvalidValue for flags that name no comparison.",
             hip_api("hipStreamWaitValue64"))) {
  const WatchableWord word;
  word.store(0);
  EXPECT_HIP_ERROR(hipStreamWaitValue64(nullptr, word.address(), 0, 0x100, ~0ULL),
                   hipErrorInvalidValue);
}

CONFORMANCE_TABLE(BadValueCalls) {
  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "BadValue",
      {{"hipStreamWriteValue32", "NullAddress", invalid,
        [] { return hipStreamWriteValue32(nullptr, nullptr, 1, 0); }},
       {"hipStreamWriteValue64", "NullAddress", invalid,
        [] { return hipStreamWriteValue64(nullptr, nullptr, 1, 0); }},
       {"hipStreamWaitValue32", "NullAddress", invalid,
        [] { return hipStreamWaitValue32(nullptr, nullptr, 0, hipStreamWaitValueGte, ~0U); }},
       {"hipStreamWaitValue64", "NullAddress", invalid,
        [] { return hipStreamWaitValue64(nullptr, nullptr, 0, hipStreamWaitValueGte, ~0ULL); }},
       {"hipStreamBatchMemOp", "NullOperations", invalid,
        [] { return hipStreamBatchMemOp(nullptr, 1, nullptr, 0); }}});
}

}  // namespace
}  // namespace hipcts
