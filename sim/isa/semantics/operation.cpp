#include "sim/isa/semantics/operation.h"

#include <unordered_map>
#include <vector>

namespace hipsim {

const Operation* find_operation(std::string_view name, Generation generation) {
  // Never destroyed: queues may still run while the process exits.
  static const auto& by_name = *[] {
    auto* index = new std::unordered_map<std::string_view, std::vector<const Operation*>>;
    for (const auto table :
         {atomic_operations(), comparison_operations(), conversion_operations(),
          division_operations(), float_operations(), fp8_operations(), ieee_extreme_operations(),
          integer_operations(), packed_operations(), scalar_operations()}) {
      for (const Operation& operation : table) (*index)[operation.name].push_back(&operation);
    }
    return index;
  }();
  const auto found = by_name.find(name);
  if (found == by_name.end()) return nullptr;
  for (const Operation* operation : found->second) {
    if (operation->generations.has(generation)) return operation;
  }
  return nullptr;
}

}  // namespace hipsim
