#pragma once

namespace hipsim {

// AddressSanitizer's shared library refuses to start behind a preloaded one, which might replace
// malloc. The simulator replaces nothing that it needs.
inline constexpr const char* kAddressSanitizerOption = "verify_asan_link_order=0";

}  // namespace hipsim
