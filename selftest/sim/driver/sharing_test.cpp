// What holds a buffer, and how it reaches other processes and files.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "sim/driver/driver.h"

namespace hipsim {
namespace {

constexpr std::uint64_t kSize = 2 << 20;
constexpr std::uint64_t kGpuAddress = 0x7000'0000'0000;
constexpr std::byte kMark{0x5a};

// The driver of one process. Two of these share nothing but the descriptors that they are given.
class Client {
 public:
  std::uint64_t allocate(std::uint32_t kind = KFD_IOC_ALLOC_MEM_FLAGS_VRAM) {
    kfd_ioctl_alloc_memory_of_gpu_args args{kGpuAddress, kSize, 0, 0, kFirstGpuId, kind};
    memory().allocate(args);
    return args.handle;
  }

  int export_buffer(std::uint64_t handle) {
    ExportDmaBufferArgs args{.handle = handle, .flags = O_CLOEXEC, .fd = -1};
    memory().export_dma_buffer(args);
    return args.fd;
  }

  std::uint64_t import_and_close(int fd) {
    kfd_ioctl_import_dmabuf_args args{kGpuAddress, 0, kFirstGpuId, static_cast<std::uint32_t>(fd)};
    memory().import_dma_buffer(args);
    close(fd);
    return args.handle;
  }

  std::byte* map_to_host(std::uint64_t handle, std::uint64_t size = kSize) {
    return static_cast<std::byte*>(
        memory().map_to_host({nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED,
                              memory().file().descriptor(), memory().buffer(handle)->file_offset}));
  }

  void unmap(std::byte* address, std::uint64_t size) {
    memory().host_unmapped(reinterpret_cast<std::uint64_t>(address), size);
    munmap(address, size);
  }

  std::uint64_t used() {
    AvailableMemoryArgs args{.available = 0, .gpu_id = kFirstGpuId};
    memory().available(args);
    return kDeviceMemorySize - args.available;
  }

  std::byte* bytes(std::uint64_t handle) { return memory().buffer(handle)->host; }
  MemoryManager& memory() { return driver.memory(); }

