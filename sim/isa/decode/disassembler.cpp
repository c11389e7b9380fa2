#include "sim/isa/decode/disassembler.h"

#include <algorithm>

#include "sim/isa/decode/comgr.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

struct Request {
  std::span<const std::byte> code;
  std::string text;
};

// comgr reads all code as a wave32's, and so refuses the sets that only a wave64's SWMMAC has.
void hide_sparse_index_set(char* code) {
  u32 word = load_from<u32>(code);
  if (word >> 20 == 0xcc5) word &= ~(3U << 11);
  std::memcpy(code, &word, sizeof word);
}

u64 supply_code(u64 from, char* to, u64 size, void* context) {
  const auto code = static_cast<Request*>(context)->code.subspan(from);
  size = std::min<u64>(size, code.size());
  std::memcpy(to, code.data(), size);
  if (from == 0 && size >= 4) hide_sparse_index_set(to);
  return size;
}

void accept_text(const char* text, void* context) { static_cast<Request*>(context)->text = text; }

void ignore_address(u64 /*address*/, void* /*context*/) {}

}  // namespace

Disassembler::Disassembler(std::string_view architecture) {
  const std::string target = "amdgcn-amd-amdhsa--" + std::string(architecture);
  if (comgr().create_disassembly_info(target.c_str(), supply_code, accept_text, ignore_address,
                                      &handle_) != 0) {
    stop_at_gap(target + " with this ROCm, whose comgr does not know it");
  }
}

std::optional<Disassembler::Line> Disassembler::disassemble(std::span<const std::byte> code) const {
  Request request{code, {}};
  u64 size = 0;
  if (comgr().disassemble_instruction(handle_, 0, &request, &size) != 0) return std::nullopt;
  request.text.erase(0, request.text.find_first_not_of(" \t"));
  return Line{std::move(request.text), static_cast<u32>(size)};
}

}  // namespace hipsim
