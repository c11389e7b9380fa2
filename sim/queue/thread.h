#pragma once

#include <functional>
#include <thread>

namespace hipsim {

// Starts a thread that stands for hardware: it takes none of the program's signals, and does not
// inherit its floating-point modes. `name` is what debuggers show, in at most 15 characters.
std::thread start_hardware_thread(const char* name, std::function<void()> body);

}  // namespace hipsim
