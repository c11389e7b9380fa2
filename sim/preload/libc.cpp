// The C library calls through which the runtime reaches the driver. All else passes through.

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <list>
#include <optional>
#include <utility>

#include "sim/driver/topology.h"
#include "sim/preload/process.h"

namespace hipsim {
namespace {

template <typename Function>
Function* next_definition(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int fail_with(int error) {
  errno = error;
  return -1;
}

bool starts_with(const char* path, std::string_view prefix) {
  // The C library declares paths non-null, yet answers a null one with EFAULT.
  const char* volatile unchecked = path;
  return unchecked != nullptr && std::string_view(path).starts_with(prefix);
}

const Topology& topology() {
  static const auto* const topology = new Topology(settings_from_environment());
  return *topology;
}

int open_topology_file(const char* path) {
  const std::string* text = topology().file(path);
  if (text == nullptr) return fail_with(ENOENT);
  const int fd = memfd_create("hipsim-topology", MFD_CLOEXEC);
  if (fd < 0 || pwrite(fd, text->data(), text->size(), 0) == std::ssize(*text)) return fd;
  close(fd);
  return fail_with(EIO);
}

// Empty if the path is not one of the driver's.
std::optional<int> open_simulated(const char* path) {
  if (starts_with(path, Topology::kRoot)) return open_topology_file(path);
  if (!starts_with(path, "/dev/")) return std::nullopt;
  if (path == std::string_view("/dev/kfd")) {
    Process* process = Process::start();
    return process == nullptr ? -1 : process->open_compute_node();
  }
  Process* process = Process::current();
  amdgpu_device* device = process == nullptr ? nullptr : process->device_at(path);
  if (device == nullptr) return std::nullopt;
  return process->open_render_node(*device);
}

// An open topology directory. A real stream stands in for it, so that any other call is harmless.
struct Listing {
  DIR* stream;
  std::vector<std::string> names;
  std::size_t position = 0;
  dirent entry{};
};

// The runtime reads each directory within one call, so a thread needs to know only its own.
thread_local std::list<Listing>* listings = nullptr;

Listing* listing_of(DIR* stream) {
  if (listings == nullptr) return nullptr;
  const auto found = std::ranges::find(*listings, stream, &Listing::stream);
  return found == listings->end() ? nullptr : &*found;
}

dirent* read_listing(Listing& listing) {
  if (listing.position == listing.names.size()) return nullptr;
  listing.entry = {};
  listing.names[listing.position].copy(listing.entry.d_name, sizeof(listing.entry.d_name) - 1);
  listing.entry.d_ino = ++listing.position;
  return &listing.entry;
}

}  // namespace

HIPSIM_EXPORT int open(const char* path, int flags, ...) {
  static auto* const next = next_definition<decltype(::open)>("open");
  if (const std::optional<int> fd = open_simulated(path)) return *fd;
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  std::va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = has_mode ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  return next(path, flags, mode);
}

HIPSIM_EXPORT FILE* fopen(const char* path, const char* mode) {
  static auto* const next = next_definition<decltype(::fopen)>("fopen");
  if (!starts_with(path, Topology::kRoot)) return next(path, mode);
  const int fd = open_topology_file(path);
  return fd < 0 ? nullptr : fdopen(fd, "r");
}

HIPSIM_EXPORT DIR* opendir(const char* path) {
  static auto* const next = next_definition<decltype(::opendir)>("opendir");
  if (!starts_with(path, Topology::kRoot)) return next(path);
  std::vector<std::string> names = topology().directory(path);
  if (names.empty()) {
    errno = ENOENT;
    return nullptr;
  }
  DIR* stream = next("/");
  if (stream == nullptr) return nullptr;
  if (listings == nullptr) listings = new std::list<Listing>;
  listings->push_back({stream, std::move(names)});
  return stream;
}

HIPSIM_EXPORT dirent* readdir(DIR* stream) {
  static auto* const next = next_definition<decltype(::readdir)>("readdir");
  Listing* listing = listing_of(stream);
  return listing == nullptr ? next(stream) : read_listing(*listing);
}

HIPSIM_EXPORT int closedir(DIR* stream) {
  static auto* const next = next_definition<decltype(::closedir)>("closedir");
  if (listings != nullptr) {
    listings->remove_if([&](const Listing& listing) { return listing.stream == stream; });
    if (listings->empty()) delete std::exchange(listings, nullptr);
  }
  return next(stream);
}

HIPSIM_EXPORT int ioctl(int fd, unsigned long request, ...) noexcept {
  static auto* const next = next_definition<decltype(::ioctl)>("ioctl");
  std::va_list arguments;
  va_start(arguments, request);
  void* argument = va_arg(arguments, void*);
  va_end(arguments);

  Process* process = Process::current();
  const bool for_gpu =
      _IOC_TYPE(request) == AMDKFD_IOCTL_BASE || _IOC_TYPE(request) == DRM_IOCTL_BASE;
  if (process == nullptr || !for_gpu || !process->owns(fd)) return next(fd, request, argument);
  const int error = process->driver().control(request, argument);
  return error == 0 ? 0 : fail_with(error);
}

// The kernel tells the real driver of this. Allocators call munmap, so dlsym is avoided here.
HIPSIM_EXPORT int munmap(void* address, std::size_t size) noexcept {
  if (Process* process = Process::current()) {
    process->driver().memory().host_unmapped(reinterpret_cast<std::uint64_t>(address), size);
  }
  return syscall(SYS_munmap, address, size);
}

// On a 64-bit host the large-file forms are the same functions.
HIPSIM_EXPORT int open64(const char*, int, ...) __attribute__((alias("open")));
HIPSIM_EXPORT FILE* fopen64(const char*, const char*) __attribute__((alias("fopen")));
HIPSIM_EXPORT dirent64* readdir64(DIR* stream) {
  return reinterpret_cast<dirent64*>(readdir(stream));
}

}  // namespace hipsim
