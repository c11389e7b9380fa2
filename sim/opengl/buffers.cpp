// OpenGL's buffer objects, and Mesa's calls that share them. Each is memory of the first GPU, which
// this library gets from the driver like any other client.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <deque>
#include <mutex>
#include <utility>

#include "sim/driver/kfd.h"
#include "sim/machine/export.h"
#include "sim/machine/settings.h"
#include "sim/opengl/context.h"

namespace hipsim {
namespace {

constexpr unsigned kArrayBuffer = 0x8892;
constexpr unsigned kBufferSize = 0x8764;
enum GlError : unsigned { invalid_value = 0x501, invalid_operation = 0x502, out_of_memory = 0x505 };

// From mesa_glinterop.h, as far as version 1 of each is used for a buffer.
enum InteropResult { success = 0, out_of_resources = 1, invalid_context = 6, invalid_object = 8 };

struct InteropDevice {
  std::uint32_t version, pci_domain, pci_bus, pci_device, pci_function, vendor_id, device_id;
};

struct InteropRequest {
  std::uint32_t version, target, object;
};

struct InteropExport {
  std::uint32_t version;
  int dma_buffer;
  unsigned internal_format;
  std::ptrdiff_t offset, size;
};

struct BufferObject {
  int dma_buffer = -1;
  std::byte* bytes = nullptr;
  std::ptrdiff_t size = 0;
};

std::mutex buffers_mutex;
std::deque<BufferObject> buffers;  // names count from 1

BufferObject* buffer_named(unsigned name) {
  return name - 1 < buffers.size() ? &buffers[name - 1] : nullptr;
}

void set_error(GlError error) {
  if (current_context().error == 0) current_context().error = error;
}

BufferObject* bound_buffer(unsigned target) {
  if (target != kArrayBuffer) stop_at_gap("OpenGL buffer target", target);
  BufferObject* buffer = buffer_named(current_context().array_buffer);
  if (buffer == nullptr) set_error(invalid_operation);
  return buffer;
}

// Empty if the driver refuses.
BufferObject allocate_store(std::ptrdiff_t size) {
  static const int driver = open("/dev/kfd", O_RDWR | O_CLOEXEC);
  kfd_ioctl_alloc_memory_of_gpu_args memory{};
  memory.size = size;
  memory.gpu_id = kFirstGpuId;
  memory.flags = KFD_IOC_ALLOC_MEM_FLAGS_VRAM | KFD_IOC_ALLOC_MEM_FLAGS_PUBLIC |
                 KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE;
  if (ioctl(driver, AMDKFD_IOC_ALLOC_MEMORY_OF_GPU, &memory) != 0) return {};
  ExportDmaBufferArgs exported{.handle = memory.handle, .flags = O_RDWR | O_CLOEXEC, .fd = -1};
  ioctl(driver, AMDKFD_IOWR(kExportDmaBufferRequest, ExportDmaBufferArgs), &exported);
  kfd_ioctl_free_memory_of_gpu_args handle{memory.handle};
  ioctl(driver, AMDKFD_IOC_FREE_MEMORY_OF_GPU, &handle);

  void* bytes = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, exported.fd, 0);
  if (bytes != MAP_FAILED) return {exported.fd, static_cast<std::byte*>(bytes), size};
  close(exported.fd);
  return {};
}

}  // namespace

HIPSIM_EXPORT unsigned glGetError() { return std::exchange(current_context().error, 0); }

// Every call has done its work when it returns.
HIPSIM_EXPORT void glFinish() { current_context(); }
HIPSIM_EXPORT void glFlush() { current_context(); }

HIPSIM_EXPORT void glGenBuffers(int count, unsigned* names) {
  const std::lock_guard lock(buffers_mutex);
  for (int i = 0; i < count; ++i) {
    buffers.emplace_back();
    names[i] = buffers.size();
  }
}

HIPSIM_EXPORT unsigned char glIsBuffer(unsigned name) {
  const std::lock_guard lock(buffers_mutex);
  return buffer_named(name) != nullptr;
}

HIPSIM_EXPORT void glBindBuffer(unsigned target, unsigned name) {
  if (target != kArrayBuffer) stop_at_gap("OpenGL buffer target", target);
  if (name != 0 && glIsBuffer(name) == 0) return set_error(invalid_operation);
  current_context().array_buffer = name;
}

HIPSIM_EXPORT void glBufferData(unsigned target, std::ptrdiff_t size, const void* data,
                                unsigned /*usage*/) {
  const std::lock_guard lock(buffers_mutex);
  BufferObject* buffer = bound_buffer(target);
  if (buffer == nullptr) return;
  if (size < 0) return set_error(invalid_value);
  if (buffer->size != 0) {
    munmap(buffer->bytes, buffer->size);
    close(buffer->dma_buffer);
  }
  *buffer = allocate_store(size);
  if (buffer->size != size) return set_error(out_of_memory);
  if (data != nullptr && size != 0) std::memcpy(buffer->bytes, data, size);
}

HIPSIM_EXPORT void glGetBufferSubData(unsigned target, std::ptrdiff_t offset, std::ptrdiff_t size,
                                      void* data) {
  const std::lock_guard lock(buffers_mutex);
  const BufferObject* buffer = bound_buffer(target);
  if (buffer == nullptr) return;
  if (offset < 0 || size < 0 || size > buffer->size - offset) return set_error(invalid_value);
  if (size != 0) std::memcpy(data, buffer->bytes + offset, size);
}

HIPSIM_EXPORT void glGetBufferParameteriv(unsigned target, unsigned parameter, int* value) {
  if (parameter != kBufferSize) stop_at_gap("OpenGL buffer parameter", parameter);
  const std::lock_guard lock(buffers_mutex);
  if (const BufferObject* buffer = bound_buffer(target)) *value = buffer->size;
}

HIPSIM_EXPORT int MesaGLInteropGLXQueryDeviceInfo(void* /*display*/, const GlContext* context,
                                                  InteropDevice* device) {
  if (context == nullptr) return invalid_context;
  *device = {1,
             0,
             kFirstPciBus,
             0,
             0,
             kAmdVendorId,
             settings_from_environment().gpu(0).model.pci_device_id};
  return success;
}

HIPSIM_EXPORT int MesaGLInteropGLXExportObject(void* /*display*/, const GlContext* context,
                                               const InteropRequest* request,
                                               InteropExport* exported) {
  if (context == nullptr) return invalid_context;
  if (request->target != kArrayBuffer) stop_at_gap("OpenGL export of target", request->target);
  const std::lock_guard lock(buffers_mutex);
  const BufferObject* buffer = buffer_named(request->object);
  if (buffer == nullptr || buffer->size == 0) return invalid_object;
  *exported = {1, fcntl(buffer->dma_buffer, F_DUPFD_CLOEXEC, 0), 0, 0, buffer->size};
  return exported->dma_buffer < 0 ? out_of_resources : success;
}

// Later releases of Mesa have both under a second name.
HIPSIM_EXPORT int glXGLInteropQueryDeviceInfoMESA(void*, const GlContext*, InteropDevice*)
    __attribute__((alias("MesaGLInteropGLXQueryDeviceInfo")));
HIPSIM_EXPORT int glXGLInteropExportObjectMESA(void*, const GlContext*, const InteropRequest*,
                                               InteropExport*)
    __attribute__((alias("MesaGLInteropGLXExportObject")));

}  // namespace hipsim
