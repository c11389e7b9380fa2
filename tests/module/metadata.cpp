#include "tests/module/metadata.h"

#include <elf.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "common/program/outcome.h"

namespace hipcts {
namespace {

constexpr Elf64_Word kAmdgpuMetadataNote = 32;

template <typename T>
T read_at(const std::string& image, std::size_t offset) {
  T value{};
  image.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

std::string metadata_note(const std::string& image) {
  const auto file = read_at<Elf64_Ehdr>(image, 0);
  for (int i = 0; i < file.e_phnum; ++i) {
    const auto segment = read_at<Elf64_Phdr>(image, file.e_phoff + i * file.e_phentsize);
    if (segment.p_type != PT_NOTE) continue;
    for (std::size_t at = segment.p_offset; at < segment.p_offset + segment.p_filesz;) {
      const auto note = read_at<Elf64_Nhdr>(image, at);
      at += sizeof note + padded(note.n_namesz);
      if (note.n_type == kAmdgpuMetadataNote) return image.substr(at, note.n_descsz);
      at += padded(note.n_descsz);
    }
  }
  throw HarnessError("the code object has no metadata note");
}

}  // namespace

KernelMetadata only_kernel_of(const std::string& code_object) {
  const auto kernel =
      nlohmann::json::from_msgpack(metadata_note(code_object)).at("amdhsa.kernels").at(0);
  KernelMetadata metadata{kernel.at(".name")};
  for (const auto& argument : kernel.at(".args")) {
    const std::string kind = argument.at(".value_kind");
    if (!kind.starts_with("hidden_")) ++metadata.explicit_arguments;
  }
  return metadata;
}

}  // namespace hipcts
