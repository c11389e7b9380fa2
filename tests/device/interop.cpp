#include "common/check/bad_calls.h"
#include "common/harness.h"

namespace hipcts {
namespace {

// Real handles come from Vulkan or OpenGL; opengl.cpp has those of OpenGL.
CONFORMANCE_TABLE(BadInterop) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_handle{hipErrorInvalidValue, hipErrorInvalidHandle};
  add_bad_calls(
      "Interop",
      {{"hipImportExternalMemory", "NullDescription", invalid,
        [] { return hipImportExternalMemory(unread_output<hipExternalMemory_t>(), nullptr); }},
       {"hipExternalMemoryGetMappedBuffer", "NullMemory", no_handle,
        [] {
          return hipExternalMemoryGetMappedBuffer(unread_output<void*>(), nullptr,
                                                  unread_output<hipExternalMemoryBufferDesc>());
        }},
       {"hipDestroyExternalMemory", "Null", no_handle,
        [] { return hipDestroyExternalMemory(nullptr); }},
       {"hipImportExternalSemaphore", "NullDescription", invalid,
        [] {
          return hipImportExternalSemaphore(unread_output<hipExternalSemaphore_t>(), nullptr);
        }},
       {"hipSignalExternalSemaphoresAsync", "NullSemaphore", no_handle,
        [] {
          return hipSignalExternalSemaphoresAsync(unread_output<hipExternalSemaphore_t>(),
                                                  unread_output<hipExternalSemaphoreSignalParams>(),
                                                  1, nullptr);
        }},
       {"hipWaitExternalSemaphoresAsync", "NullSemaphore", no_handle,
        [] {
          return hipWaitExternalSemaphoresAsync(unread_output<hipExternalSemaphore_t>(),
                                                unread_output<hipExternalSemaphoreWaitParams>(), 1,
                                                nullptr);
        }},
       {"hipDestroyExternalSemaphore", "Null", no_handle,
        [] { return hipDestroyExternalSemaphore(nullptr); }},
       {"hipGraphicsUnregisterResource", "Null", no_handle,
        [] { return hipGraphicsUnregisterResource(nullptr); }},
       {"hipGraphicsSubResourceGetMappedArray", "NullResource", no_handle, [] {
          return hipGraphicsSubResourceGetMappedArray(unread_output<hipArray_t>(), nullptr, 0, 0);
        }}});
}

}  // namespace
}  // namespace hipcts
