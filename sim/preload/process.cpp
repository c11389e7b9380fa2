#include "sim/preload/process.h"

#include <pthread.h>

#include <atomic>
#include <cstring>

#include "sim/machine/interruption.h"
#include "sim/machine/log.h"

namespace hipsim {
namespace {

std::atomic<Process*> current_process = nullptr;

}  // namespace

Process* Process::current() { return current_process; }

Process* Process::start() {
  static std::mutex starting;
  const std::lock_guard lock(starting);
  if (current_process != nullptr) return current_process;
  try {
    current_process = new Process;
    pthread_atfork(nullptr, nullptr, [] { current_process = nullptr; });
    catch_interruptions();
  } catch (const Refusal& refusal) {
    log_line(std::string("cannot reserve addresses for device memory: ") +
             std::strerror(refusal.error));
    errno = refusal.error;
  }
  return current_process;
}

Process::Process() : driver_(settings_from_environment()), devices_(driver_.settings().devices) {
  std::uint32_t gpu_id = kFirstGpuId;
  for (amdgpu_device& device : devices_) device = {gpu_id++, open_render_node(device)};
}

amdgpu_device* Process::device_at(std::string_view path) {
  for (amdgpu_device& device : devices_) {
    if (path == render_node_path(kFirstRenderMinor + device.gpu_id - kFirstGpuId)) return &device;
  }
  return nullptr;
}

amdgpu_device* Process::device_behind(int fd) {
  const std::lock_guard lock(mutex_);
  return owns(fd) ? render_nodes_[fd] : nullptr;
}

int Process::open_render_node(amdgpu_device& device) {
  const int fd = open_compute_node();
  const std::lock_guard lock(mutex_);
  render_nodes_[fd] = &device;
  return fd;
}

std::string render_node_path(int minor) { return "/dev/dri/renderD" + std::to_string(minor); }

}  // namespace hipsim
