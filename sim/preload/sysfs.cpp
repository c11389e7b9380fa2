#include "sim/preload/sysfs.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "sim/driver/topology.h"
#include "sim/preload/interposing.h"

namespace hipsim {
namespace {

struct DriverFolder {
  std::string_view path;
  std::string_view links_to = path;
};

// Whatever the host has in these is hidden.
constexpr DriverFolder kDriverFolders[] = {
    {"/sys/devices/virtual/kfd"},
    {"/sys/class/kfd", "/sys/devices/virtual/kfd"},
    {"/sys/module/amdgpu"},
};

const Topology& topology() {
  static const auto* const topology = new Topology(settings_from_environment());
  return *topology;
}

bool is_path(const char* path, std::string_view wanted) {
  return starts_with(path, wanted) && path[wanted.size()] == '\0';
}

// As Topology spells it.
std::optional<std::string> driver_path(const char* path) {
  for (const DriverFolder& folder : kDriverFolders) {
    if (!starts_with(path, folder.path)) continue;
    const char* const rest = path + folder.path.size();
    if (*rest != '\0' && *rest != '/') continue;
    return std::filesystem::path(std::string(folder.links_to) + rest).lexically_normal();
  }
  return std::nullopt;
}

// For lsmod, which is how rocminfo 5.2 looks for the driver.
std::string loaded_modules() {
  std::string text = "amdgpu 0 0 - Live 0x0000000000000000\n";
  std::ifstream hosts("/proc/./modules");  // a spelling that does not lead back here
  for (std::string line; std::getline(hosts, line);) {
    if (!line.starts_with("amdgpu ")) text += line + '\n';
  }
  return text;
}

int open_text(const std::string& text, int flags) {
  if ((flags & O_ACCMODE) != O_RDONLY) return fail_with(EACCES);
  if ((flags & O_DIRECTORY) != 0) return fail_with(ENOTDIR);
  const int fd = memfd_create("hipsim-sysfs", (flags & O_CLOEXEC) != 0 ? MFD_CLOEXEC : 0);
  if (fd < 0 || pwrite(fd, text.data(), text.size(), 0) == std::ssize(text)) return fd;
  close(fd);
  return fail_with(EIO);
}

}  // namespace

std::optional<int> open_driver_file(const char* path, int flags) {
  if (is_path(path, "/proc/modules")) return open_text(loaded_modules(), flags);
  const std::optional<std::string> name = driver_path(path);
  if (!name) return std::nullopt;
  if (const std::string* text = topology().file(*name)) return open_text(*text, flags);
  if (!topology().directory(*name)) return fail_with(ENOENT);
  // No descriptor leads on to the files in a directory. Without one, lsmod reads /proc/modules.
  return (flags & O_DIRECTORY) != 0 ? fail_with(EOPNOTSUPP) : open_text("", flags);
}

std::optional<std::vector<std::string>> list_driver_directory(const char* path) {
  const std::optional<std::string> name = driver_path(path);
  if (!name) return std::nullopt;
  return topology().directory(*name);
}

const char* stand_in_for(const char* path) {
  constexpr const char* kDevice = "/dev/null";
  constexpr const char* kFile = "/proc/version";
  constexpr const char* kDirectory = "/proc/self/task";
  constexpr const char* kMissing = "/proc/0";
  if (is_path(path, "/dev/kfd")) return kDevice;
  if (is_path(path, "/proc/modules")) return kFile;
  const std::optional<std::string> name = driver_path(path);
  if (!name) return path;
  if (topology().file(*name) != nullptr) return kFile;
  return topology().directory(*name) ? kDirectory : kMissing;
}

}  // namespace hipsim
