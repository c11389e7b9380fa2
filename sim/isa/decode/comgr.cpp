#include "sim/isa/decode/comgr.h"

#include <dlfcn.h>

#include "sim/machine/gap.h"

namespace hipsim {
namespace {

Comgr functions_of(void* library) {
  Comgr functions;
  const auto find = [library]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(library, name));
  };
  find(functions.create_disassembly_info, "amd_comgr_create_disassembly_info");
  find(functions.disassemble_instruction, "amd_comgr_disassemble_instruction");
  find(functions.create_data, "amd_comgr_create_data");
  find(functions.set_data, "amd_comgr_set_data");
  find(functions.release_data, "amd_comgr_release_data");
  find(functions.create_symbolizer_info, "amd_comgr_create_symbolizer_info");
  find(functions.destroy_symbolizer_info, "amd_comgr_destroy_symbolizer_info");
  find(functions.symbolize, "amd_comgr_symbolize");
  return functions;
}

// The program's own copy comes first: two LLVMs in one process clash.
Comgr open_comgr() {
  for (const int only_if_loaded : {RTLD_NOLOAD, 0}) {
    for (const char* file : {"libamd_comgr.so.3", "libamd_comgr.so.2"}) {
      void* library = dlopen(file, RTLD_LAZY | RTLD_NODELETE | only_if_loaded);
      if (library != nullptr) return functions_of(library);
    }
  }
  return {};
}

Comgr& loaded_comgr() {
  static Comgr loaded = open_comgr();
  return loaded;
}

}  // namespace

void load_comgr() { loaded_comgr(); }

const Comgr& comgr() {
  Comgr& loaded = loaded_comgr();
  // HIP may have loaded it since, from a folder that only HIP knows.
  if (loaded.create_data == nullptr) loaded = open_comgr();
  if (loaded.create_data == nullptr) {
    stop_at_gap("running a kernel without libamd_comgr.so.2 or .3, which decodes it");
  }
  return loaded;
}

}  // namespace hipsim
