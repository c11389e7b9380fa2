// The C library calls through which the runtime reads the driver's topology.

#include "sim/preload/sysfs.h"

#include <dirent.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <list>
#include <utility>

#include "sim/driver/topology.h"
#include "sim/preload/interposing.h"
#include "sim/preload/process.h"

namespace hipsim {
namespace {

const Topology& topology() {
  static const auto* const topology = new Topology(settings_from_environment());
  return *topology;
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

int open_topology_file(const char* path) {
  const std::string* text = topology().file(path);
  if (text == nullptr) return fail_with(ENOENT);
  const int fd = memfd_create("hipsim-topology", MFD_CLOEXEC);
  if (fd < 0 || pwrite(fd, text->data(), text->size(), 0) == std::ssize(*text)) return fd;
  close(fd);
  return fail_with(EIO);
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

// On a 64-bit host the large-file forms are the same functions.
HIPSIM_EXPORT FILE* fopen64(const char*, const char*) __attribute__((alias("fopen")));
HIPSIM_EXPORT dirent64* readdir64(DIR* stream) {
  return reinterpret_cast<dirent64*>(readdir(stream));
}

}  // namespace hipsim
