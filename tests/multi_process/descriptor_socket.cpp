#include "tests/multi_process/descriptor_socket.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/harness.h"

namespace hipcts {
namespace {

void require_passing(bool works) {
  if (!works) throw HarnessError("cannot pass a descriptor to another process");
}

sockaddr_un address_of(pid_t owner) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  fmt::format_to(&address.sun_path[1], "hipcts-{}", owner);
  return address;
}

// Returns the descriptor that the message holds afterwards.
int carry(int descriptor, const std::function<ssize_t(msghdr&)>& transfer) {
  char filler = 0;
  iovec data{&filler, sizeof filler};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptor)> control{};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = control.data();
  message.msg_controllen = control.size();
  cmsghdr* const rights = CMSG_FIRSTHDR(&message);
  rights->cmsg_len = CMSG_LEN(sizeof descriptor);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
  require_passing(transfer(message) > 0);
  std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
  return descriptor;
}

}  // namespace

DescriptorSocket::DescriptorSocket() : socket_(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_un address = address_of(getpid());
  require_passing(bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
}

DescriptorSocket::~DescriptorSocket() { close(socket_); }

void DescriptorSocket::send_to_parent(int descriptor) const {
  sockaddr_un address = address_of(getppid());
  carry(descriptor, [&](msghdr& message) {
    message.msg_name = &address;
    message.msg_namelen = sizeof address;
    return sendmsg(socket_, &message, 0);
  });
}

int DescriptorSocket::receive() const {
  return carry(-1, [&](msghdr& message) { return recvmsg(socket_, &message, MSG_DONTWAIT); });
}

}  // namespace hipcts
