// Turns the text of flat, global, scratch, buffer and ds instructions into memory accesses.

#include "sim/isa/decode/cache_policy.h"
#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

struct MemoryFamily {
  std::string_view name;
  Transfer::Space space;
};

constexpr MemoryFamily kMemoryFamilies[] = {
    {"global", Transfer::Space::global},   {"flat", Transfer::Space::flat},
    {"scratch", Transfer::Space::scratch}, {"buffer", Transfer::Space::buffer},
    {"ds", Transfer::Space::group},
};

struct Element {
  std::string_view name;
  u8 bytes;
  bool is_signed = false;
};

constexpr Element kElements[] = {{"_b8", 1},   {"_u8", 1},        {"_i8", 1, true}, {"_b16", 2},
                                 {"_u16", 2},  {"_i16", 2, true}, {"_b32", 4},      {"_b64", 8},
                                 {"_b96", 12}, {"_b128", 16}};

// From a name such as "load_d16_hi_u8". Sets the first part.
bool describe_load_or_store(Syntax& syntax, std::string_view name, MemoryAccess& access) {
  Transfer& transfer = access.parts[0].transfer;
  if (remove_prefix(name, "store")) {
    transfer.action = Transfer::Action::store;
  } else if (!remove_prefix(name, "load")) {
    return false;
  }
  std::string format(name);
  if (replace_part(format, "_d16", "")) {
    transfer.half =
        replace_part(format, "_hi", "") ? Transfer::WordHalf::upper : Transfer::WordHalf::lower;
  }
  const bool two = replace_part(format, "_2addr", "");
  const i32 stride = replace_part(format, "_stride64", "") ? 64 : 1;
  const Element* element = find_row(kElements, format);
  if (element == nullptr) return false;
  transfer.bytes = element->bytes;
  transfer.sign_extends = element->is_signed;
  transfer.policy = take_cache_policy(syntax);
  if (two) {
    access.part_count = 2;
    access.parts[0].offset = syntax.take_number("offset0").value_or(0) * stride * transfer.bytes;
    access.parts[1] = {
        static_cast<i32>(syntax.take_number("offset1").value_or(0) * stride * transfer.bytes),
        transfer};
  }
  return true;
}

const Operation* find_group_atomic(std::string name, Generation generation) {
  replace_part(name, "storexchg_", "swap_");
  replace_part(name, "cmpstore_", "cmpswap_");
  replace_part(name, "cmpst_", "cmpswap_");
  const Operation* own = find_operation("ds_" + name, generation);
  return own != nullptr ? own : find_operation("atomic_" + name, generation);
}

bool describe_atomic(Syntax& syntax, std::string name, Transfer& transfer) {
  if (transfer.space == Transfer::Space::group) {
    transfer.returns = replace_part(name, "_rtn", "");
    transfer.atomic = find_group_atomic(name, syntax.generation());
    if (transfer.atomic == nullptr) return false;
    transfer.policy.scope = Scope::work_group;
  } else {
    if (!name.starts_with("atomic_")) return false;
    transfer.atomic = find_operation(name, syntax.generation());
    if (transfer.atomic == nullptr) return false;
    take_atomic_policy(syntax, transfer);
  }
  transfer.action = Transfer::Action::atomic;
  transfer.bytes = width_of(transfer.atomic->result) / 8;
  return true;
}

void take_buffer_operands(Syntax& syntax, MemoryAccess& access, bool to_group) {
  Transfer& transfer = access.parts[0].transfer;
  transfer.result = transfer.data = to_group ? kVectorRegisters : take_vector_register(syntax);
  access.lane_address = take_source(syntax, Type::int32);
  access.resource = take_scalar_register(syntax);
  access.base = take_source(syntax, Type::int32);
  syntax.take_flag("offen");
}

void take_operands(Syntax& syntax, MemoryAccess& access, bool to_group) {
  Transfer& first = access.parts[0].transfer;
  if (first.has_result()) {
    first.result = to_group ? kVectorRegisters : take_vector_register(syntax);
    access.parts[1].transfer.result = first.result + first.bytes / 4;
  }
  access.lane_address = take_source(syntax, Type::int32);
  if (first.action != Transfer::Action::load) {
    for (unsigned i = 0; i < access.part_count; ++i) {
      access.parts[i].transfer.data = take_vector_register(syntax);
    }
  }
  if (first.space == Transfer::Space::global || first.space == Transfer::Space::scratch) {
    access.base = take_source(syntax, Type::int64);
  }
}

}  // namespace

std::optional<Work> decode_vector_memory(Syntax& syntax) {
  std::string_view name = syntax.name();
  const MemoryFamily* family = find_row(kMemoryFamilies, name.substr(0, name.find('_')));
  if (family == nullptr) return std::nullopt;
  name.remove_prefix(family->name.size() + 1);

  std::string operation(name);
  const bool to_group = replace_part(operation, "load_lds_", "load_") || syntax.take_flag("lds");
  MemoryAccess access;
  Transfer& transfer = access.parts[0].transfer;
  transfer.space = family->space;
  access.parts[0].offset = syntax.take_number("offset").value_or(0);
  if (!describe_atomic(syntax, operation, transfer) &&
      !describe_load_or_store(syntax, operation, access)) {
    return std::nullopt;
  }
  (transfer.space == Transfer::Space::buffer ? take_buffer_operands : take_operands)(syntax, access,
                                                                                     to_group);
  if (to_group && transfer.action != Transfer::Action::load) syntax.unsupported("lds");
  if (to_group) return LoadToGroup{access};

  if (transfer.atomic != nullptr && transfer.atomic->arity == 3) {
    transfer.second_data = transfer.space == Transfer::Space::group
                               ? take_vector_register(syntax)
                               : transfer.data + transfer.bytes / 4;
    // Only this older form has the expected value first.
    if (name.starts_with("cmpst_")) std::swap(transfer.data, transfer.second_data);
  }
  return access;
}

}  // namespace hipsim
