#include "sim/isa/semantics/operation.h"

#include <unordered_map>

namespace hipsim {

const Operation* find_operation(std::string_view name) {
  // Never destroyed: queues may still run while the process exits.
  static const auto& by_name = *[] {
    auto* index = new std::unordered_map<std::string_view, const Operation*>;
    for (const auto table : {atomic_operations(), comparison_operations(), conversion_operations(),
                             division_operations(), float_operations(), fp8_operations(),
                             integer_operations(), packed_operations(), scalar_operations()}) {
      for (const Operation& operation : table) index->emplace(operation.name, &operation);
    }
    return index;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace hipsim
