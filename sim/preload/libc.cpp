// The C library calls through which a program reaches the driver's files. All else passes
// through.

#include <fcntl.h>
#include <linux/dma-buf.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <optional>

#include "sim/driver/dma_descriptor.h"
#include "sim/preload/interposing.h"
#include "sim/preload/process.h"
#include "sim/preload/sysfs.h"

namespace hipsim {
namespace {

// Empty if the path is not one of the driver's.
std::optional<int> open_simulated(const char* path, int flags) {
  if (!starts_with(path, "/dev/")) return open_driver_file(path, flags);
  if (path == std::string_view("/dev/kfd")) {
    Process* process = Process::start();
    return process == nullptr ? -1 : process->open_compute_node();
  }
  Process* process = Process::current();
  amdgpu_device* device = process == nullptr ? nullptr : process->device_at(path);
  if (device == nullptr) return std::nullopt;
  return process->open_render_node(*device);
}

bool has_mode(int flags) { return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; }

// All memory is coherent, so only the flags are left to check.
int sync_dma_buffer(const void* argument) {
  if (argument == nullptr) return fail_with(EFAULT);
  const std::uint64_t flags = static_cast<const dma_buf_sync*>(argument)->flags;
  const bool valid =
      (flags & ~DMA_BUF_SYNC_VALID_FLAGS_MASK) == 0 && (flags & DMA_BUF_SYNC_RW) != 0;
  return valid ? 0 : fail_with(EINVAL);
}

}  // namespace

HIPSIM_EXPORT int open(const char* path, int flags, ...) {
  static auto* const next = next_definition<decltype(::open)>("open");
  if (const std::optional<int> fd = open_simulated(path, flags)) return *fd;
  std::va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = has_mode(flags) ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  return next(path, flags, mode);
}

HIPSIM_EXPORT int openat(int at, const char* path, int flags, ...) {
  static auto* const next = next_definition<decltype(::openat)>("openat");
  if (const std::optional<int> fd = open_simulated(path, flags)) return *fd;
  std::va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = has_mode(flags) ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  return next(at, path, flags, mode);
}

HIPSIM_EXPORT FILE* fopen(const char* path, const char* mode) {
  static auto* const next = next_definition<decltype(::fopen)>("fopen");
  const int access = std::strpbrk(mode, "wa+") == nullptr ? O_RDONLY : O_RDWR;
  const std::optional<int> fd = open_driver_file(path, access | O_CLOEXEC);
  if (!fd) return next(path, mode);
  return *fd < 0 ? nullptr : fdopen(*fd, "r");
}

HIPSIM_EXPORT int ioctl(int fd, unsigned long request, ...) noexcept {
  static auto* const next = next_definition<decltype(::ioctl)>("ioctl");
  std::va_list arguments;
  va_start(arguments, request);
  void* argument = va_arg(arguments, void*);
  va_end(arguments);

  if (request == DMA_BUF_IOCTL_SYNC && as_dma_buffer(fd)) return sync_dma_buffer(argument);
  Process* process = Process::current();
  const bool for_gpu =
      _IOC_TYPE(request) == AMDKFD_IOCTL_BASE || _IOC_TYPE(request) == DRM_IOCTL_BASE;
  if (process == nullptr || !for_gpu || !process->owns(fd)) return next(fd, request, argument);
  const int error = process->driver().control(request, argument);
  return error == 0 ? 0 : fail_with(error);
}

// On a 64-bit host the large-file forms are the same functions.
HIPSIM_EXPORT int open64(const char*, int, ...) __attribute__((alias("open")));
HIPSIM_EXPORT int openat64(int, const char*, int, ...) __attribute__((alias("openat")));
HIPSIM_EXPORT FILE* fopen64(const char*, const char*) __attribute__((alias("fopen")));

}  // namespace hipsim
