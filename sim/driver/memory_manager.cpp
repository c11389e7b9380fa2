#include "sim/driver/memory_manager.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace hipsim {
namespace {

constexpr std::uint64_t kDoorbellsSize = 8192;
// ROCm 5.2 takes the low 32 bits of the first doorbell's offset for its place in the page.
constexpr std::uint64_t kDoorbellsSpacing = std::uint64_t{1} << 32;

std::uint64_t whole_pages(std::uint64_t size) {
  return (size + kPageSize - 1) / kPageSize * kPageSize;
}

bool has_flag(const Buffer& buffer, std::uint32_t flag) { return (buffer.flags & flag) != 0; }

PageKind page_kind(const Buffer& buffer, const Device& device) {
  using enum PageKind::Home;
  using enum PageKind::Grain;
  return {.home = !has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_VRAM) ? host
                  : buffer.gpu_id == device.gpu_id()              ? this_gpu
                                                                  : other_gpu,
          .grain = has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_UNCACHED)   ? uncached
                   : has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_COHERENT) ? fine
                                                                        : coarse};
}

// Twice what can be in use, so that fragments of the file never cause a refusal in practice.
std::uint64_t file_capacity(const Settings& settings) {
  return 2 * (settings.devices * kDeviceMemorySize + host_memory_size());
}

}  // namespace

std::uint64_t host_memory_size() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

// The default of Linux's ttm.pages_limit.
std::uint64_t lendable_memory_size() { return host_memory_size() / 2 / kPageSize * kPageSize; }

MemoryManager::MemoryManager(const Settings& settings, const Devices& devices)
    : devices_(devices),
      file_(settings.devices * kDoorbellsSpacing, file_capacity(settings), settings.seed),
      host_budget_{.limit = host_memory_size()},
      lending_budget_{.limit = lendable_memory_size()},
      shared_ranges_(devices),
      dma_buffers_(file_) {
  for (const auto& device : devices_) {
    const std::uint64_t offset = device->index() * kDoorbellsSpacing;
    doorbells_[device->index()] = {
        .host = file_.view(offset), .size = kDoorbellsSize, .file_offset = offset};
  }
}

MemoryManager::~MemoryManager() {
  for (const auto& device : devices_) device->page_table().unmap(0, ~std::uint64_t{0});
}

SharedBuffer MemoryManager::buffer(std::uint64_t handle) {
  const std::lock_guard lock(mutex_);
  return find(handle).buffer;
}

void MemoryManager::allocate(kfd_ioctl_alloc_memory_of_gpu_args& args) {
  const std::lock_guard lock(mutex_);
  dma_buffers_.release_closed();
  const SharedBuffer buffer = create_buffer(args);
  args.handle = add({buffer, args.va_addr, args.gpu_id});
  args.mmap_offset = buffer->file_offset;
}

// Follows amdgpu_amdkfd_reserve_mem_limit.
std::vector<MemoryManager::Budget*> MemoryManager::budgets_for(const Device& device,
                                                               std::uint32_t flags) {
  if ((flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) != 0) return {&host_budget_};
  if ((flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM) != 0 && !device.gpu().integrated) {
    return {&device_budgets_[device.index()]};
  }
  return {&host_budget_, &lending_budget_};
}

SharedBuffer MemoryManager::create_buffer(const kfd_ioctl_alloc_memory_of_gpu_args& args) {
  const Device& device = devices_.with_id(args.gpu_id);
  Buffer buffer{.size = whole_pages(args.size), .gpu_id = args.gpu_id, .flags = args.flags};
  require(buffer.size != 0);
  if (has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_DOORBELL)) {
    require(buffer.size == kDoorbellsSize);
    buffer.file_offset = doorbells(device).file_offset;
    buffer.host = doorbells(device).host;
    return std::make_shared<Buffer>(buffer);
  }

  const bool on_device = has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_VRAM);
  const bool in_file = !has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_USERPTR);
  const std::vector<Budget*> budgets = budgets_for(device, buffer.flags);
  for (const Budget* budget : budgets) require(buffer.size <= budget->left(), ENOMEM);
  if (in_file) {
    buffer.file_offset = file_.allocate(buffer.size);
    buffer.host = file_.view(buffer.file_offset);
  } else {
    require_host_pages(args.mmap_offset, buffer.size);
    buffer.host = reinterpret_cast<std::byte*>(args.mmap_offset);
  }
  for (Budget* budget : budgets) budget->used += buffer.size;
  SharedBuffer shared(new Buffer(buffer), [this, budgets, in_file](const Buffer* released) {
    if (in_file) file_.release(released->file_offset, released->size);
    for (Budget* budget : budgets) budget->used -= released->size;
    delete released;
  });

  // Device memory that is not public is scratch and the like, which no program reads here.
  if (on_device && has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_PUBLIC)) {
    file_.fill_with_junk(buffer.file_offset, buffer.size);
  }
  return shared;
}

