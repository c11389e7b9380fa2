// hipcc gl-devices-crash-on-a-foreign-context.hip -o gl-devices-crash-on-a-foreign-context && ./gl-devices-crash-on-a-foreign-context
// hipGLGetDevices tells which devices the current OpenGL context uses, whichever device is current.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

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

int run() {
  make_gl_context();
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  check(hipSetDevice(devices - 1));

  std::vector<int> drawing(devices, -1);
  unsigned count = 0;
  const hipError_t got = hipGLGetDevices(&count, drawing.data(), devices, hipGLDeviceListAll);
  need(std::count(drawing.begin(), drawing.end(), devices - 1) == 0,
       "another GPU to draw, or LIBGL_ALWAYS_SOFTWARE=1");
  printf("hipGLGetDevices where the current device does not draw: got %s, want any result\n",
         hipGetErrorName(got));
  return 0;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipGLGetDevices where the current device does not draw: got %s, want any result\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
