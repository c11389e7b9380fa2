// Turns the text of flat, global, scratch, buffer and ds instructions into memory accesses.

#include "sim/isa/decode/dialect.h"
#include "sim/isa/units/memory_access.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

struct MemoryFamily {
  std::string_view name;
  MemoryAccess::Space space;
};

constexpr MemoryFamily kMemoryFamilies[] = {
    {"global", MemoryAccess::Space::global},   {"flat", MemoryAccess::Space::flat},
    {"scratch", MemoryAccess::Space::scratch}, {"buffer", MemoryAccess::Space::buffer},
    {"ds", MemoryAccess::Space::group},
};

struct Element {
  std::string_view name;
  u8 bytes;
  bool is_signed = false;
};

constexpr Element kElements[] = {{"_b8", 1},   {"_u8", 1},        {"_i8", 1, true}, {"_b16", 2},
                                 {"_u16", 2},  {"_i16", 2, true}, {"_b32", 4},      {"_b64", 8},
                                 {"_b96", 12}, {"_b128", 16}};

// From what follows "load" or "store", such as "_d16_hi_u8".
bool describe_transfer(Syntax& syntax, std::string format, MemoryAccess& access) {
  if (replace_part(format, "_d16", "")) {
    access.half = replace_part(format, "_hi", "") ? MemoryAccess::WordHalf::upper
                                                  : MemoryAccess::WordHalf::lower;
  }
  const bool two = replace_part(format, "_2addr", "");
  const i32 stride = replace_part(format, "_stride64", "") ? 64 : 1;
  const Element* element = find_row(kElements, format);
  if (element == nullptr) return false;
  access.bytes = element->bytes;
  access.sign_extends = element->is_signed;
  if (two) {
    access.part_count = 2;
    access.parts[0].offset = syntax.take_number("offset0").value_or(0) * stride * access.bytes;
    access.parts[1].offset = syntax.take_number("offset1").value_or(0) * stride * access.bytes;
  }
  return true;
}

// Gives the number of data operands, or 0 for an unknown operation.
unsigned describe_atomic(const Syntax& syntax, std::string name, MemoryAccess& access) {
  if (access.space == MemoryAccess::Space::group) {
    access.returns = replace_part(name, "_rtn", "");
    replace_part(name, "storexchg_", "swap_");
    replace_part(name, "cmpstore_", "cmpswap_");
    replace_part(name, "cmpst_", "cmpswap_");
    name.insert(0, "atomic_");
  } else if (name == "atomic_add_f32" &&
             dialect_of(syntax.architecture()).flushes_global_float_add) {
    name = "atomic_add_flushing_f32";
  }
  const Operation* operation = name.starts_with("atomic_") ? find_operation(name) : nullptr;
  if (operation == nullptr) return 0;
  access.action = MemoryAccess::Action::atomic;
  access.atomic = operation->lane;
  access.bytes = width_of(operation->result) / 8;
  return operation->arity - 1;
}

void take_cache_policy(Syntax& syntax, MemoryAccess& access) {
  // On an atomic, the first two ask for the old value instead.
  const bool first = syntax.take_flag("glc") || syntax.take_flag("sc0");
  const bool wider_scope = syntax.take_flag("sc1");
  for (const char* hint : {"slc", "dlc", "scc", "nt"}) syntax.take_flag(hint);
  if (access.action == MemoryAccess::Action::atomic) access.returns |= first;
  access.coherent = access.action == MemoryAccess::Action::atomic ||
                    (access.action == MemoryAccess::Action::load && (first || wider_scope));
}

void take_buffer_operands(Syntax& syntax, MemoryAccess& access) {
  access.parts[0].result = access.parts[0].data = take_vector_register(syntax);
  access.lane_address = take_source(syntax, Type::int32);
  access.resource = take_scalar_register(syntax);
  access.base = take_source(syntax, Type::int32);
  syntax.take_flag("offen");
}

void take_operands(Syntax& syntax, MemoryAccess& access) {
  auto& [first, second] = access.parts;
  if (access.action == MemoryAccess::Action::load || access.returns) {
    first.result = take_vector_register(syntax);
    second.result = first.result + access.bytes / 4;
  }
  access.lane_address = take_source(syntax, Type::int32);
  if (access.action != MemoryAccess::Action::load) {
    for (unsigned i = 0; i < access.part_count; ++i)
      access.parts[i].data = take_vector_register(syntax);
  }
  if (access.space == MemoryAccess::Space::global || access.space == MemoryAccess::Space::scratch) {
    access.base = take_source(syntax, Type::int64);
  }
}

}  // namespace

InstructionPointer decode_vector_memory(Syntax& syntax) {
  std::string_view name = syntax.name();
  const MemoryFamily* family = find_row(kMemoryFamilies, name.substr(0, name.find('_')));
  if (family == nullptr) return nullptr;
  name.remove_prefix(family->name.size() + 1);

  MemoryAccess access;
  access.space = family->space;
  access.parts[0].offset = syntax.take_number("offset").value_or(0);
  const unsigned atomic_operands = describe_atomic(syntax, std::string(name), access);
  if (atomic_operands == 0) {
    if (remove_prefix(name, "store")) {
      access.action = MemoryAccess::Action::store;
    } else if (!remove_prefix(name, "load")) {
      return nullptr;
    }
    if (!describe_transfer(syntax, std::string(name), access)) return nullptr;
  }
  take_cache_policy(syntax, access);
  (access.space == MemoryAccess::Space::buffer ? take_buffer_operands : take_operands)(syntax,
                                                                                       access);

  if (atomic_operands == 2) {
    u16& data = access.parts[0].data;
    const bool separate = access.space == MemoryAccess::Space::group;
    access.second_data = separate ? take_vector_register(syntax) : data + access.bytes / 4;
    // Only this older form has the expected value first.
    if (name.starts_with("cmpst_")) std::swap(data, access.second_data);
  }
  return make_instruction([access](Wave& wave) { run_memory_access(access, wave); });
}

}  // namespace hipsim
