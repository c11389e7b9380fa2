#include "sim/driver/driver.h"

#include <amdgpu_drm.h>

#include <system_error>

#include "sim/driver/storage.h"
#include "sim/machine/clock.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

// The first version of the interface with which the runtime offers virtual memory management.
constexpr kfd_ioctl_get_version_args kInterfaceVersion{.major_version = 1, .minor_version = 15};

// Converts to whichever argument structure a request's handler takes.
struct Argument {
  void* pointer;

  template <typename Args>
  operator Args&() const {
    return *static_cast<Args*>(pointer);
  }
};

// The runtime derives the rate of the GPU's clock from these samples, so a sample in the middle of
// which the thread lost its core is taken again.
void read_clocks(kfd_ioctl_get_clock_counters_args& args) {
  constexpr std::uint64_t kLongestSampleNanoseconds = 5000;
  constexpr int kAttempts = 10;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    timespec since_boot{};
    args.cpu_clock_counter = host_nanoseconds();
    args.gpu_clock_counter = wall_clock_ticks();
    clock_gettime(CLOCK_BOOTTIME, &since_boot);
    args.system_clock_freq = 1'000'000'000;
    args.system_clock_counter = since_boot.tv_sec * args.system_clock_freq + since_boot.tv_nsec;
    if (host_nanoseconds() - args.cpu_clock_counter < kLongestSampleNanoseconds) break;
  }
}

// No tiling tables, as on all GPUs since gfx9.
void describe_tiling(kfd_ioctl_get_tile_config_args& args) {
  args.num_tile_configs = args.num_macro_tile_configs = 0;
  args.gb_addr_config = args.num_banks = args.num_ranks = 0;
}

// A negative mode is a question. Retrying after a page fault (XNACK) is never on.
void set_xnack_mode(kfd_ioctl_set_xnack_mode_args& args) {
  require(args.xnack_enabled <= 0, EPERM);
  args.xnack_enabled = 0;
}

}  // namespace

Driver::Driver(const Settings& settings)
    : settings_(settings),
      devices_(settings, events_),
      memory_(settings, devices_),
      queues_(devices_, memory_) {}

int Driver::control(unsigned long request, void* argument) {
  try {
    require(argument != nullptr, EFAULT);
    if (_IOC_TYPE(request) == AMDKFD_IOCTL_BASE) {
      control_compute(_IOC_NR(request), argument);
    } else if (request == DRM_IOCTL_AMDGPU_GEM_MMAP) {
      auto& args = *static_cast<drm_amdgpu_gem_mmap*>(argument);
      args.out.addr_ptr = memory_.buffer(args.in.handle)->file_offset;
    } else {
      stop_at_gap("render node ioctl", request);
    }
    return 0;
  } catch (const Refusal& refusal) {
    return refusal.error;
  } catch (const std::bad_alloc&) {
    return ENOMEM;
  } catch (const std::system_error&) {  // no thread for a new queue
    return ENOMEM;
  }
}

