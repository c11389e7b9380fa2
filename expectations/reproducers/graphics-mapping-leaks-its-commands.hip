// hipcc graphics-mapping-leaks-its-commands.hip -o graphics-mapping-leaks-its-commands && ./graphics-mapping-leaks-its-commands
// A resource can be mapped and unmapped for every frame, and the process holds no more for it.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <malloc.h>

#include <cstdio>
#include <cstdlib>

// This needs hip_runtime_api.h before it.
#include <hip/hip_gl_interop.h>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
  exit(2);
}

// libGL is loaded here, so that this builds without the headers of OpenGL and X.
template <typename Result = void*, typename... Arguments>
Result gl(const char* name, Arguments... arguments) {
  void* const library = dlopen("libGL.so.1", RTLD_NOW | RTLD_GLOBAL);
  need(library != nullptr, "libGL.so.1");
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

void make_gl_context() {
  void* const display = gl("XOpenDisplay", nullptr);
  need(display != nullptr, "an X display");
  const int pbuffer[] = {0x8010 /* GLX_DRAWABLE_TYPE */, 4, 0}, none[] = {0};
  int count = 0;
  void** const configs = gl<void**>("glXChooseFBConfig", display, 0, pbuffer, &count);
  need(count > 0, "GLX");
  void* const surface = gl("glXCreatePbuffer", display, *configs, none);
  void* const context =
      gl("glXCreateNewContext", display, *configs, 0x8014 /* GLX_RGBA_TYPE */, nullptr, 1);
  need(gl<int>("glXMakeContextCurrent", display, surface, surface, context), "an OpenGL context");
}

int main() {
  make_gl_context();
  unsigned buffer = 0, count = 0;
  gl<void>("glGenBuffers", 1, &buffer);
  gl<void>("glBindBuffer", 0x8892 /* GL_ARRAY_BUFFER */, buffer);
  gl<void>("glBufferData", 0x8892, 4096L, nullptr, 0x88EA /* GL_DYNAMIC_COPY */);
  int device = 0;
  hipGraphicsResource_t resource = nullptr;
  check(hipGLGetDevices(&count, &device, 1, hipGLDeviceListAll));
  check(hipGraphicsGLRegisterBuffer(&resource, buffer, hipGraphicsRegisterFlagsNone));

  const auto heap_after_1000_frames = [&]() -> long {
    for (int i = 0; i < 1000; ++i) {
      check(hipGraphicsMapResources(1, &resource, nullptr));
      check(hipGraphicsUnmapResources(1, &resource, nullptr));
    }
    check(hipDeviceSynchronize());
    return mallinfo2().uordblks;
  };
  const long before = heap_after_1000_frames();
  const long lost = (heap_after_1000_frames() - before) / 1000;
  printf("bytes of heap lost by each mapping and unmapping: got %ld, want 0\n", lost);
  return lost > 100;
}
