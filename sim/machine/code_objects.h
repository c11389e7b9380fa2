#pragma once

#include <link.h>

#include <cstdint>
#include <optional>
#include <string>

namespace hipsim {

// ROCr lists what it has loaded for debuggers, as the dynamic linker does.
void use_list_of_code_objects(const r_debug* list);

struct CodeObject {
  std::uint64_t load_address = 0;
  std::string uri;

  // The ELF file. Empty if it is gone.
  std::string read() const;
};

// The one that starts nearest below the address.
std::optional<CodeObject> code_object_at(std::uint64_t address);

}  // namespace hipsim
