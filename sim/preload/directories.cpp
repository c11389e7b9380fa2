// The C library calls that list the driver's directories.

#include <dirent.h>

#include <algorithm>
#include <list>
#include <utility>

#include "sim/machine/export.h"
#include "sim/preload/interposing.h"
#include "sim/preload/sysfs.h"

namespace hipsim {
namespace {

// One that is open. A real stream stands in for it, so that any other call is harmless.
struct Listing {
  DIR* stream;
  std::vector<std::string> names;
  std::size_t position = 0;
  dirent entry{};
};

// A program reads each directory within one call, so a thread needs to know only its own.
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
  listing.entry.d_reclen = sizeof listing.entry;
  listing.entry.d_ino = ++listing.position;
  return &listing.entry;
}

}  // namespace

HIPSIM_EXPORT DIR* opendir(const char* path) {
  static auto* const next = next_definition<decltype(::opendir)>("opendir");
  std::optional<std::vector<std::string>> names = list_driver_directory(path);
  DIR* stream = next(stand_in_for(path));
  if (!names || stream == nullptr) return stream;
  if (listings == nullptr) listings = new std::list<Listing>;
  listings->push_back({stream, std::move(*names)});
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

// On a 64-bit host the large-file form is the same function.
HIPSIM_EXPORT dirent64* readdir64(DIR* stream) {
  return reinterpret_cast<dirent64*>(readdir(stream));
}

}  // namespace hipsim
