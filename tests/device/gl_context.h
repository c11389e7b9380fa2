#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "common/hip/array.h"
#include "common/hip/device.h"
#include "common/program/outcome.h"

namespace hipcts {

// An OpenGL context that stays current until the process ends, or a skip if there can be none.
// It comes from GLX, since ROCm's runtime knows no other. The libraries are loaded here, so that
// the suite builds and runs without them.
class GlContext {
 public:
  static constexpr unsigned kTexture2D = 0x0DE1;

  GlContext() {
    void* const display = call<void*>("XOpenDisplay", nullptr);
    require_capability(display != nullptr, "an X display");
    // By default Xlib ends the process when the server refuses a request.
    call<void*>("XSetErrorHandler", +[](void*, void*) { return 0; });

    constexpr int kDrawableType = 0x8010, kPbufferBit = 4, kRgbaType = 0x8014;
    const int wanted[] = {kDrawableType, kPbufferBit, 0};
    int count = 0;
    void** const configs = call<void**>("glXChooseFBConfig", display,
                                        call<int>("XDefaultScreen", display), wanted, &count);
    require_capability(configs != nullptr && count > 0, "an X display with GLX");
    void* const config = configs[0];
    call<int>("XFree", configs);

    constexpr int kHeight = 0x8040, kWidth = 0x8041, kDirect = 1;
    const int size[] = {kWidth, 1, kHeight, 1, 0};
    const auto surface = call<unsigned long>("glXCreatePbuffer", display, config, size);
    void* const context =
        call<void*>("glXCreateNewContext", display, config, kRgbaType, nullptr, kDirect);
    require_capability(
        context != nullptr && call<int>("glXIsDirect", display, context) != 0 &&
            call<int>("glXMakeContextCurrent", display, surface, surface, context) != 0,
        "direct rendering with OpenGL");
  }

  // Each texel is four bytes.
  unsigned make_texture(const ArrayShape& shape,
                        const std::vector<reference::Bytes>& levels) const {
    constexpr unsigned kRgba = 0x1908, kUnsignedByte = 0x1401, kMaxLevel = 0x813D;
    constexpr int kRgba8 = 0x8058;
    const int count = static_cast<int>(levels.size());
    unsigned texture = 0;
    call("glGenTextures", 1, &texture);
    call("glBindTexture", kTexture2D, texture);
    call("glTexParameteri", kTexture2D, kMaxLevel, count - 1);
    for (int level = 0; level < count; ++level) {
      const ArrayShape size = shape.at_level(level);
      call("glTexImage2D", kTexture2D, level, kRgba8, static_cast<int>(size.width),
           static_cast<int>(size.height), 0, kRgba, kUnsignedByte, levels[level].data());
    }
    finish();
    return texture;
  }

  unsigned make_buffer(const reference::Bytes& bytes) const {
    constexpr unsigned kDynamicCopy = 0x88EA;
    unsigned buffer = 0;
    call("glGenBuffers", 1, &buffer);
    call("glBindBuffer", kArrayBuffer, buffer);
    call("glBufferData", kArrayBuffer, std::ssize(bytes), bytes.data(), kDynamicCopy);
    finish();
    return buffer;
  }

  reference::Bytes read_buffer(unsigned buffer, std::size_t size) const {
    reference::Bytes bytes(size);
    call("glBindBuffer", kArrayBuffer, buffer);
    call("glGetBufferSubData", kArrayBuffer, std::ptrdiff_t{0}, std::ssize(bytes), bytes.data());
    finish();
    return bytes;
  }

 private:
  static constexpr unsigned kArrayBuffer = 0x8892;

  // Global, since ROCm's runtime looks for Mesa's functions among the process's own.
  static void* load_library() {
    void* const library = dlopen("libGL.so.1", RTLD_NOW | RTLD_GLOBAL);
    require_capability(library != nullptr, "libGL.so.1");
    return library;
  }

  // libGL brings Xlib with it.
  template <typename Result = void, typename... Arguments>
  Result call(const std::string& name, Arguments... arguments) const {
    void* const function = dlsym(library_, name.c_str());
    require_capability(function != nullptr, name);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  void finish() const {
    call("glFinish");
    const auto error = call<unsigned>("glGetError");
    if (error != 0) throw HarnessError("OpenGL reports error " + std::to_string(error));
  }

  void* library_ = load_library();
};

}  // namespace hipcts
