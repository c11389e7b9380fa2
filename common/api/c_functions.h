#pragma once

// What the rows of the generated api/c_functions.inc need. Each row is
//   HIP_FUNCTION(Result, "name", symbol, major, minor, (parameters), (names),
//   HIP_ARGUMENT(name)...)
// for a C function of the table that these headers declare, and that HIP exports from that release.
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include <type_traits>

#if __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif

// For host compilers HIP defines this as nothing, which breaks libstdc++'s [[gnu::__noinline__]].
#undef __noinline__
