#include "sim/isa/report/source_lines.h"

#include <fmt/core.h>

#include <mutex>
#include <sstream>

#include "sim/isa/decode/comgr.h"
#include "sim/machine/code_objects.h"

namespace hipsim {
namespace {

constexpr int kExecutableData = 8;  // AMD_COMGR_DATA_KIND_EXECUTABLE

// Two lines for each frame, as llvm-symbolizer prints them.
std::string symbolize(const std::string& elf, u64 address) {
  static auto& mutex = *new std::mutex;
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
  if (!object || !elf.starts_with(ELFMAG)) return {};
  std::istringstream lines(symbolize(elf, address - object->load_address));
  std::vector<Frame> frames;
  for (Frame frame; std::getline(lines, frame.function) && std::getline(lines, frame.line);) {
    // Line 0 stands for code that belongs to no one line.
    if (frame.line.ends_with(":0:0")) frame.line.resize(frame.line.size() - 4);
    if (frame.line == "??") frame.line.clear();
    if (frame.function != "??") frames.push_back(frame);
  }
  return frames;
}

std::string function_at(u64 address) {
  const std::vector<Frame> frames = frames_at(address);
  return frames.empty() ? fmt::format("{:#x}", address) : frames.back().function;
}

}  // namespace hipsim
