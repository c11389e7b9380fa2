// A library whose static object holds memory from the time it is loaded until it is unloaded.
#include <hip/hip_runtime.h>

#include <cstddef>

namespace {

constexpr std::size_t kBytes = 4096;

struct Workspace {
  Workspace() { allocated = hipMalloc(&memory, kBytes); }
  ~Workspace() {
    const hipError_t result = hipFree(memory);
    if (freed != nullptr) *freed = result;
  }

  void* memory = nullptr;
  hipError_t allocated;
  hipError_t* freed = nullptr;
} workspace;

}  // namespace

// Gives the constructor's result. The destructor's will go to `freed`.
extern "C" hipError_t get_workspace(void** memory, std::size_t* size, hipError_t* freed) {
  *memory = workspace.memory;
  *size = kBytes;
  workspace.freed = freed;
  return workspace.allocated;
}
