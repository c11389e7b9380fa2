#include "common/hip/attributes.h"

#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/hip/any_stream.h"
#include "tests/stream/platform.h"

namespace hipcts {
namespace {

const Citation kStreamAttributes = hip_api("hipStreamSetAttribute") +
                                   hip_api("hipStreamGetAttribute") +
                                   hip_api("hipLaunchAttributeID");
const Citation kCopiedAttributes =
    hip_api("hipStreamCopyAttributes") + cuda_api("cudaStreamCopyAttributes");

AttributeValue attribute_of(hipStream_t stream, AttributeId id) {
  auto value = poisoned<AttributeValue>();
  REQUIRE_HIP(hipStreamGetAttribute(stream, id, &value));
  return value;
}

void set_attribute(hipStream_t stream, AttributeId id, const AttributeValue& value) {
  REQUIRE_HIP(hipStreamSetAttribute(stream, id, &value));
}

void expect_kept(const AttributeRow& row, hipStream_t stream) {
  for (const AttributeValue& value : row.values()) {
    set_attribute(stream, row.id, value);
    row.expect_same(attribute_of(stream, row.id), value);
  }
}

void expect_copied(const AttributeRow& row) {
  const Stream source;
  const Stream destination;
  for (const AttributeValue& value : row.values()) {
    set_attribute(source, row.id, value);
    REQUIRE_HIP(hipStreamCopyAttributes(destination.get(), source.get()));
    row.expect_same(attribute_of(destination, row.id), value);
    row.expect_same(attribute_of(source, row.id), value);
  }
}

CONFORMANCE_TABLE(StreamAttributes) {
  const Trait both = covers("hipStreamSetAttribute", "hipStreamGetAttribute");
  for (const AttributeRow& row :
       {access_policy_window_row(), synchronization_policy_row(), priority_row(),
        mem_sync_domain_map_row(), mem_sync_domain_row()}) {
    add_test("StreamSetAttribute", "Keeps" + row.short_name(),
             {both, from_level(Level::standard),
              promises(fmt::format("hipStreamGetAttribute gives each value of {} that is set.",
                                   row.name),
                       kStreamAttributes)},
             [row] { expect_kept(row, Stream()); });
    add_test("StreamCopyAttributes", "Copies" + row.short_name(),
             {covers("hipStreamCopyAttributes"), from_level(Level::standard),
              promises(fmt::format("hipStreamCopyAttributes gives the destination the source's {}.",
                                   row.name),
                       kCopiedAttributes)},
             [row] { expect_copied(row); });
  }
  // The last policy is the default, so a stream that outlives the test is left as it was.
  add_test_per_stream_kind(
      "StreamSetAttribute", "KeepsThePolicy", both,
      promises("Every kind of stream keeps each synchronization policy.", kStreamAttributes),
      [](const AnyStream& stream) { expect_kept(synchronization_policy_row(), stream); });
}

CONFORMANCE_TEST(StreamSetAttribute, LeavesOtherStreamsAtTheDefault,
                 covers("hipStreamSetAttribute", "hipStreamGetAttribute"),
                 promises("A stream has hipSyncPolicyAuto until its own policy is set.",
                          kStreamAttributes + hip_api("hipSynchronizationPolicy"))) {
  const AttributeRow policy = synchronization_policy_row();
  const Stream earlier;
  const Stream changed;
  set_attribute(changed, policy.id, attribute_value(kSyncYield));
  const Stream later;
  for (const hipStream_t stream : {earlier.get(), later.get()}) {
    policy.expect_same(attribute_of(stream, policy.id), attribute_value(kSyncAuto));
  }
}

CONFORMANCE_TEST(StreamSetAttribute, EachPolicyStillWaits, covers("hipStreamSetAttribute"),
                 promises("hipStreamSynchronize waits for the stream's work under each policy.",
                          hip_api("hipSynchronizationPolicy") + hip_api("hipStreamSynchronize")),
                 from_level(Level::standard)) {
  const Stream stream(hipStreamNonBlocking);
  for (const SyncPolicy policy : {kSyncSpin, kSyncYield, kSyncBlocking, kSyncAuto}) {
    set_attribute(stream, kSynchronizationPolicyId, attribute_value(policy));
    const Trail trail;
    const HeldStream held(stream);
    trail.enqueue(stream, 1);
    held.expect_blocks(fmt::format("hipStreamSynchronize under policy {}", int{policy}),
                       [&] { return hipStreamSynchronize(stream); });
    trail.expect("after the wait", {1});
  }
}

CONFORMANCE_TEST(StreamGetAttribute, GivesThePriorityOfCreation, covers("hipStreamGetAttribute"),
                 promises("hipStreamAttributePriority is the priority that a stream was made with.",
                          kStreamAttributes + hip_api("hipStreamCreateWithPriority"))) {
  const AttributeRow priority = priority_row();
  priority.expect_same(attribute_of(Stream(), priority.id), attribute_value(0));
  priority.expect_same(attribute_of(separate_stream(), priority.id), priority.values().front());
}

CONFORMANCE_TEST(StreamCopyAttributes, CopiesThePriorityOfCreation,
                 covers("hipStreamCopyAttributes"),
                 promises("hipStreamCopyAttributes gives the destination the priority that the "
                          "source was made with.",
                          kCopiedAttributes),
                 from_level(Level::standard)) {
  const AttributeRow priority = priority_row();
  const auto source = separate_stream();
  const Stream destination;
  REQUIRE_HIP(hipStreamCopyAttributes(destination.get(), source.get()));
  priority.expect_same(attribute_of(destination, priority.id), priority.values().front());
}

CONFORMANCE_TEST(StreamCopyAttributes, LeavesTheStreamsIndependent,
                 covers("hipStreamCopyAttributes"),
                 promises("After hipStreamCopyAttributes, a change of the source does not reach "
                          "the destination.",
                          kCopiedAttributes)) {
  const AttributeRow policy = synchronization_policy_row();
  const Stream source;
  const Stream destination;
  set_attribute(source, policy.id, attribute_value(kSyncYield));
  REQUIRE_HIP(hipStreamCopyAttributes(destination.get(), source.get()));
  set_attribute(source, policy.id, attribute_value(kSyncSpin));
  policy.expect_same(attribute_of(destination, policy.id), attribute_value(kSyncYield));
}

CONFORMANCE_TABLE(BadStreamAttributes) {
  const Errors invalid{hipErrorInvalidValue};
  const auto set = [](AttributeId id, int integer) {
    const AttributeValue value = attribute_value(integer);
    return hipStreamSetAttribute(hipStreamPerThread, id, &value);
  };
  const auto get = [](AttributeId id) {
    return hipStreamGetAttribute(hipStreamPerThread, id, unread_output<AttributeValue>());
  };
  add_bad_calls("StreamAttributes",
                {{"hipStreamSetAttribute", "NullValue", invalid,
                  [] { return hipStreamSetAttribute(nullptr, kSynchronizationPolicyId, nullptr); }},
                 {"hipStreamSetAttribute", "AnUnknownAttribute", invalid,
                  [=] { return set(kUnknownAttributeId, 1); }},
                 {"hipStreamSetAttribute", "AnAttributeOfLaunches", invalid,
                  [=] { return set(kCooperativeId, 1); }},
                 {"hipStreamSetAttribute", "AnUnknownPolicy", invalid,
                  [=] { return set(kSynchronizationPolicyId, kSyncBlocking + 1); }},
                 {"hipStreamGetAttribute", "NullOutput", invalid,
                  [] { return hipStreamGetAttribute(nullptr, kSynchronizationPolicyId, nullptr); }},
                 {"hipStreamGetAttribute", "AnUnknownAttribute", invalid,
                  [=] { return get(kUnknownAttributeId); }},
                 {"hipStreamGetAttribute", "AnAttributeOfLaunches", invalid,
                  [=] { return get(kCooperativeId); }}});
}

}  // namespace
}  // namespace hipcts
