#include "sim/machine/sanitizer.h"

#include "sim/machine/export.h"

// For a program whose ASAN_OPTIONS were replaced after the launcher had added to them. The
// sanitizer reads that variable afterwards, and a program's own function comes before this one.
HIPSIM_EXPORT const char* __asan_default_options() { return hipsim::kAddressSanitizerOption; }
