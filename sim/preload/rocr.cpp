// Watches what HIP allocates from ROCr, for reports. Every call goes on unchanged.

#include <hsa/hsa_ext_amd.h>

#include "sim/machine/allocations.h"
#include "sim/machine/code_objects.h"
#include "sim/machine/export.h"
#include "sim/preload/interposing.h"

namespace hipsim {
namespace {

struct Rocr {
  decltype(&::hsa_init) init = nullptr;
  decltype(&::hsa_amd_memory_pool_allocate) pool_allocate = nullptr;
  decltype(&::hsa_amd_memory_pool_free) pool_free = nullptr;
  decltype(&::hsa_memory_free) free = nullptr;
  decltype(&::hsa_amd_svm_attributes_set) set_attributes = nullptr;
};

Rocr found_rocr;

// A HIP that was loaded with RTLD_LOCAL, as by Python, has ROCr only among its own libraries.
void* symbol_for(const void* caller, const char* name) {
  if (void* const next = next_definition<void>(name)) return next;
  Dl_info library{};
  void* const handle =
      dladdr(caller, &library) != 0 ? dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (handle == nullptr) return nullptr;
  void* const symbol = dlsym(handle, name);
  dlclose(handle);
  return symbol;
}

// At each hsa_init, since ROCr may have been loaded anew. While it is unloaded, nothing is found.
const Rocr& find_rocr(const void* caller) {
  const auto find = [caller]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(symbol_for(caller, name));
  };
  find(found_rocr.pool_allocate, "hsa_amd_memory_pool_allocate");
  find(found_rocr.pool_free, "hsa_amd_memory_pool_free");
  find(found_rocr.free, "hsa_memory_free");
  find(found_rocr.set_attributes, "hsa_amd_svm_attributes_set");
  find(found_rocr.init, "hsa_init");
  use_list_of_code_objects(static_cast<const r_debug*>(symbol_for(caller, "_amdgpu_r_debug")));
  return found_rocr;
}

// Another library may have started ROCr through dlsym.
const Rocr& rocr(const void* caller) {
  return found_rocr.init != nullptr ? found_rocr : find_rocr(caller);
}

}  // namespace

HIPSIM_EXPORT hsa_status_t hsa_init() { return find_rocr(__builtin_return_address(0)).init(); }

HIPSIM_EXPORT hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t memory_pool,
                                                        std::size_t size, std::uint32_t flags,
                                                        void** ptr) {
  const hsa_status_t status =
      rocr(__builtin_return_address(0)).pool_allocate(memory_pool, size, flags, ptr);
  if (status == HSA_STATUS_SUCCESS) note_allocation({reinterpret_cast<std::uint64_t>(*ptr), size});
  return status;
}

HIPSIM_EXPORT hsa_status_t hsa_amd_memory_pool_free(void* ptr) {
  note_free(reinterpret_cast<std::uint64_t>(ptr));
  return rocr(__builtin_return_address(0)).pool_free(ptr);
}

HIPSIM_EXPORT hsa_status_t hsa_memory_free(void* ptr) {
  note_free(reinterpret_cast<std::uint64_t>(ptr));
  return rocr(__builtin_return_address(0)).free(ptr);
}

// HIP gives this kind of access only to new managed memory, which munmap later frees.
HIPSIM_EXPORT hsa_status_t hsa_amd_svm_attributes_set(void* ptr, std::size_t size,
                                                      hsa_amd_svm_attribute_pair_t* attribute_list,
                                                      std::size_t attribute_count) {
  const hsa_status_t status =
      rocr(__builtin_return_address(0)).set_attributes(ptr, size, attribute_list, attribute_count);
  if (status == HSA_STATUS_SUCCESS && attribute_count > 0 &&
      attribute_list->attribute == HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE) {
    note_allocation({reinterpret_cast<std::uint64_t>(ptr), size});
  }
  return status;
}

}  // namespace hipsim
