#pragma once

#include <hip/hip_runtime_api.h>

#include "common/platform/hip_api.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"

// hipRTC, with what differs between platforms and releases.
#ifdef __HIP_PLATFORM_NVIDIA__
#include <dlfcn.h>
#include <nvrtc.h>

namespace hipcts {

// NVRTC is large and comes apart from the driver, so it is loaded on first use: without it the
// suite still starts, and its tests skip.
inline void* nvrtc_function(const char* name) {
  void* const library = dlopen("libnvrtc.so.12", RTLD_NOW);
  if (library == nullptr) throw Skip(std::string("needs NVRTC: ") + dlerror());
  void* const function = dlsym(library, name);
  if (function == nullptr) throw Failure(dlerror());
  return function;
}

}  // namespace hipcts

#define HIPCTS_NVRTC(name) reinterpret_cast<decltype(&name)>(::hipcts::nvrtc_function(#name))
#define nvrtcAddNameExpression HIPCTS_NVRTC(nvrtcAddNameExpression)
#define nvrtcCompileProgram HIPCTS_NVRTC(nvrtcCompileProgram)
#define nvrtcCreateProgram HIPCTS_NVRTC(nvrtcCreateProgram)
#define nvrtcDestroyProgram HIPCTS_NVRTC(nvrtcDestroyProgram)
#define nvrtcGetErrorString HIPCTS_NVRTC(nvrtcGetErrorString)
#define nvrtcGetLoweredName HIPCTS_NVRTC(nvrtcGetLoweredName)
#define nvrtcGetPTX HIPCTS_NVRTC(nvrtcGetPTX)
#define nvrtcGetPTXSize HIPCTS_NVRTC(nvrtcGetPTXSize)
#define nvrtcGetProgramLog HIPCTS_NVRTC(nvrtcGetProgramLog)
#define nvrtcGetProgramLogSize HIPCTS_NVRTC(nvrtcGetProgramLogSize)
#define nvrtcVersion HIPCTS_NVRTC(nvrtcVersion)
#endif

#include <hip/hiprtc.h>

#include "api/rtc_stand_ins.h"

namespace hipcts {

// Where there is no linker, anything will do to reach the skip.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 50400000
using RtcLinkState = hiprtcLinkState;
using RtcLinkInput = hiprtcJITInputType;
inline constexpr auto kBitcodeInput = HIPRTC_JIT_INPUT_LLVM_BITCODE;
inline constexpr auto kBundledBitcodeInput = HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE;
inline constexpr auto kCubinInput = HIPRTC_JIT_INPUT_CUBIN;
inline constexpr auto kLinkingError = HIPRTC_ERROR_LINKING;
#else
using RtcLinkState = void*;
enum RtcLinkInput { kBitcodeInput, kBundledBitcodeInput, kCubinInput };
inline constexpr auto kLinkingError = HIPRTC_ERROR_INTERNAL_ERROR;
#endif

// An old architecture that every release compiles for. Its name appears in the code.
inline constexpr const char* kOldArchitecture = kNvidia ? "sm_80" : "gfx906";

}  // namespace hipcts
