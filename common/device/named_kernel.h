#pragma once

#include <initializer_list>
#include <string>

// Families of kernels that share one parameter type, for host-only tests to find by name. A .hip
// file adds those whose functions its release declares, and names the others as left out.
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

bool leave_out_kernels(std::initializer_list<const char*> globs);

#define HIPCTS_LEFT_OUT_AT(line, ...) \
  static const bool kLeftOut##line = ::hipcts::leave_out_kernels({__VA_ARGS__})
#define HIPCTS_LEFT_OUT(line, ...) HIPCTS_LEFT_OUT_AT(line, __VA_ARGS__)
#define LEFT_OUT_KERNELS(...) HIPCTS_LEFT_OUT(__LINE__, __VA_ARGS__)

// Skips the test if it was left out. Any other unknown name is a HarnessError.
template <typename Arguments>
auto find_kernel(const std::string& name) {
  return reinterpret_cast<void (*)(Arguments)>(const_cast<void*>(detail::find_named_kernel(name)));
}

}  // namespace hipcts
