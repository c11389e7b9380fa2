#include "sim/machine/code_objects.h"

#include <atomic>
#include <filesystem>
#include <fstream>

namespace hipsim {
namespace {

std::atomic<const r_debug*> loaded_code = nullptr;

std::string without_percent_escapes(const std::string& text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escaped = text[i] == '%';
    plain += escaped ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
    if (escaped) i += 2;
  }
  return plain;
}

}  // namespace

void use_list_of_code_objects(const r_debug* list) { loaded_code = list; }

// "file://PATH", or that or "memory://PID" with "#offset=N&size=N" (LLVM's AMDGPUUsage).
std::string CodeObject::read() const {
  constexpr std::string_view kFile = "file://";
  const std::size_t range = uri.find('#');
  const std::string path = uri.starts_with(kFile)
                               ? without_percent_escapes(uri.substr(0, range).substr(kFile.size()))
                               : "/proc/self/mem";
  const auto number = [&](std::string_view key, std::uint64_t otherwise) -> std::uint64_t {
    const std::size_t at = uri.find(key, range);
    return at == std::string::npos ? otherwise
                                   : std::stoull(uri.substr(at + key.size()), nullptr, 0);
  };
  std::error_code is_gone;
  const std::uint64_t whole = std::filesystem::file_size(path, is_gone);
  if (is_gone) return "";
  std::string bytes(number("size=", whole), '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(number("offset=", 0)));
  return file.read(bytes.data(), std::ssize(bytes)) ? bytes : "";
}

std::optional<CodeObject> code_object_at(std::uint64_t address) {
  const r_debug* const list = loaded_code;
  const link_map* nearest = nullptr;
  for (const link_map* each = list == nullptr ? nullptr : list->r_map; each != nullptr;
       each = each->l_next) {
    if (each->l_addr <= address && (nearest == nullptr || each->l_addr > nearest->l_addr)) {
      nearest = each;
    }
  }
  if (nearest == nullptr) return std::nullopt;
  return CodeObject{nearest->l_addr, nearest->l_name};
}

}  // namespace hipsim
