#include "common/hip/attributes.h"

#include <fmt/format.h>

#include <string_view>

#include "common/hip/status.h"
#include "common/platform/undeclared.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

template <typename Member>
Member member_of(const AttributeValue& value) {
  Member member;
  std::memcpy(&member, &value, sizeof member);
  return member;
}

std::string describe_integer(const AttributeValue& value) {
  return std::to_string(member_of<int>(value));
}

// hipLaunchMemSyncDomainMap.
struct DomainMap {
  unsigned char default_domain;
  unsigned char remote_domain;
};

}  // namespace

std::string AttributeRow::short_name() const {
  return name + std::string_view("hipLaunchAttribute").size();
}

void AttributeRow::expect_same(const AttributeValue& got, const AttributeValue& want,
                               std::source_location where) const {
  count_values_checked(1);
  if (describe(got) == describe(want)) return;
  fail(fmt::format("{} is {}, want {}", name, describe(got), describe(want)), where);
}

// The window is empty, since a device may allow no larger one.
AttributeRow access_policy_window_row() {
  return {"hipLaunchAttributeAccessPolicyWindow", kAccessPolicyWindowId,
          [] {
            AttributeValue value{};
            value.accessPolicyWindow.hitRatio = 0.5F;
            value.accessPolicyWindow.hitProp = hipAccessPropertyStreaming;
            value.accessPolicyWindow.missProp = hipAccessPropertyNormal;
            return std::vector{value};
          },
          [](const AttributeValue& value) {
            const auto& window = value.accessPolicyWindow;
            return fmt::format("{} bytes at {}, {} of hits as {}, misses as {}", window.num_bytes,
                               window.base_ptr, window.hitRatio, static_cast<int>(window.hitProp),
                               static_cast<int>(window.missProp));
          }};
}

AttributeRow synchronization_policy_row() {
  return {"hipLaunchAttributeSynchronizationPolicy", kSynchronizationPolicyId,
          [] {
            return std::vector{attribute_value(kSyncBlocking), attribute_value(kSyncSpin),
                               attribute_value(kSyncYield), attribute_value(kSyncAuto)};
          },
          describe_integer};
}

AttributeRow priority_row() {
  return {"hipLaunchAttributePriority", kPriorityId,
          [] {
            int least = 0;
            int greatest = 0;
            REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
            return std::vector{attribute_value(greatest), attribute_value(least)};
          },
          describe_integer};
}

// Domain 0 is the only one that every device has.
AttributeRow mem_sync_domain_map_row() {
  return {"hipLaunchAttributeMemSyncDomainMap", kMemSyncDomainMapId,
          [] {
            require_runtime_for("hipLaunchAttributeMemSyncDomainMap", 7, 1);
            return std::vector{attribute_value(DomainMap{0, 0})};
          },
          [](const AttributeValue& value) {
            const auto map = member_of<DomainMap>(value);
            return fmt::format("default {} and remote {}", map.default_domain, map.remote_domain);
          }};
}

// hipLaunchMemSyncDomainRemote, then hipLaunchMemSyncDomainDefault.
AttributeRow mem_sync_domain_row() {
  return {"hipLaunchAttributeMemSyncDomain", kMemSyncDomainId,
          [] {
            require_runtime_for("hipLaunchAttributeMemSyncDomain", 7, 1);
            return std::vector{attribute_value(1), attribute_value(0)};
          },
          describe_integer};
}

}  // namespace hipcts