  Driver driver{{}};
};

class Sharing : public testing::Test {
 protected:
  Client owner;
  Client other;
  std::uint64_t handle = owner.allocate();
};

TEST_F(Sharing, AHostMappingHoldsMemoryUntilAllOfItIsGone) {
  std::byte* const mapped = owner.map_to_host(handle);
  owner.bytes(handle)[0] = kMark;
  owner.memory().free({handle});
  owner.unmap(mapped + kPageSize, kSize - kPageSize);
  EXPECT_EQ(owner.used(), kSize);
  EXPECT_EQ(mapped[0], kMark);

  owner.memory().host_replaced(reinterpret_cast<std::uint64_t>(mapped), kPageSize);
  EXPECT_EQ(owner.used(), 0U);
  munmap(mapped, kPageSize);
}

TEST_F(Sharing, AHostMappingCannotPassTheEndOfItsBuffer) {
  EXPECT_THROW(owner.map_to_host(handle, kSize + 1), Refusal);
}

TEST_F(Sharing, MemoryLivesAsLongAsAnyCopyOfItsDescriptor) {
  const int fd = owner.export_buffer(handle);
  owner.memory().free({handle});
  const int copy = dup(fd);
  close(fd);
  EXPECT_EQ(owner.used(), kSize);
  close(copy);
  EXPECT_EQ(owner.used(), 0U);
}

TEST_F(Sharing, AnImporterSeesTheSameBytesFromItsGpuAndItsHost) {
  other.allocate();
  other.allocate();
  const std::uint64_t imported = other.import_and_close(owner.export_buffer(handle));
  owner.bytes(handle)[kSize - 1] = kMark;
  EXPECT_EQ(other.bytes(imported)[kSize - 1], kMark);

  std::byte* const mapped = other.map_to_host(imported);
  mapped[1] = kMark;
  EXPECT_EQ(owner.bytes(handle)[1], kMark);
  other.unmap(mapped, kSize);
}

TEST_F(Sharing, AnImporterHoldsMemoryAtItsOwnersCost) {
  const std::uint64_t imported = other.import_and_close(owner.export_buffer(handle));
  std::byte* const mapped = other.map_to_host(imported);
  owner.memory().free({handle});
  other.memory().free({imported});
  EXPECT_EQ(owner.used(), kSize);
  EXPECT_EQ(other.used(), 0U);
  other.unmap(mapped, kSize);
  EXPECT_EQ(owner.used(), 0U);
}

TEST_F(Sharing, FreeingAnImportLeavesTheOwnersBytes) {
  owner.bytes(handle)[0] = kMark;
  other.memory().free({other.import_and_close(owner.export_buffer(handle))});
  EXPECT_EQ(other.bytes(other.allocate())[0], std::byte{0});
  EXPECT_EQ(owner.bytes(handle)[0], kMark);
}

TEST_F(Sharing, AnImportCanBeExportedBackToItsOwner) {
  const std::uint64_t imported = other.import_and_close(owner.export_buffer(handle));
  EXPECT_EQ(owner.bytes(owner.import_and_close(other.export_buffer(imported))),
            owner.bytes(handle));
}

TEST_F(Sharing, AProcessThatEndsLetsGo) {
  const int fd = owner.export_buffer(handle);
  const pid_t child = fork();
  if (child == 0) {
    Client importer;
    importer.bytes(importer.import_and_close(fd))[0] = kMark;
    _exit(0);
  }
  close(fd);
  ASSERT_EQ(waitpid(child, nullptr, 0), child);
  EXPECT_EQ(owner.bytes(handle)[0], kMark);
  owner.memory().free({handle});
  EXPECT_EQ(owner.used(), 0U);
}

TEST_F(Sharing, MetadataReachesEveryImporterAndOutlivesIt) {
  const std::uint64_t imported = other.import_and_close(owner.export_buffer(handle));
  other.memory().set_metadata(imported, {.size = 2, .bytes = {kMark, kMark}});
  other.memory().free({imported});

  std::array<std::byte, 2> bytes{};
  kfd_ioctl_get_dmabuf_info_args info{};
  info.dmabuf_fd = owner.export_buffer(handle);
  info.metadata_ptr = reinterpret_cast<std::uint64_t>(bytes.data());
  EXPECT_THROW(MemoryManager::describe_dma_buffer(info), Refusal);
  EXPECT_EQ(info.metadata_size, 2U);
  MemoryManager::describe_dma_buffer(info);
  EXPECT_EQ(bytes, (std::array{kMark, kMark}));
  EXPECT_EQ(info.size, kSize);
  close(info.dmabuf_fd);
}

TEST_F(Sharing, ADescriptorHasNoNameAndIsClosedToOtherUsers) {
  const int fd = owner.export_buffer(handle);
  struct stat status{};
  ASSERT_EQ(fstat(fd, &status), 0);
  EXPECT_EQ(status.st_nlink, 0U);
  EXPECT_EQ(status.st_mode & (S_IRWXG | S_IRWXO), 0U);
  close(fd);
}

TEST_F(Sharing, RefusesDescriptorsThatAreNoDmaBuffers) {
  const auto result_for = [&](int fd) {
    kfd_ioctl_import_dmabuf_args args{kGpuAddress, 0, kFirstGpuId, static_cast<std::uint32_t>(fd)};
    return other.driver.control(AMDKFD_IOC_IMPORT_DMABUF, &args);
  };
  EXPECT_EQ(result_for(-1), EBADF);
  EXPECT_EQ(result_for(STDERR_FILENO), EINVAL);
  EXPECT_EQ(result_for(owner.memory().file().descriptor()), EINVAL);
}

TEST_F(Sharing, FilesGetWholePagesOfDeviceMemoryOnly) {
  const int file = memfd_create("storage", MFD_CLOEXEC);
  const auto transfer = [&](const StorageRequest& request) {
    StorageArgs args{request};
    const int error = owner.driver.control(AMDKFD_IOWR(kStorageRequest, StorageArgs), &args);
    EXPECT_EQ(args.result.status, -error);
    return error == 0 ? std::optional(args.result.copied) : std::nullopt;
  };
  constexpr auto kRead = StorageRequest::kRead;
  owner.bytes(handle)[7] = kMark;
  EXPECT_EQ(transfer({handle, 7, kPageSize, kPageSize, StorageRequest::kWrite, file}), kPageSize);
  EXPECT_EQ(transfer({handle, 0, 0, kSize, kRead, file}), 2 * kPageSize);
  EXPECT_EQ(owner.bytes(handle)[kPageSize], kMark);

  EXPECT_FALSE(transfer({handle, 0, 1, kPageSize, kRead, file}));
  EXPECT_FALSE(transfer({handle, 0, 0, 1, kRead, file}));
  EXPECT_FALSE(transfer({handle, 1, 0, kSize, kRead, file}));
  EXPECT_FALSE(transfer({owner.allocate(KFD_IOC_ALLOC_MEM_FLAGS_GTT), 0, 0, kSize, kRead, file}));
  close(file);
}

}  // namespace
}  // namespace hipsim
