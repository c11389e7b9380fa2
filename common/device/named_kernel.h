#pragma once

#include <string>

// Families of kernels that share one parameter type, for host-only tests to find by name. A .hip
// file adds only those whose functions its release declares.
namespace hipcts {
namespace detail {

void add_named_kernel(const std::string& name, const void* kernel);
const void* find_named_kernel(const std::string& name);

}  // namespace detail

template <typename Arguments>
bool add_kernel(const std::string& name, void (*kernel)(Arguments)) {
  detail::add_named_kernel(name, reinterpret_cast<const void*>(kernel));
  return true;
}

// Skips the test if there is none.
template <typename Arguments>
auto find_kernel(const std::string& name) {
  return reinterpret_cast<void (*)(Arguments)>(const_cast<void*>(detail::find_named_kernel(name)));
}

}  // namespace hipcts
