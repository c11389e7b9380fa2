#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/harness.h"
#include "common/hip/bytes.h"
#include "tests/multi_process/child_processes.h"

namespace hipcts {
namespace {

constexpr std::size_t kSize = 10'000;
constexpr auto kDescriptor = hipMemHandleTypePosixFileDescriptor;

struct ExportedAllocation {
  int pool;
  hipMemPoolPtrExportData allocation;
};

// Only a socket can carry a descriptor to another process. This one is named after its owner.
class DescriptorSocket {
 public:
  DescriptorSocket() {
    const sockaddr_un address = address_of(getpid());
    require(bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  }
  DescriptorSocket(const DescriptorSocket&) = delete;
  DescriptorSocket& operator=(const DescriptorSocket&) = delete;
  ~DescriptorSocket() { close(socket_); }

  void send_to_parent(ExportedAllocation exported) const {
    sockaddr_un address = address_of(getppid());
    carry(exported, [&](msghdr& message) {
      message.msg_name = &address;
      message.msg_namelen = sizeof address;
      return sendmsg(socket_, &message, 0);
    });
  }

  ExportedAllocation receive() const {
    ExportedAllocation exported{};
    carry(exported, [&](msghdr& message) { return recvmsg(socket_, &message, MSG_DONTWAIT); });
    return exported;
  }

 private:
  static void require(bool works) {
    if (!works) throw HarnessError("cannot pass a descriptor to another process");
  }

  static sockaddr_un address_of(pid_t owner) {
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    fmt::format_to(&address.sun_path[1], "hipcts-{}", owner);
    return address;
  }

  static void carry(ExportedAllocation& exported, const std::function<ssize_t(msghdr&)>& transfer) {
    iovec data{&exported.allocation, sizeof exported.allocation};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof exported.pool)> control{};
    msghdr message{};
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    cmsghdr* const rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(sizeof exported.pool);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), &exported.pool, sizeof exported.pool);
    require(transfer(message) > 0);
    std::memcpy(&exported.pool, CMSG_DATA(rights), sizeof exported.pool);
  }

  int socket_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
};

hipError_t destroy_shared_pool(hipMemPool_t pool) { return hipMemPoolDestroy(pool); }
using SharedPool = Owned<hipMemPool_t, destroy_shared_pool>;

void import_and_scramble(InterprocessState& state) {
  const DescriptorSocket receiver;
  state.advance();
  state.await(2);
  ExportedAllocation exported = receiver.receive();
  {
    SharedPool pool;
    REQUIRE_HIP(hipMemPoolImportFromShareableHandle(
        pool.out(), reinterpret_cast<void*>(std::intptr_t{exported.pool}), kDescriptor, 0));
    DeviceMemory memory;
    REQUIRE_HIP(hipMemPoolImportPointer(memory.out(), pool, &exported.allocation));
    expect_values("imported bytes", read_bytes(memory, kSize), random_values<std::uint8_t>(kSize));
    enqueue_scramble(memory, kSize);
    synchronize();
  }
  close(exported.pool);
  state.advance();
}

void export_and_watch(InterprocessState& state) {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = kDescriptor;
  properties.location = {hipMemLocationTypeDevice, settings().device};
  SharedPool pool;
  REQUIRE_HIP(hipMemPoolCreate(pool.out(), &properties));
  ExportedAllocation exported{.pool = -1, .allocation = {}};
  REQUIRE_HIP(hipMemPoolExportToShareableHandle(&exported.pool, pool, kDescriptor, 0));
  if (exported.pool < 0) throw Failure("hipMemPoolExportToShareableHandle gave no descriptor");

  DeviceMemory memory;
  REQUIRE_HIP(hipMallocFromPoolAsync(memory.out(), kSize, pool.get(), nullptr));
  auto bytes = random_values<std::uint8_t>(kSize);
  write_bytes(memory, bytes);
  REQUIRE_HIP(hipMemPoolExportPointer(&exported.allocation, memory));
  state.await(1);
  DescriptorSocket().send_to_parent(exported);
  state.advance();
  state.await(3);
  scramble(bytes);
  expect_values("bytes that the other process changed", read_bytes(memory, kSize), bytes);
}

CONFORMANCE_TEST(
    SharedPool, ShowsWritesBothWays,
    covers("hipMemPoolExportToShareableHandle", "hipMemPoolImportFromShareableHandle",
           "hipMemPoolExportPointer", "hipMemPoolImportPointer"),
    promises(
        "An allocation exported from a pool is the same memory in the process that imports it.",
        hip_api("hipMemPoolExportToShareableHandle") + hip_api("hipMemPoolImportPointer")),
    from_level(Level::standard)) {
  require_capability(device_attribute(hipDeviceAttributeMemoryPoolsSupported) != 0, "memory pools");
  with_child_processes(1, import_and_scramble, export_and_watch);
}

}  // namespace
}  // namespace hipcts
