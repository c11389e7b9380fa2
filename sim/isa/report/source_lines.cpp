#include "sim/isa/report/source_lines.h"

#include <fmt/core.h>

#include <mutex>
#include <sstream>

#include "sim/isa/decode/comgr.h"
#include "sim/isa/decode/syntax.h"
#include "sim/machine/code_objects.h"

namespace hipsim {
namespace {

constexpr int kExecutableData = 8;  // AMD_COMGR_DATA_KIND_EXECUTABLE

// ROCr's own shaders for copies lie in no code object.
bool has_code_at(const std::string& elf, u64 address) {
  if (elf.size() < sizeof(Elf64_Ehdr) || !elf.starts_with(ELFMAG)) return false;
  const auto header = load_from<Elf64_Ehdr>(elf.data());
  for (u64 i = 0, at = header.e_phoff; i < header.e_phnum && at + sizeof(Elf64_Phdr) <= elf.size();
       ++i, at += sizeof(Elf64_Phdr)) {
    const auto segment = load_from<Elf64_Phdr>(&elf[at]);
    if ((segment.p_flags & PF_X) != 0 && address - segment.p_vaddr < segment.p_memsz) return true;
  }
  return false;
}

// A line for each frame, as from llvm-symbolizer --pretty-print.
std::string symbolize(const std::string& elf, u64 address) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const Comgr& library = comgr();
  const auto keep = [](const char* text, void* kept) { *static_cast<std::string*>(kept) = text; };
  std::string text;
  u64 data = 0;
  u64 symbolizer = 0;
  if (library.create_data(kExecutableData, &data) != 0) return text;
  if (library.set_data(data, elf.size(), elf.data()) == 0 &&
      library.create_symbolizer_info(data, keep, &symbolizer) == 0) {
    library.symbolize(symbolizer, address, true, &text);
    library.destroy_symbolizer_info(symbolizer);
  }
  library.release_data(data);
  return text;
}

}  // namespace

std::vector<Frame> frames_at(u64 address) {
  const std::optional<CodeObject> object = code_object_at(address);
  const std::string elf = object ? object->read() : "";
  if (!object || !has_code_at(elf, address - object->load_address)) return {};
  std::istringstream lines(symbolize(elf, address - object->load_address));
  std::vector<Frame> frames;
  for (std::string text; std::getline(lines, text);) {
    std::string_view rest = text;
    remove_prefix(rest, " (inlined by) ");
    const std::size_t at = rest.find(" at ");
    if (at == std::string::npos || rest.starts_with("??")) continue;
    std::string_view line = rest.substr(at + 4);
    // 0 stands for no one column, or line.
    while (remove_suffix(line, ":0")) {
    }
    frames.push_back({std::string(rest.substr(0, at)), std::string(line == "??" ? "" : line)});
  }
  return frames;
}

std::string function_at(u64 address) {
  const std::vector<Frame> frames = frames_at(address);
  return frames.empty() ? fmt::format("{:#x}", address) : frames.back().function;
}

}  // namespace hipsim
