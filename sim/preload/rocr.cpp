// Watches what HIP allocates from ROCr, for reports. Every call goes on unchanged.

#include <hsa/hsa_ext_amd.h>

#include "sim/machine/allocations.h"
#include "sim/machine/code_objects.h"
#include "sim/machine/export.h"
#include "sim/preload/interposing.h"
#include "sim/preload/process.h"

namespace hipsim {
namespace {

void* symbol_seen_from(const void* code, const char* name) {
  Dl_info library{};
  if (dladdr(code, &library) == 0) return nullptr;
  void* const handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  void* const symbol = dlsym(handle, name);
  dlclose(handle);
  return symbol;
}

// A HIP that was loaded with RTLD_LOCAL, as by Python, has ROCr among its own libraries only. It is
// looked up each time, since it may also be unloaded.
template <typename Function>
Function* rocr_function(const char* name, const void* caller) {
  Function* const next = next_definition<Function>(name);
  return next != nullptr ? next : reinterpret_cast<Function*>(symbol_seen_from(caller, name));
}

#define ROCR_FUNCTION(name) \
  hipsim::rocr_function<decltype(name)>(#name, __builtin_return_address(0))

hsa_status_t free_with(hsa_status_t (*free)(void*), void* memory) {
  const std::optional<Allocation> freed = note_free(reinterpret_cast<std::uint64_t>(memory));
  const hsa_status_t status = free(memory);
  if (freed && status == HSA_STATUS_SUCCESS) Process::quarantine_if_checked(*freed);
  return status;
}

}  // namespace
}  // namespace hipsim

HIPSIM_EXPORT hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t memory_pool,
                                                        std::size_t size, std::uint32_t flags,
                                                        void** ptr) {
  const auto allocate = ROCR_FUNCTION(hsa_amd_memory_pool_allocate);
  [[maybe_unused]] static const bool once = [&] {
    hipsim::use_list_of_code_objects(static_cast<const r_debug*>(
        hipsim::symbol_seen_from(reinterpret_cast<const void*>(allocate), "_amdgpu_r_debug")));
    return true;
  }();
  const hsa_status_t status = allocate(memory_pool, size, flags, ptr);
  if (status == HSA_STATUS_SUCCESS) {
    hipsim::note_allocation({reinterpret_cast<std::uint64_t>(*ptr), size});
  }
  return status;
}

HIPSIM_EXPORT hsa_status_t hsa_amd_memory_pool_free(void* ptr) {
  return hipsim::free_with(ROCR_FUNCTION(hsa_amd_memory_pool_free), ptr);
}

HIPSIM_EXPORT hsa_status_t hsa_memory_free(void* ptr) {
  return hipsim::free_with(ROCR_FUNCTION(hsa_memory_free), ptr);
}

// HIP gives this kind of access only to new managed memory, which munmap later frees.
HIPSIM_EXPORT hsa_status_t hsa_amd_svm_attributes_set(void* ptr, std::size_t size,
                                                      hsa_amd_svm_attribute_pair_t* attribute_list,
                                                      std::size_t attribute_count) {
  const hsa_status_t status =
      ROCR_FUNCTION(hsa_amd_svm_attributes_set)(ptr, size, attribute_list, attribute_count);
  if (status == HSA_STATUS_SUCCESS && attribute_count > 0 &&
      attribute_list->attribute == HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE) {
    hipsim::note_allocation({reinterpret_cast<std::uint64_t>(ptr), size});
  }
  return status;
}
