#include "common/hip/files.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "api/unbuilt.h"
#include "common/build_facts.h"
#include "common/program/outcome.h"
#include "common/program/unbuilt.h"

namespace hipcts {

std::filesystem::path suite_file(std::string_view name) {
  const auto program = std::filesystem::read_symlink("/proc/self/exe");
  return program.parent_path().parent_path() / kLibraryFolder / name;
}

std::filesystem::path device_code_file(std::string_view name, std::string_view source) {
  auto path = suite_file(name);
  if (!exists(path)) throw HarnessError(fmt::format("{} is missing", path.string()));
  if (!is_empty(path)) return path;
  const std::string log = path.string() + ".log";
  throw Failure(fmt::format("{} {}:{}\nThe whole message is in {}", source, api::kDoesNotCompile,
                            first_errors_in(read_file(log)), log));
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw HarnessError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

void remove_file_behind(int descriptor) {
  std::error_code ignored;
  const auto file =
      std::filesystem::read_symlink(fmt::format("/proc/self/fd/{}", descriptor), ignored);
  if (file.parent_path() == "/dev/shm") std::filesystem::remove(file, ignored);
}

TemporaryFile::TemporaryFile(std::string_view contents)
    : path_(::testing::TempDir() + "hipcts-XXXXXX") {
  const int file = mkstemp(path_.data());
  const bool written = file >= 0 && write(file, contents.data(), contents.size()) ==
                                        static_cast<ssize_t>(contents.size());
  const int error = errno;
  if (file >= 0) close(file);
  if (!written) throw HarnessError(fmt::format("cannot write {}: {}", path_, std::strerror(error)));
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

TemporaryFolder::TemporaryFolder() {
  std::string path = ::testing::TempDir() + "hipcts-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw HarnessError(fmt::format("cannot make {}: {}", path, std::strerror(errno)));
  }
  path_ = path;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view contents) const {
  std::string file = path(name);
  if (!(std::ofstream(file, std::ios::binary) << contents << std::flush)) {
    throw HarnessError(fmt::format("cannot write {}: {}", file, std::strerror(errno)));
  }
  return file;
}

}  // namespace hipcts