void MemoryManager::free(const kfd_ioctl_free_memory_of_gpu_args& args) {
  const std::lock_guard lock(mutex_);
  const Allocation& allocation = find(args.handle);
  require(allocation.mapped.none(), EBUSY);
  offsets_and_handles_.erase({allocation.buffer->file_offset, args.handle});
  allocations_.erase(args.handle);
  dma_buffers_.release_closed();
}

void MemoryManager::map(kfd_ioctl_map_memory_to_gpu_args& args) {
  const std::lock_guard lock(mutex_);
  Allocation& allocation = find(args.handle);
  const Buffer& buffer = *allocation.buffer;
  const auto ids = user_array<std::uint32_t>(args.device_ids_array_ptr, args.n_devices);
  require(allocation.address != 0 && !ids.empty());
  for (; args.n_success < ids.size(); ++args.n_success) {
    Device& device = devices_.with_id(ids[args.n_success]);
    if (allocation.mapped[device.index()]) continue;
    const bool writable = has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE);
    bind(device, allocation.buffer, {allocation.address, buffer.size, buffer.host, writable});
    allocation.mapped.set(device.index());
  }
}

void MemoryManager::unmap(kfd_ioctl_unmap_memory_from_gpu_args& args) {
  std::unique_lock lock(mutex_);
  Allocation& allocation = find(args.handle);
  const Buffer& buffer = *allocation.buffer;
  const auto ids = user_array<std::uint32_t>(args.device_ids_array_ptr, args.n_devices);
  for (; args.n_success < ids.size(); ++args.n_success) {
    Device& device = devices_.with_id(ids[args.n_success]);
    require(allocation.mapped[device.index()]);
    allocation.mapped.reset(device.index());
    device.page_table().unmap(allocation.address, buffer.size);
  }

  // The runtime marks much host memory executable, but loads code only into device memory.
  const bool held_code = has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_EXECUTABLE) &&
                         has_flag(buffer, KFD_IOC_ALLOC_MEM_FLAGS_VRAM);
  lock.unlock();  // the engine may call munmap, which comes back here
  if (!held_code) return;
  for (const std::uint32_t id : ids) devices_.with_id(id).invalidate_code();
}

void MemoryManager::available(AvailableMemoryArgs& args) {
  const std::lock_guard lock(mutex_);
  dma_buffers_.release_closed();
  const Device& device = devices_.with_id(args.gpu_id);
  const std::vector<Budget*> budgets = budgets_for(device, KFD_IOC_ALLOC_MEM_FLAGS_VRAM);
  // For a discrete GPU the driver rounds down to the size in which the runtime asks for memory.
  const std::uint64_t block = device.gpu().integrated ? kPageSize : 2 << 20;
  args.available = std::ranges::min(budgets, {}, &Budget::left)->left() / block * block;
}

void MemoryManager::shared_range(kfd_ioctl_svm_args& args) {
  const std::lock_guard lock(mutex_);
  const std::span attributes(&args.attrs[0], args.nattr);
  if (args.op == KFD_IOCTL_SVM_OP_SET_ATTR) {
    shared_ranges_.set(args.start_addr, args.size, attributes);
  } else {
    require(args.op == KFD_IOCTL_SVM_OP_GET_ATTR);
    shared_ranges_.get(args.start_addr, args.size, attributes);
  }
}

void* MemoryManager::map_to_host(HostMapping wanted) {
  const std::lock_guard lock(mutex_);
  // Doorbells and the page of events have offsets that belong to no buffer.
  const SharedBuffer buffer = buffer_at(wanted.offset);
  require(!buffer || wanted.size <= buffer->size);
  if (buffer && buffer->origin) {
    wanted.fd = buffer->origin->file;
    wanted.offset = buffer->origin->offset;
  }
  void* const mapped = host_mmap(wanted);
  if (mapped == MAP_FAILED) throw Refusal{errno};
  const auto address = reinterpret_cast<std::uint64_t>(mapped);
  host_mappings_.assign(address, address + whole_pages(wanted.size), buffer);
  return mapped;
}

void MemoryManager::host_replaced(std::uint64_t address, std::uint64_t size) {
  const std::lock_guard lock(mutex_);
  host_mappings_.erase(address, address + whole_pages(size));
}

void MemoryManager::host_unmapped(std::uint64_t address, std::uint64_t size) {
  if (address % kPageSize != 0 || size == 0) return;
  const std::lock_guard lock(mutex_);
  shared_ranges_.forget(address, whole_pages(size));
  host_mappings_.erase(address, address + whole_pages(size));
}

