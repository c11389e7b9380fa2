#pragma once

#include <array>
#include <bitset>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "sim/driver/device.h"
#include "sim/driver/dma_buffers.h"
#include "sim/driver/host_calls.h"
#include "sim/driver/memory_file.h"
#include "sim/driver/shared_ranges.h"

namespace hipsim {

std::uint64_t host_memory_size();
// How much of it the driver hands out itself, which is all the memory that integrated GPUs have.
std::uint64_t lendable_memory_size();

// Answers the requests that allocate memory and map it into GPUs.
class MemoryManager {
 public:
  MemoryManager(const Settings& settings, const Devices& devices);
  ~MemoryManager();

  const MemoryFile& file() const { return file_; }
  const Buffer& doorbells(const Device& device) const { return doorbells_[device.index()]; }
  SharedBuffer buffer(std::uint64_t handle);

  void allocate(kfd_ioctl_alloc_memory_of_gpu_args& args);
  void free(const kfd_ioctl_free_memory_of_gpu_args& args);
  void map(kfd_ioctl_map_memory_to_gpu_args& args);
  void unmap(kfd_ioctl_unmap_memory_from_gpu_args& args);
  void available(AvailableMemoryArgs& args);

  void shared_range(kfd_ioctl_svm_args& args);

  // Answers mmap of a device file. The mapping holds its buffer until all of it is gone.
  void* map_to_host(HostMapping wanted);
  void host_replaced(std::uint64_t address, std::uint64_t size);
  void host_unmapped(std::uint64_t address, std::uint64_t size);

  void export_dma_buffer(ExportDmaBufferArgs& args);
  static void describe_dma_buffer(kfd_ioctl_get_dmabuf_info_args& args);
  void import_dma_buffer(kfd_ioctl_import_dmabuf_args& args);

  BufferMetadata metadata(std::uint64_t handle);
  void set_metadata(std::uint64_t handle, const BufferMetadata& metadata);

  // Virtual memory management maps parts of an imported buffer at addresses of its own choice.
  void map_part(std::uint64_t handle, std::uint64_t offset, std::uint64_t size,
                std::uint64_t address);
  void unmap_part(std::uint64_t handle, std::uint64_t size, std::uint64_t address);

 private:
  // What a handle names.
  struct Allocation {
    SharedBuffer buffer;
    std::uint64_t address;
    std::uint32_t gpu_id;
    std::bitset<kDeviceLimit> mapped{};
  };

  struct Budget {
    std::uint64_t limit = kDeviceMemorySize;
    std::uint64_t used = 0;

    std::uint64_t left() const { return limit - used; }
  };

  std::vector<Budget*> budgets_for(const Device& device, std::uint32_t flags);
  SharedBuffer create_buffer(const kfd_ioctl_alloc_memory_of_gpu_args& args);
  std::uint64_t add(Allocation allocation);
  Allocation& find(std::uint64_t handle);
  SharedBuffer buffer_at(std::uint64_t file_offset);
  void bind(Device& device, const SharedBuffer& buffer, Mapping mapping);

  const Devices& devices_;
  std::mutex mutex_;
  MemoryFile file_;
  Budget host_budget_;
  Budget lending_budget_;
  std::array<Budget, kDeviceLimit> device_budgets_;
  std::array<Buffer, kDeviceLimit> doorbells_;
  SharedRanges shared_ranges_;
  DmaBuffers dma_buffers_;
  std::map<std::uint64_t, Allocation> allocations_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> offsets_and_handles_;
  RangeMap<SharedBuffer> host_mappings_;
  std::uint64_t next_handle_ = 1;
};

}  // namespace hipsim
