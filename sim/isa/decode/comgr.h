#pragma once

#include <cstdint>

namespace hipsim {

// Call it from one of the program's threads. On a queue's thread it could deadlock, with a library
// constructor that holds the loader's lock and waits for a kernel.
void load_comgr();

// The part of amd_comgr.h that is used. A handle is a structure of one word, and 0 is success.
struct Comgr {
  using Word = std::uint64_t;
  using Print = void (*)(const char* text, void* context);

  int (*create_disassembly_info)(const char* target,
                                 Word (*read)(Word from, char* to, Word size, void* context),
                                 Print print, void (*annotate)(Word address, void* context),
                                 Word* info) = nullptr;
  int (*disassemble_instruction)(Word info, Word address, void* context, Word* size) = nullptr;
  int (*create_data)(int kind, Word* data) = nullptr;
  int (*set_data)(Word data, Word size, const char* bytes) = nullptr;
  int (*release_data)(Word data) = nullptr;
  int (*create_symbolizer_info)(Word data, Print print, Word* info) = nullptr;
  int (*destroy_symbolizer_info)(Word info) = nullptr;
  int (*symbolize)(Word info, Word address, bool is_code, void* context) = nullptr;
};

// The library that HIP itself uses. Stops the process if there is none.
const Comgr& comgr();

}  // namespace hipsim
