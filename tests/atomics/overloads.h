#pragma once

#include <string>
#include <vector>

#include "common/program/promise.h"
#include "common/reference/atomics.h"

namespace hipcts {

using reference::AtomicOperation;
using reference::CellType;

// One atomic function for one type. A cell is the value in memory that it reads and changes.
struct AtomicOverload {
  std::string function;
  std::string type_name;
  AtomicOperation operation;
  CellType type;
  // May round in its own way, and is undefined on fine-grained memory.
  bool unsafe = false;

  std::string test_name() const { return function + "_" + type_name; }
  std::string kernel_name() const { return function + " " + type_name; }
  int bytes() const;
  bool is_real() const { return type >= CellType::float32; }
  bool is_packed() const { return type >= CellType::half2; }
  bool is_sum() const { return operation <= AtomicOperation::subtract; }
  bool returns_value() const { return function != "atomicAddNoRet"; }
  // PCIe has add, exchange and compare-and-swap, and safe float operations are built on the last.
  bool crosses_pcie() const;
  // Where it says what the function stores and returns.
  Citation written_in() const;
};

std::vector<AtomicOverload> atomic_overloads();

}  // namespace hipcts
