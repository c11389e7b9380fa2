#include <fcntl.h>
#include <unistd.h>

#include <thread>

#include "common/harness.h"
#include "common/hip/files.h"
#include "common/hip/host_link.h"
#include "common/reference/boxes.h"
#include "tests/interop/platform.h"

namespace hipcts {
namespace {

// The driver moves whole pages only.
constexpr std::size_t kFilePage = 4096;
constexpr std::size_t kFileSize = 5 * kFilePage;

struct Transfer {
  hipError_t result = hipSuccess;
  std::uint64_t copied = poisoned<std::uint64_t>();
  std::int32_t status = poisoned<std::int32_t>();
};

// hipAmdFileRead or hipAmdFileWrite, which the runtime gives out only through hipGetProcAddress.
class FileFunction {
 public:
  explicit FileFunction(const char* name) : name_(name) {
    require_capability(kDeclaresFileTransfers, name);
    require_capability(reaches_storage(), "AMD Infinity Storage in the driver");
    const int version = header_version().major * 100 + header_version().minor;
    REQUIRE_HIP(hipGetProcAddress(name, &address_, version, 0, nullptr));
    if (address_ == nullptr) throw Failure(fmt::format("the address of {} is null", name));
  }

  Transfer operator()(int file, void* memory, std::size_t size, std::int64_t offset) const {
    using Function = hipError_t(hipAmdFileHandle_t, void*, std::uint64_t, std::int64_t,
                                std::uint64_t*, std::int32_t*);
    hipAmdFileHandle_t handle{};
    handle.fd = file;
    Transfer done;
    done.result = reinterpret_cast<Function*>(address_)(handle, memory, size, offset, &done.copied,
                                                        &done.status);
    return done;
  }

  void expect_copied(const Transfer& done, std::size_t size) const {
    skip_if_out_of_reach(done);
    require_success(done.result, name_);
    expect_number("size_copied", done.copied, size);
    expect_number("status", done.status, 0);
  }

  // The header names no error.
  void expect_refused(const Transfer& done) const {
    skip_if_out_of_reach(done);
    EXPECT_NE(done.result, hipSuccess) << name_;
    static_cast<void>(hipGetLastError());
  }

 private:
  static void skip_if_out_of_reach(const Transfer& done) {
    if (done.status != -ENODEV) return;
    static_cast<void>(hipGetLastError());
    require_capability(false, "temporary files on a disk that the GPU can reach over PCIe");
  }

  const char* name_;
  void* address_ = nullptr;
};

// A file and device memory of the same size, with different bytes.
struct FileAndMemory {
  explicit FileAndMemory(int access = O_RDWR) : descriptor(open(file.path(), access | O_CLOEXEC)) {
    if (descriptor < 0) throw HarnessError("cannot open a temporary file");
  }
  FileAndMemory(const FileAndMemory&) = delete;
  FileAndMemory& operator=(const FileAndMemory&) = delete;
  ~FileAndMemory() { close(descriptor); }

  void expect_contents() const {
    const std::string text = read_file(file.path());
    expect_values("the file", reference::Bytes(text.begin(), text.end()), in_file);
    expect_values("device memory", memory.read(), in_memory);
  }

  reference::Bytes in_file = random_values<std::uint8_t>(kFileSize, 0);
  reference::Bytes in_memory = random_values<std::uint8_t>(kFileSize, 1);
  TemporaryFile file{std::string(in_file.begin(), in_file.end())};
  Buffer<std::uint8_t> memory{in_memory, MemoryKind::device, Start::at_base};
  int descriptor;
};

CONFORMANCE_TEST(AmdFileRead, CopiesFromTheOffsetIntoItsRange, covers("hipAmdFileRead"),
                 promises("hipAmdFileRead copies the bytes at a file's offset to device memory, "
                          "and changes no others.",
                          hip_api("hipAmdFileRead")),
                 from_level(Level::standard)) {
  const FileFunction read("hipAmdFileRead");
  FileAndMemory both;
  read.expect_copied(
      read(both.descriptor, both.memory.data() + kFilePage, 2 * kFilePage, 3 * kFilePage),
      2 * kFilePage);
  std::copy_n(&both.in_file[3 * kFilePage], 2 * kFilePage, &both.in_memory[kFilePage]);
  both.expect_contents();
}

CONFORMANCE_TEST(AmdFileRead, CountsOnlyWhatTheFileHas, covers("hipAmdFileRead"),
                 promises("At the end of a file hipAmdFileRead gives the number of bytes that it "
                          "did copy.",
                          hip_api("hipAmdFileRead")),
                 from_level(Level::standard)) {
  const FileFunction read("hipAmdFileRead");
  FileAndMemory both;
  read.expect_copied(read(both.descriptor, both.memory.data(), 3 * kFilePage, 4 * kFilePage),
                     kFilePage);
  std::copy_n(&both.in_file[4 * kFilePage], kFilePage, both.in_memory.begin());
  both.expect_contents();
}

CONFORMANCE_TEST(AmdFileRead, WorksAsTheFirstCallOfAThread, covers("hipAmdFileRead"),
                 promises("hipAmdFileRead works on a thread that has made no other HIP call.",
                          hip_api("hipAmdFileRead") + hip_manual("Initialization")),
                 from_level(Level::standard)) {
  const FileFunction read("hipAmdFileRead");
  FileAndMemory both;
  Transfer done;
  std::thread([&] { done = read(both.descriptor, both.memory.data(), kFileSize, 0); }).join();
  read.expect_copied(done, kFileSize);
  both.in_memory = both.in_file;
  both.expect_contents();
}

CONFORMANCE_TEST(AmdFileRead, RefusesAFileThatIsOpenOnlyForWriting, covers("hipAmdFileRead"),
                 promises("hipAmdFileRead fails if the file cannot be read, and changes nothing.",
                          hip_api("hipAmdFileRead")),
                 from_level(Level::standard)) {
  const FileFunction read("hipAmdFileRead");
  const FileAndMemory both(O_WRONLY);
  read.expect_refused(read(both.descriptor, both.memory.data(), kFileSize, 0));
  both.expect_contents();
}

CONFORMANCE_TEST(AmdFileWrite, CopiesItsRangeToTheOffset, covers("hipAmdFileWrite"),
                 promises("hipAmdFileWrite copies device memory to a file's offset, and changes "
                          "no other bytes.",
                          hip_api("hipAmdFileWrite")),
                 from_level(Level::standard)) {
  const FileFunction write("hipAmdFileWrite");
  FileAndMemory both;
  write.expect_copied(
      write(both.descriptor, both.memory.data() + 3 * kFilePage, 2 * kFilePage, kFilePage),
      2 * kFilePage);
  std::copy_n(&both.in_memory[3 * kFilePage], 2 * kFilePage, &both.in_file[kFilePage]);
  both.expect_contents();
}

CONFORMANCE_TEST(AmdFileWrite, RefusesAFileThatIsOpenOnlyForReading, covers("hipAmdFileWrite"),
                 promises("hipAmdFileWrite fails if the file cannot be written, and changes "
                          "nothing.",
                          hip_api("hipAmdFileWrite")),
                 from_level(Level::standard)) {
  const FileFunction write("hipAmdFileWrite");
  const FileAndMemory both(O_RDONLY);
  write.expect_refused(write(both.descriptor, both.memory.data(), kFileSize, 0));
  both.expect_contents();
}

}  // namespace
}  // namespace hipcts
