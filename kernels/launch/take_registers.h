#pragma once

#include "common/device/portability.h"

// Makes a kernel for an AMD GPU take the named registers, and so all below them.
#if HIPCTS_AMD && defined(__HIP_DEVICE_COMPILE__)
#define TAKE_REGISTERS(...) asm volatile("" ::: __VA_ARGS__)
#else
#define TAKE_REGISTERS(...)
#endif
