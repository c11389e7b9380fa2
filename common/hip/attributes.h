#pragma once

#include <hip/hip_runtime_api.h>

#include <cstring>
#include <source_location>
#include <string>
#include <vector>

// The attributes that launches, streams and kernel nodes share.
namespace hipcts {

// hipLaunchAttributeID and hipLaunchAttributeValue, under the names that every release has.
using AttributeId = hipKernelNodeAttrID;
using AttributeValue = hipKernelNodeAttrValue;

// Not all headers name these. HIP and CUDA give them the same numbers.
inline const auto kAccessPolicyWindowId = static_cast<AttributeId>(1);
inline const auto kCooperativeId = static_cast<AttributeId>(2);
inline const auto kSynchronizationPolicyId = static_cast<AttributeId>(3);
inline const auto kPriorityId = static_cast<AttributeId>(8);
inline const auto kMemSyncDomainMapId = static_cast<AttributeId>(9);
inline const auto kMemSyncDomainId = static_cast<AttributeId>(10);
inline const auto kUnknownAttributeId = static_cast<AttributeId>(1000);

// hipSyncPolicyAuto, hipSyncPolicySpin, hipSyncPolicyYield and hipSyncPolicyBlockingSync.
enum SyncPolicy { kSyncAuto = 1, kSyncSpin, kSyncYield, kSyncBlocking };

// Every member of the union is at its start.
template <typename Member>
AttributeValue attribute_value(const Member& member) {
  AttributeValue value{};
  std::memcpy(static_cast<void*>(&value), &member, sizeof member);
  return value;
}

struct AttributeRow {
  const char* name;  // "hipLaunchAttributePriority"
  AttributeId id;
  // Valid ones, of which the first is not the default. Skips the test on a release without it.
  std::vector<AttributeValue> (*values)();
  std::string (*describe)(const AttributeValue&);

  std::string short_name() const;  // "Priority"
  void expect_same(const AttributeValue& got, const AttributeValue& want,
                   std::source_location where = std::source_location::current()) const;
};

// Functions, since tables of tests read them before main().
AttributeRow access_policy_window_row();
AttributeRow synchronization_policy_row();
AttributeRow priority_row();
AttributeRow mem_sync_domain_map_row();
AttributeRow mem_sync_domain_row();

}  // namespace hipcts
