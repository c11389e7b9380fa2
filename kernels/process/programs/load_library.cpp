// load_library FILE LOADS ENDING
// A program that is not linked with HIP, as an interpreter is not. It loads the first counter
// library that many times and runs its kernel. With the ending "loaded" it does not close the last
// one.
#include <dlfcn.h>

#include "kernels/process/counters.h"
#include "kernels/process/programs/protocol.h"

using namespace hipcts::programs;
using namespace hipcts::kernels;

namespace {

template <typename Function>
Function* find(void* library, const char* name) {
  void* const address = dlsym(library, name);
  if (address == nullptr) give_up(dlerror());
  return reinterpret_cast<Function*>(address);
}

void check_status(int status, const char* call) {
  if (status != 0) give_up(std::string(call) + " gave the HIP error " + std::to_string(status));
}

void check_counter_advances(void* library, unsigned addend) {
  unsigned before = 0;
  unsigned after = 0;
  check_status(find<SelectDevice>(library, "select_device")(chosen_device()), "select_device");
  check_status(find<ReadTotal>(library, "read_total")(&before), "read_total");
  check_status(find<AdvanceTotal>(library, "advance_total")(addend), "advance_total");
  check_status(find<ReadTotal>(library, "read_total")(&after), "read_total");
  const unsigned want = before * kFirstCounter.multiplier + addend;
  if (after != want) give_up("got " + std::to_string(after) + ", want " + std::to_string(want));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) give_up("usage: load_library FILE LOADS ENDING");
  const unsigned loads = std::stoul(argv[2]);
  const bool ends_loaded = std::string(argv[3]) == "loaded";
  for (unsigned load = 1; load <= loads; ++load) {
    void* const library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) give_up(dlerror());
    check_counter_advances(library, load);
    if (load == loads && ends_loaded) break;
    if (dlclose(library) != 0) give_up(dlerror());
  }
  return kSuccessStatus;
}
