#pragma once

namespace hipsim {

// What a thread has of OpenGL. Objects belong to the process, as if all contexts shared them.
struct GlContext {
  unsigned array_buffer = 0;
  unsigned error = 0;
};

// Stops the process if the thread has none, since OpenGL does not say what a call does then.
GlContext& current_context();

}  // namespace hipsim
