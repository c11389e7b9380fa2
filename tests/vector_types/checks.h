#pragma once

#include <string>

#include "common/program/traits.h"
#include "common/reference/components.h"

namespace hipcts::vectors {

struct VectorType {
  RowName name;
  const char* make_function;
  reference::ComponentType component;
  int rank;
  // As the host's compiler, which is not hipcc, lays it out.
  std::size_t host_size;
  std::size_t host_alignment;
  // Begins the names of the kernels: "" or that of an isolated library, as "every_header: ".
  std::string prefix{};
  // Whether those kernels use the operators that change an operand.
  bool assigns = true;
};

void check_layout(const VectorType& type);
void check_make_and_members(const VectorType& type);
void check_operators(const VectorType& type);

}  // namespace hipcts::vectors
