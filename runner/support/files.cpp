#include "runner/support/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "runner/support/error.h"

namespace runner {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void throw_errno(const std::string& action, const std::string& path) {
  throw InvalidRun(fmt::format("cannot {} {}: {}", action, path, std::strerror(errno)));
}

Descriptor open_file(const std::string& path, int flags) {
  Descriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (file.get() < 0) throw_errno((flags & O_ACCMODE) == O_RDONLY ? "read" : "write", path);
  return file;
}

std::string read_file(const std::string& path, std::size_t max_mebibytes) {
  const Descriptor file = open_file(path, O_RDONLY);
  const auto check_size = [&](std::size_t size) {
    if (size <= max_mebibytes << 20) return;
    throw InvalidRun(fmt::format("{}: larger than the limit of {} MiB", path, max_mebibytes));
  };
  std::string text;
  if (std::filesystem::is_regular_file(path)) {
    const std::size_t size = std::filesystem::file_size(path);
    check_size(size);
    text.reserve(size);
  }
  std::array<char, 1 << 16> block;
  while (const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), block.data(), block.size()))) {
    if (count < 0) throw_errno("read", path);
    check_size(text.size() + count);
    text.append(block.data(), count);
  }
  return text;
}

void write_at(const Descriptor& file, std::size_t offset, std::string_view text,
              const std::string& path) {
  while (!text.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(pwrite(file.get(), text.data(), text.size(), offset));
    if (count < 0) throw_errno("write", path);
    text.remove_prefix(count);
    offset += count;
  }
}

void replace_file(const std::string& path, std::string_view text) {
  const std::string temporary = path + ".part";
  try {
    write_at(open_file(temporary, O_WRONLY | O_CREAT | O_TRUNC), 0, text, path);
    if (rename(temporary.c_str(), path.c_str()) != 0) throw_errno("write", path);
  } catch (const InvalidRun&) {
    unlink(temporary.c_str());
    throw;
  }
}

Descriptor claim_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw InvalidRun(fmt::format("cannot create the folder {}: {}", path, error.message()));
  Descriptor folder = open_file(path, O_RDONLY | O_DIRECTORY);
  if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InvalidRun(fmt::format("another run is writing to {}; choose another --out", path));
  }
  return folder;
}

std::string beside_program(const std::string& relative) {
  return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / relative)
      .lexically_normal();
}

}  // namespace runner