void MemoryManager::export_dma_buffer(ExportDmaBufferArgs& args) {
  const std::lock_guard lock(mutex_);
  const SharedBuffer& buffer = find(args.handle).buffer;
  require(!has_flag(*buffer, KFD_IOC_ALLOC_MEM_FLAGS_USERPTR), EPERM);
  args.fd = dma_buffers_.export_buffer(buffer, args.flags);
}

void MemoryManager::describe_dma_buffer(kfd_ioctl_get_dmabuf_info_args& args) {
  const DmaBufferRecord record = require_dma_buffer(args.dmabuf_fd).record;
  const BufferMetadata& metadata = record.metadata;
  // A caller whose room is too small learns how much it needs.
  const std::uint32_t room = std::exchange(args.metadata_size, metadata.size);
  if (args.metadata_ptr != 0) {
    require(metadata.size <= room);
    std::copy_n(metadata.bytes.begin(), metadata.size,
                user_array<std::byte>(args.metadata_ptr, metadata.size).begin());
  }
  args.size = record.size;
  args.gpu_id = record.gpu_id;
  args.flags = record.flags & (KFD_IOC_ALLOC_MEM_FLAGS_VRAM | KFD_IOC_ALLOC_MEM_FLAGS_GTT |
                               KFD_IOC_ALLOC_MEM_FLAGS_PUBLIC);
}

void MemoryManager::import_dma_buffer(kfd_ioctl_import_dmabuf_args& args) {
  const std::lock_guard lock(mutex_);
  args.handle = add({dma_buffers_.import_buffer(args.dmabuf_fd), args.va_addr, args.gpu_id});
}

BufferMetadata MemoryManager::metadata(std::uint64_t handle) {
  const std::lock_guard lock(mutex_);
  const Origin& origin = dma_buffers_.origin(*find(handle).buffer);
  return read_record(origin.file, origin.record_offset).metadata;
}

void MemoryManager::set_metadata(std::uint64_t handle, const BufferMetadata& metadata) {
  const std::lock_guard lock(mutex_);
  const Origin& origin = dma_buffers_.origin(*find(handle).buffer);
  DmaBufferRecord record = read_record(origin.file, origin.record_offset);
  record.metadata = metadata;
  write_record(origin.file, origin.record_offset, record);
}

void MemoryManager::map_part(std::uint64_t handle, std::uint64_t offset, std::uint64_t size,
                             std::uint64_t address) {
  const std::lock_guard lock(mutex_);
  const Allocation& allocation = find(handle);
  const Buffer& buffer = *allocation.buffer;
  size = whole_pages(size);
  require(size != 0 && address % kPageSize == 0 && offset % kPageSize == 0);
  require(offset <= buffer.size && size <= buffer.size - offset);
  bind(devices_.with_id(allocation.gpu_id), allocation.buffer,
       {address, size, buffer.host + offset, true});
}

void MemoryManager::unmap_part(std::uint64_t handle, std::uint64_t size, std::uint64_t address) {
  const std::lock_guard lock(mutex_);
  const Allocation& allocation = find(handle);
  PageTable& table = devices_.with_id(allocation.gpu_id).page_table();
  require(table.buffer_within(address, kPageSize) == allocation.buffer, ENOENT);
  table.unmap(address, whole_pages(size));
}

std::uint64_t MemoryManager::add(Allocation allocation) {
  if (!has_flag(*allocation.buffer, KFD_IOC_ALLOC_MEM_FLAGS_USERPTR)) {
    offsets_and_handles_.emplace(allocation.buffer->file_offset, next_handle_);
  }
  allocations_.emplace(next_handle_, std::move(allocation));
  return next_handle_++;
}

MemoryManager::Allocation& MemoryManager::find(std::uint64_t handle) {
  const auto found = allocations_.find(handle);
  require(found != allocations_.end());
  return found->second;
}

SharedBuffer MemoryManager::buffer_at(std::uint64_t file_offset) {
  const auto found = offsets_and_handles_.lower_bound({file_offset, 0});
  if (found == offsets_and_handles_.end() || found->first != file_offset) return nullptr;
  return find(found->second).buffer;
}

void MemoryManager::bind(Device& device, const SharedBuffer& buffer, Mapping mapping) {
  require(!device.page_table().buffer_within(mapping.address, mapping.size));
  // The C library unmaps large blocks without our seeing it, so a shared range may linger here.
  shared_ranges_.forget(mapping.address, mapping.size);
  mapping.kind = page_kind(*buffer, device);
  device.page_table().map(mapping, buffer);
}

}  // namespace hipsim
