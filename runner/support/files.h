#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace runner {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

// All of these throw InvalidRun, naming the file and the cause.

[[noreturn]] void throw_errno(const std::string& action, const std::string& path);

Descriptor open_file(const std::string& path, int flags);

std::string read_file(const std::string& path, std::size_t max_mebibytes);

void write_at(const Descriptor& file, std::size_t offset, std::string_view text,
              const std::string& path);

// Readers see the old contents or the new, never a part.
void replace_file(const std::string& path, std::string_view text);

// Creates the folder, and keeps other runs out of it while the result lives.
Descriptor claim_folder(const std::string& path);

// A path relative to the folder that holds this program.
std::string beside_program(const std::string& relative);

}  // namespace runner
