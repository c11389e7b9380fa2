#include "common/platform/memory.h"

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
std::optional<Attribute> virtual_memory_enumerator() {
  if constexpr (requires { Attribute::hipDeviceAttributeVirtualMemoryManagementSupported; }) {
    return Attribute::hipDeviceAttributeVirtualMemoryManagementSupported;
  }
  if (header_version() < Version{5, 3}) return std::nullopt;
  end_test_for_undeclared("hipDeviceAttributeVirtualMemoryManagementSupported", Platforms::both, 5,
                          3);
}

}  // namespace

std::optional<hipDeviceAttribute_t> virtual_memory_attribute() {
  return virtual_memory_enumerator<hipDeviceAttribute_t>();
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
