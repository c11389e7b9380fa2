// As much of Xlib and GLX as it takes to get a context. The display has one screen and one
// configuration, and nothing can be drawn on it.

#include <dlfcn.h>

#include <array>
#include <cstddef>

#include "sim/machine/export.h"
#include "sim/opengl/context.h"

namespace hipsim {
namespace {

using Drawable = unsigned long;

// Xlib's macros read these members where its header has them.
struct Screen {
  std::array<std::byte, 16> unread{};
  Drawable root = 1;
} only_screen;

struct Display {
  std::array<std::byte, 216> unread{};
  const char* name = "hipsim:0";
  int default_screen = 0;
  int screen_count = 1;
  Screen* screens = &only_screen;
};

void* only_configuration = &only_screen;

thread_local struct {
  Display* display;
  Drawable drawable;
  GlContext* context;
} current{};

}  // namespace

GlContext& current_context() {
  if (current.context == nullptr) stop_at_gap("an OpenGL call without a current context");
  return *current.context;
}

HIPSIM_EXPORT Display* XOpenDisplay(const char*) { return new Display; }
HIPSIM_EXPORT int XDefaultScreen(Display* display) { return display->default_screen; }
HIPSIM_EXPORT int XCloseDisplay(Display* display) {
  delete display;
  return 0;
}

// No request fails, and no answer is allocated.
HIPSIM_EXPORT void* XSetErrorHandler(void*) { return nullptr; }
HIPSIM_EXPORT int XFree(void*) { return 1; }

HIPSIM_EXPORT void* glXChooseVisual(Display*, int, int*) { return only_configuration; }
HIPSIM_EXPORT void** glXChooseFBConfig(Display*, int, const int*, int* count) {
  *count = 1;
  return &only_configuration;
}
HIPSIM_EXPORT Drawable glXCreatePbuffer(Display*, void*, const int*) {
  return only_screen.root + 1;
}

HIPSIM_EXPORT GlContext* glXCreateContext(Display*, void*, GlContext*, int) {
  return new GlContext;
}
HIPSIM_EXPORT GlContext* glXCreateNewContext(Display*, void*, int, GlContext*, int) {
  return new GlContext;
}
// Contexts live as long as the process, since some thread may still have one as its current one.
HIPSIM_EXPORT void glXDestroyContext(Display*, GlContext*) {}
HIPSIM_EXPORT int glXIsDirect(Display*, GlContext*) { return 1; }

HIPSIM_EXPORT int glXMakeCurrent(Display* display, Drawable drawable, GlContext* context) {
  current = {context == nullptr ? nullptr : display, drawable, context};
  return 1;
}
HIPSIM_EXPORT int glXMakeContextCurrent(Display* display, Drawable drawable, Drawable /*read*/,
                                        GlContext* context) {
  return glXMakeCurrent(display, drawable, context);
}

HIPSIM_EXPORT Display* glXGetCurrentDisplay() { return current.display; }
HIPSIM_EXPORT Drawable glXGetCurrentDrawable() { return current.drawable; }
HIPSIM_EXPORT GlContext* glXGetCurrentContext() { return current.context; }

HIPSIM_EXPORT void* glXGetProcAddress(const char* name) {
  static void* const self = dlopen("libGL.so.1", RTLD_NOW | RTLD_NOLOAD);
  return dlsym(self, name);
}

}  // namespace hipsim
