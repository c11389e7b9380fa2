#include "common/platform/memory.h"

#include "common/hip/device.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

// Templates, so that the branch for other headers is not compiled.
template <typename Attributes>
hipMemoryType type_field(const Attributes& attributes) {
  if constexpr (requires { attributes.type; }) {
    return attributes.type;
  } else {
    return attributes.memoryType;
  }
}

template <typename Type>
Type managed_type() {
  if constexpr (requires { Type::hipMemoryTypeManaged; }) return Type::hipMemoryTypeManaged;
  return Type::hipMemoryTypeHost;
}

template <typename Type>
bool is_unregistered([[maybe_unused]] Type type) {
  if constexpr (requires { Type::hipMemoryTypeUnregistered; }) {
    return type == Type::hipMemoryTypeUnregistered;
  }
  return false;
}

template <typename Properties>
hipMemAllocationHandleType& handle_type_field(Properties& properties) {
  if constexpr (requires { properties.requestedHandleTypes; }) {
    return properties.requestedHandleTypes;
  } else {
    return properties.requestedHandleType;
  }
}

template <typename Properties>
void set_max_size([[maybe_unused]] Properties& properties, [[maybe_unused]] std::size_t bytes) {
  if constexpr (requires { properties.maxSize; }) {
    require_runtime_for("hipMemPoolProps::maxSize", 6, 2);
    properties.maxSize = bytes;
  } else {
    end_test_for_undeclared("hipMemPoolProps::maxSize", Platforms::amd, 6, 2);
  }
}

template <typename Attribute>
bool virtual_memory_attribute() {
  if constexpr (requires { Attribute::hipDeviceAttributeVirtualMemoryManagementSupported; }) {
    return device_attribute(Attribute::hipDeviceAttributeVirtualMemoryManagementSupported) != 0;
  }
  if (header_version() < Version{5, 3}) return false;
  end_test_for_undeclared("hipDeviceAttributeVirtualMemoryManagementSupported", Platforms::both, 5,
                          3);
}

}  // namespace

void require_arrays() {
  require_capability(kNvidia || device_attribute(hipDeviceAttributeImageSupport) != 0, "images");
}

void require_memory_pools() {
  if (device_attribute(hipDeviceAttributeMemoryPoolsSupported) != 0) return;
  hipMemPool_t pool = nullptr;
  const hipError_t result = hipDeviceGetDefaultMemPool(&pool, settings().device);
  expect_error(result, {hipSuccess, hipErrorNotSupported}, "hipDeviceGetDefaultMemPool");
  require_capability(result == hipSuccess, "memory pools");
}

bool reports_virtual_memory() { return virtual_memory_attribute<hipDeviceAttribute_t>(); }

void require_virtual_memory() {
  require_capability(reports_virtual_memory(), "virtual memory management");
}

void skip_if_refused_for_fine_grain([[maybe_unused]] hipError_t result) {
#ifdef __HIP_PLATFORM_AMD__
  if (result != hipErrorOutOfMemory) return;
  static_cast<void>(hipGetLastError());
  require_capability(device_attribute(hipDeviceAttributeFineGrainSupport) != 0,
                     "fine-grained device memory");
#endif
}

unsigned fine_grained_flag() {
#ifdef hipDeviceMallocFinegrained
  return hipDeviceMallocFinegrained;
#else
  end_test_for_undeclared("hipDeviceMallocFinegrained", Platforms::amd, 5, 2);
#endif
}

unsigned uncached_flag() {
#ifdef hipDeviceMallocUncached
  return hipDeviceMallocUncached;
#else
  end_test_for_undeclared("hipDeviceMallocUncached", Platforms::amd, 5, 5);
#endif
}

hipMemoryType memory_type_of(const hipPointerAttribute_t& attributes) {
  return type_field(attributes);
}

hipMemoryType type_of_managed_memory() { return managed_type<hipMemoryType>(); }

bool has_unregistered_type(const hipPointerAttribute_t& attributes) {
  return is_unregistered(type_field(attributes));
}

hipMemAllocationHandleType& requested_handle_type(hipMemAllocationProp& properties) {
  return handle_type_field(properties);
}

void limit_pool_size(hipMemPoolProps& properties, std::size_t bytes) {
  set_max_size(properties, bytes);
}

}  // namespace hipcts
