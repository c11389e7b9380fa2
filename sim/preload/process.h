#pragma once

#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include "sim/driver/driver.h"
#include "sim/machine/export.h"

// What libdrm's opaque device handle points to.
struct amdgpu_device {
  std::uint32_t gpu_id;
  int fd;
};

namespace hipsim {

// The driver of this process and its device files. Nothing exists until /dev/kfd is opened, and
// nothing is ever destroyed: kernels may still be running while the process exits.
class Process {
 public:
  // Null before start(), and again in a forked child, which inherits no GPU state.
  static Process* current();
  // Null, with errno set, if the host has no room for the driver.
  static Process* start();

  Driver& driver() { return driver_; }

  int open_compute_node() { return driver_.memory().file().duplicate_descriptor(); }
  bool owns(int fd) { return driver_.memory().file().is_behind(fd); }

  // Null if no simulated device has the render node.
  amdgpu_device* device_at(std::string_view path);
  amdgpu_device* device_behind(int fd);
  int open_render_node(amdgpu_device& device);

 private:
  Process();

  Driver driver_;
  std::vector<amdgpu_device> devices_;
  std::mutex mutex_;
  std::map<int, amdgpu_device*> render_nodes_;
};

std::string render_node_path(int minor);

}  // namespace hipsim
