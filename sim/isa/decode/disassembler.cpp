#include "sim/isa/decode/disassembler.h"

#include <dlfcn.h>

#include <algorithm>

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

struct Comgr {
  int (*create)(const char*, decltype(&supply_code), decltype(&accept_text),
                decltype(&ignore_address), u64*) = nullptr;
  int (*disassemble)(u64 handle, u64 address, void* context, u64* size) = nullptr;
};

// The program's own copy comes first: two LLVMs in one process clash.
Comgr load_comgr() {
  for (const int only_if_loaded : {RTLD_NOLOAD, 0}) {
    for (const char* file : {"libamd_comgr.so.3", "libamd_comgr.so.2"}) {
      void* library = dlopen(file, RTLD_LAZY | RTLD_NODELETE | only_if_loaded);
      if (library == nullptr) continue;
      return {reinterpret_cast<decltype(Comgr::create)>(
                  dlsym(library, "amd_comgr_create_disassembly_info")),
              reinterpret_cast<decltype(Comgr::disassemble)>(
                  dlsym(library, "amd_comgr_disassemble_instruction"))};
    }
  }
  return {};
}

Comgr& comgr() {
  static Comgr loaded = load_comgr();
  return loaded;
}

}  // namespace

void Disassembler::load_library() { comgr(); }

Disassembler::Disassembler(std::string_view architecture) {
  // HIP may have loaded it since, from a folder that only HIP knows.
  if (comgr().create == nullptr) comgr() = load_comgr();
  if (comgr().create == nullptr) {
    stop_at_gap("running a kernel without libamd_comgr.so.2 or .3, which decodes it");
  }
  const std::string target = "amdgcn-amd-amdhsa--" + std::string(architecture);
  if (comgr().create(target.c_str(), supply_code, accept_text, ignore_address, &handle_) != 0) {
    stop_at_gap(target + " with this ROCm, whose comgr does not know it");
  }
}

std::optional<Disassembler::Line> Disassembler::disassemble(std::span<const std::byte> code) const {
  Request request{code, {}};
  u64 size = 0;
  if (comgr().disassemble(handle_, 0, &request, &size) != 0) return std::nullopt;
  request.text.erase(0, request.text.find_first_not_of(" \t"));
  return Line{std::move(request.text), static_cast<u32>(size)};
}

}  // namespace hipsim
