#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hipcts {

// A file that the build put in lib/hipcts/, wherever the suite has been moved to since.
std::filesystem::path suite_file(std::string_view name);

// Likewise, for compiled device code. Fails the test if `source` did not compile.
std::filesystem::path device_code_file(std::string_view name, std::string_view source);

// Throws HarnessError if the file is missing.
std::string read_file(const std::filesystem::path& path);

// ROCm's runtime gives an exported pool a file in /dev/shm, and never removes it.
void remove_file_behind(int descriptor);

class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view contents);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
};

// Goes with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(std::string_view name = ".") const { return path_ / name; }
  // Returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace hipcts
