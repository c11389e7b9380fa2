#pragma once

#include <functional>
#include <memory>

#include "common/harness.h"
#include "kernels/first_use/variables.h"

// Runtimes put off work until memory or a variable is first used, and each call has to catch up on
// it. So each way of touching is tried on each kind, with nothing before it.
namespace hipcts::first_use {

using Words = std::vector<unsigned>;

inline constexpr unsigned kWords = kernels::kVariableWords;

// What a kind offers, and a touch needs.
enum Feature : unsigned {
  kPointer = 1 << 0,        // copies take a pointer to it
  kKernelPointer = 1 << 1,  // so do kernels and memsets
  kHost = 1 << 2,           // the host reads and writes through that pointer
  kContents = 1 << 3,       // it starts with known words
  kManaged = 1 << 4,
  kRange = 1 << 5,       // hipMemGetAddressRange knows it
  kAnyDevice = 1 << 6,   // the kernels of another device reach it without peer access
  kName = 1 << 7,        // kernels read it by its name
  kAssignable = 1 << 8,  // and write it so
  kSymbol = 1 << 9,      // it is linked into the program
};

// kWords words that nothing has touched. Each member is called only if the kind has its feature,
// and makes no call before then.
class Untouched {
 public:
  virtual ~Untouched() = default;

  // The symbol, if the kind has one.
  virtual unsigned* pointer() const = 0;
  virtual unsigned* kernel_pointer() const { return pointer(); }

  // Empty without kContents.
  Words contents;
};

class UntouchedVariable : public Untouched {
 public:
  explicit UntouchedVariable(kernels::VariableSpace variable_space);

  // These launch kernels in the null stream.
  virtual void load(unsigned* to) const = 0;
  virtual void store(const unsigned* from, unsigned first, unsigned count) const = 0;

  kernels::VariableSpace space;
};

// The kernel that load() launches, for a kind with kSymbol.
using LoadKernel = void(unsigned* to, kernels::VariableSpace space);
LoadKernel* linked_load_kernel();

struct Kind {
  RowName name;
  const char* covered;
  const char* words;  // "memory from hipMalloc"
  Citation written_in;
  unsigned features;
  std::function<std::unique_ptr<Untouched>()> make;
};

const std::vector<Kind>& kinds();

// Only a new process has a linked variable that is untouched. That takes time, so the standard
// level has a sample of those tests.
Level level_of(const Kind& kind, std::string_view touch);

}  // namespace hipcts::first_use
