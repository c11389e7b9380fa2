#include "sim/driver/dma_buffers.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "sim/driver/kfd.h"

namespace hipsim {
namespace {

std::pair<dev_t, ino_t> identity(int fd) {
  struct stat status{};
  require(fstat(fd, &status) == 0, EBADF);
  return {status.st_dev, status.st_ino};
}

}  // namespace

DmaBuffers::~DmaBuffers() {
  for (const Export& exported : exports_) close(exported.other_end);
}

int DmaBuffers::export_buffer(const SharedBuffer& buffer) {
  release_closed();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Refusal{errno};
  exports_.push_back({ends[0], buffer});
  return ends[1];
}

SharedBuffer DmaBuffers::find(int fd) const {
  const auto wanted = identity(fd);
  for (const Export& exported : exports_) {
    if (identity(exported.other_end) == wanted) return exported.buffer;
  }
  throw Refusal{EINVAL};
}

void DmaBuffers::release_closed() {
  std::erase_if(exports_, [](const Export& exported) {
    pollfd hang_up{.fd = exported.other_end, .events = 0, .revents = 0};
    if (poll(&hang_up, 1, 0) <= 0) return false;
    close(exported.other_end);
    return true;
  });
}

}  // namespace hipsim
