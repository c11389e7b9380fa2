#pragma once

namespace hipsim {

// From now on, Ctrl-C and SIGTERM first let running dispatches say where they are. A signal that
// the program handles or ignores is left to it.
void catch_interruptions();

bool is_interrupted();

// While one exists, an interruption waits.
class RunningDispatch {
 public:
  RunningDispatch();
  RunningDispatch(const RunningDispatch&) = delete;
  RunningDispatch& operator=(const RunningDispatch&) = delete;
  ~RunningDispatch();
};

}  // namespace hipsim