// Requests are told apart by number alone: their sizes have grown from release to release.
void Driver::control_compute(unsigned number, void* argument) {
  const Argument args{argument};
  switch (number) {
    case _IOC_NR(AMDKFD_IOC_GET_VERSION):
      *static_cast<kfd_ioctl_get_version_args*>(argument) = kInterfaceVersion;
      return;
    case _IOC_NR(AMDKFD_IOC_GET_PROCESS_APERTURES_NEW):
      return describe_apertures(args);
    case _IOC_NR(AMDKFD_IOC_GET_CLOCK_COUNTERS):
      return read_clocks(args);
    case _IOC_NR(AMDKFD_IOC_GET_TILE_CONFIG):
      return describe_tiling(args);
    case _IOC_NR(AMDKFD_IOC_SET_XNACK_MODE):
      return set_xnack_mode(args);

    // These set up what the simulator does without: caches, scratch registers and trap handlers.
    case _IOC_NR(AMDKFD_IOC_ACQUIRE_VM):
    case _IOC_NR(AMDKFD_IOC_SET_MEMORY_POLICY):
    case _IOC_NR(AMDKFD_IOC_SET_SCRATCH_BACKING_VA):
    case _IOC_NR(AMDKFD_IOC_SET_TRAP_HANDLER):
      return;

    case _IOC_NR(AMDKFD_IOC_ALLOC_MEMORY_OF_GPU):
      return memory_.allocate(args);
    case _IOC_NR(AMDKFD_IOC_FREE_MEMORY_OF_GPU):
      return memory_.free(args);
    case _IOC_NR(AMDKFD_IOC_MAP_MEMORY_TO_GPU):
      return memory_.map(args);
    case _IOC_NR(AMDKFD_IOC_UNMAP_MEMORY_FROM_GPU):
      return memory_.unmap(args);
    case kAvailableMemoryRequest:
      return memory_.available(args);
    case _IOC_NR(AMDKFD_IOC_SVM):
      return memory_.shared_range(args);
    case kExportDmaBufferRequest:
      return memory_.export_dma_buffer(args);
    case _IOC_NR(AMDKFD_IOC_GET_DMABUF_INFO):
      return MemoryManager::describe_dma_buffer(args);
    case _IOC_NR(AMDKFD_IOC_IMPORT_DMABUF):
      return memory_.import_dma_buffer(args);
    case kStorageRequest:
      return transfer_file(args, devices_, memory_);

    case _IOC_NR(AMDKFD_IOC_CREATE_EVENT):
      return create_event(args);
    case _IOC_NR(AMDKFD_IOC_DESTROY_EVENT):
      return events_.destroy(args);
    case _IOC_NR(AMDKFD_IOC_SET_EVENT):
      queues_.poll();
      return events_.set(args);
    case _IOC_NR(AMDKFD_IOC_RESET_EVENT):
      return events_.reset(args);
    case _IOC_NR(AMDKFD_IOC_WAIT_EVENTS):
      queues_.poll();
      return events_.wait(args);

    case _IOC_NR(AMDKFD_IOC_CREATE_QUEUE):
      return queues_.create(args);
    case _IOC_NR(AMDKFD_IOC_UPDATE_QUEUE):
      return queues_.update(args);
    case _IOC_NR(AMDKFD_IOC_DESTROY_QUEUE):
      return queues_.destroy(args);
    case _IOC_NR(AMDKFD_IOC_SET_CU_MASK):
      return queues_.set_compute_unit_mask(args);
    case _IOC_NR(AMDKFD_IOC_ALLOC_QUEUE_GWS):
      return queues_.allocate_global_wave_sync(args);

    // The topology says that the firmware cannot be debugged.
    case kDebugTrapRequest:
      throw Refusal{ENODEV};
    default:
      // Mainline Linux refuses these too. Among them are the IPC handles of ROCr before 7.
      require(number < kFirstVendorRequest);
      stop_at_gap("KFD ioctl", number);
  }
}

void Driver::create_event(kfd_ioctl_create_event_args& args) {
  if (args.event_page_offset != 0) events_.set_mailboxes(memory_.buffer(args.event_page_offset));
  events_.create(args);
}

void Driver::describe_apertures(kfd_ioctl_get_process_apertures_new_args& args) const {
  const auto apertures = user_array<kfd_process_device_apertures>(
      args.kfd_process_device_apertures_ptr, std::min(args.num_of_nodes, settings_.devices));
  std::uint32_t gpu_id = kFirstGpuId;
  for (kfd_process_device_apertures& aperture : apertures) {
    aperture = {.lds_base = kSharedApertureBase,
                .lds_limit = kSharedApertureBase + kApertureSize - 1,
                .scratch_base = kPrivateApertureBase,
                .scratch_limit = kPrivateApertureBase + kApertureSize - 1,
                .gpuvm_base = 4 * kPageSize,
                .gpuvm_limit = kAddressLimit - 1,
                .gpu_id = gpu_id++,
                .pad = 0};
  }
  args.num_of_nodes = apertures.empty() ? settings_.devices : apertures.size();
}

}  // namespace hipsim
