// The few libdrm calls that the runtime makes. They know simulated devices only; libdrm_gaps.cpp
// stops at the rest.

#include <amdgpu.h>
#include <amdgpu_drm.h>
#include <fcntl.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

#include "sim/machine/clock.h"
#include "sim/machine/gap.h"
#include "sim/preload/process.h"

// What libdrm's opaque buffer handle points to.
struct amdgpu_bo {
  std::pair<std::uint32_t, const hipsim::Buffer*> gpu_and_buffer;
  std::uint64_t handle;
  unsigned references = 0;
};

namespace hipsim {
namespace {

// libdrm gives a device one counted handle for a buffer, however often it is imported.
struct Imports {
  std::mutex mutex;
  std::map<std::pair<std::uint32_t, const Buffer*>, amdgpu_bo> handles;
};

Imports& imports() {
  static auto* const imports = new Imports;
  return *imports;
}

// libdrm returns a negative errno.
template <typename Action>
int with_driver(const Action& action) {
  Process* process = Process::current();
  if (process == nullptr) return -ENODEV;
  try {
    action(process->driver());
    return 0;
  } catch (const Refusal& refusal) {
    return -refusal.error;
  }
}

}  // namespace

HIPSIM_EXPORT int drmOpenRender(int minor) {
  const int fd = open(render_node_path(minor).c_str(), O_RDWR | O_CLOEXEC);
  return fd < 0 ? -errno : fd;
}

HIPSIM_EXPORT int amdgpu_device_initialize(int fd, std::uint32_t* major_version,
                                           std::uint32_t* minor_version,
                                           amdgpu_device_handle* device) {
  return with_driver([&](Driver&) {
    *device = Process::current()->device_behind(fd);
    require(*device != nullptr, ENODEV);
    *major_version = 3;
    *minor_version = 57;
  });
}

// Devices live as long as the process.
HIPSIM_EXPORT int amdgpu_device_deinitialize(amdgpu_device_handle /*device*/) { return 0; }

HIPSIM_EXPORT int amdgpu_device_get_fd(amdgpu_device_handle device) { return device->fd; }

HIPSIM_EXPORT const char* amdgpu_get_marketing_name(amdgpu_device_handle /*device*/) {
  return "hipsim simulated GPU";
}

HIPSIM_EXPORT int amdgpu_query_gpu_info(amdgpu_device_handle device, amdgpu_gpu_info* info) {
  return with_driver([&](Driver& driver) {
    const Gpu& gpu = driver.devices().with_id(device->gpu_id).gpu();
    *info = {};
    info->asic_id = gpu.model.pci_device_id;
    info->family_id = gpu.model.family_id;
    info->ids_flags = gpu.integrated ? AMDGPU_IDS_FLAGS_FUSION : 0;
    info->gpu_counter_freq = kWallClockHz / 1000;
  });
}

HIPSIM_EXPORT int amdgpu_bo_import(amdgpu_device_handle device, amdgpu_bo_handle_type type,
                                   std::uint32_t fd, amdgpu_bo_import_result* result) {
  if (type != amdgpu_bo_handle_type_dma_buf_fd) stop_at_gap("amdgpu_bo_import of type", type);
  return with_driver([&](Driver& driver) {
    kfd_ioctl_import_dmabuf_args args{
        .va_addr = 0, .handle = 0, .gpu_id = device->gpu_id, .dmabuf_fd = fd};
    const std::lock_guard lock(imports().mutex);
    driver.memory().import_dma_buffer(args);
    const std::pair key{device->gpu_id, driver.memory().buffer(args.handle).get()};
    amdgpu_bo& buffer = imports().handles.emplace(key, amdgpu_bo{key, args.handle}).first->second;
    if (buffer.references++ != 0) driver.memory().free({args.handle});
    *result = {&buffer, key.second->size};
  });
}

HIPSIM_EXPORT int amdgpu_bo_export(amdgpu_bo_handle buffer, amdgpu_bo_handle_type type,
                                   std::uint32_t* handle) {
  if (type != amdgpu_bo_handle_type_kms) stop_at_gap("amdgpu_bo_export of type", type);
  *handle = buffer->handle;
  return 0;
}

HIPSIM_EXPORT int amdgpu_bo_query_info(amdgpu_bo_handle buffer, amdgpu_bo_info* info) {
  return with_driver([&](Driver& driver) {
    const SharedBuffer memory = driver.memory().buffer(buffer->handle);
    const bool in_vram = (memory->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM) != 0 &&
                         !driver.devices().with_id(memory->gpu_id).gpu().integrated;
    const BufferMetadata metadata = driver.memory().metadata(buffer->handle);
    *info = {};
    info->alloc_size = memory->size;
    info->phys_alignment = kPageSize;
    info->preferred_heap = in_vram ? AMDGPU_GEM_DOMAIN_VRAM : AMDGPU_GEM_DOMAIN_GTT;
    info->metadata.flags = metadata.flags;
    info->metadata.tiling_info = metadata.tiling;
    info->metadata.size_metadata = metadata.size;
    std::ranges::copy(metadata.bytes, reinterpret_cast<std::byte*>(info->metadata.umd_metadata));
  });
}

HIPSIM_EXPORT int amdgpu_bo_set_metadata(amdgpu_bo_handle buffer, amdgpu_bo_metadata* info) {
  return with_driver([&](Driver& driver) {
    require(info->size_metadata <= sizeof info->umd_metadata);
    BufferMetadata metadata{info->flags, info->tiling_info, info->size_metadata};
    std::memcpy(metadata.bytes.data(), info->umd_metadata, metadata.size);
    driver.memory().set_metadata(buffer->handle, metadata);
  });
}

HIPSIM_EXPORT int amdgpu_bo_free(amdgpu_bo_handle buffer) {
  return with_driver([&](Driver& driver) {
    const std::lock_guard lock(imports().mutex);
    if (--buffer->references != 0) return;
    const amdgpu_bo last = *buffer;
    imports().handles.erase(last.gpu_and_buffer);
    driver.memory().free({last.handle});
  });
}

// Like libdrm's, this ignores the flags and maps for reading and writing.
HIPSIM_EXPORT int amdgpu_bo_va_op(amdgpu_bo_handle buffer, std::uint64_t offset, std::uint64_t size,
                                  std::uint64_t address, std::uint64_t /*flags*/,
                                  std::uint32_t operation) {
  return with_driver([&](Driver& driver) {
    if (operation == AMDGPU_VA_OP_MAP) {
      driver.memory().map_part(buffer->handle, offset, size, address);
    } else if (operation == AMDGPU_VA_OP_UNMAP) {
      driver.memory().unmap_part(buffer->handle, size, address);
    } else {
      stop_at_gap("amdgpu_bo_va_op operation", operation);
    }
  });
}

}  // namespace hipsim
