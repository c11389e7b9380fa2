#include <set>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/hip/any_stream.h"
#include "tests/stream/platform.h"

namespace hipcts {
namespace {

const Citation kStreamIds = hip_api("hipStreamGetId") + cuda_api("cudaStreamGetId");

unsigned long long id_of(hipStream_t stream) {
  auto id = poisoned<unsigned long long>();
  REQUIRE_HIP(hipStreamGetId(stream, &id));
  if (id == poisoned<unsigned long long>()) throw Failure("hipStreamGetId gave no ID");
  return id;
}

CONFORMANCE_TABLE(StreamIds) {
  add_test_per_stream_kind(
      "StreamGetId", "StaysTheSame", covers("hipStreamGetId"),
      promises("A stream's ID does not change when it works, or other streams are made.",
               kStreamIds),
      [](const AnyStream& stream) {
        const auto id = id_of(stream);
        const Stream other;
        expect_stream_works(stream);
        expect_number("the ID", id_of(stream), id);
      });
}

// A new stream often lands at the address of the last one, and shares a hardware queue with others.
CONFORMANCE_TEST(StreamGetId, IsNeverGivenTwice, covers("hipStreamGetId"),
                 promises("No two streams of a program have the same ID, even if one has been "
                          "destroyed.",
                          kStreamIds),
                 from_level(Level::standard)) {
  std::vector<unsigned long long> ids{id_of(nullptr), id_of(hipStreamPerThread)};
  on_thread([&] { ids.push_back(id_of(hipStreamPerThread)); });
  for (int round = 0; round < by_level(2, 3, 100); ++round) {
    const std::array<Stream, 5> streams{Stream(), Stream(), Stream(hipStreamNonBlocking), Stream(),
                                        Stream()};
    for (const Stream& stream : streams) ids.push_back(id_of(stream));
  }
  expect_number("different IDs", std::set(ids.begin(), ids.end()).size(), ids.size());
}

CONFORMANCE_TEST(StreamGetId, IsTheSameForEveryNameOfAStream, covers("hipStreamGetId"),
                 promises("The null stream has one ID, on every thread and as hipStreamLegacy.",
                          kStreamIds + cuda_api("Stream synchronization behavior")),
                 from_level(Level::standard)) {
  const auto id = id_of(nullptr);
  on_thread([&] { expect_number("the ID on another thread", id_of(nullptr), id); });
  expect_number("the ID of hipStreamLegacy", id_of(legacy_stream()), id);
}

CONFORMANCE_TABLE(BadStreamIds) {
  add_bad_calls("StreamIds", {{"hipStreamGetId", "NullOutput", Errors{hipErrorInvalidValue},
                               [] { return hipStreamGetId(nullptr, nullptr); }}});
}

}  // namespace
}  // namespace hipcts
