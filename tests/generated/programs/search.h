#pragma once

#include "tests/generated/programs/hiding.h"
#include "tests/generated/programs/reduce.h"

namespace hipcts::generated {

struct Miscompile {
  WrongKernel example;  // reduced
  Inputs inputs;
};

// Keeps one example of each cause of wrong programs. It blames an operator of the example, and
// from then on hides that operator's operands: a program that is still wrong has another cause.
class Search {
 public:
  using Run = std::function<std::vector<Outcome>(const std::vector<Kernel>&, const Inputs&)>;

  Search(Run run, std::vector<Avoidance> avoidances)
      : run_(std::move(run)), avoidances_(std::move(avoidances)) {}

  void check(std::vector<Kernel> kernels, const Inputs& inputs);

  const std::vector<Miscompile>& found() const { return found_; }
  // Something so basic is wrong that the search has stopped.
  bool has_given_up() const;

 private:
  std::vector<Outcome> run(std::vector<Kernel> kernels, const Inputs& inputs) const;
  std::vector<WrongKernel> wrong_among(const std::vector<Kernel>& kernels,
                                       const Inputs& inputs) const;
  std::optional<Avoidance> way_round(const Kernel& reduced, const Inputs& inputs) const;

  Run run_;
  std::vector<Avoidance> avoidances_;
  std::vector<Miscompile> found_;
  unsigned reductions_ = 0;
};

}  // namespace hipcts::generated
