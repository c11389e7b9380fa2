#include "tests/generated/programs/simplify.h"

#include <algorithm>
#include <set>

namespace hipcts::generated {
namespace {

Expression reading_only_inputs(Expression node) {
  if (node.op == Op::variable || node.op == Op::element || node.op == Op::bytes) {
    return {Op::input, node.type, node.number % 2};
  }
  for (Expression& operand : node.operands) operand = reading_only_inputs(std::move(operand));
  return node;
}

void note_reads(const std::vector<Expression>& nodes, std::set<Value>& read) {
  for (const Expression& node : nodes) {
    if (node.op == Op::variable) read.insert(node.number);
    note_reads(node.operands, read);
  }
}

bool is_unread(const Statement& statement, const std::set<Value>& read) {
  return statement.action == Action::assign && !read.contains(statement.target);
}

void note_reads(const Block& block, std::set<Value>& read) {
  for (const Statement& statement : block) {
    if (!is_unread(statement, read)) note_reads(statement.operands, read);
    for (const Block& body : statement.bodies) note_reads(body, read);
  }
}

void erase_unread(Block& block, const std::set<Value>& read) {
  std::erase_if(block, [&](const Statement& statement) { return is_unread(statement, read); });
  for (Statement& statement : block) {
    for (Block& body : statement.bodies) erase_unread(body, read);
  }
}

void erase_unread_assignments(Kernel& kernel) {
  std::set<Value> read;
  note_reads(kernel.results, read);
  std::size_t known = 0;
  do {
    known = read.size();
    note_reads(kernel.statements, read);
  } while (read.size() > known);
  erase_unread(kernel.statements, read);
}

// Each `take` passes over the steps of its part, and returns true once it has made the wanted one.
class Stepper {
 public:
  explicit Stepper(std::size_t step) : to_pass_(step) {}

  bool take(Kernel& kernel) {
    return take_one_variable(kernel) || take_one_expression(kernel, kernel.statements) ||
           (kernel.results.size() > 1 && take_out_one(kernel.results)) || take_early_end(kernel) ||
           take_statements(kernel.statements) || take_in(kernel.results) ||
           take_in(kernel.statements);
  }

 private:
  bool is_due() { return to_pass_-- == 0; }

  template <typename Part>
  bool take_out_one(std::vector<Part>& parts) {
    // Halves, quarters and so on, from the end, where fewer others depend on them.
    for (std::size_t count = std::max<std::size_t>(parts.size() / 2, 1); count > 0; count /= 2) {
      for (std::size_t end = parts.size(); end >= count; end -= count) {
        if (!is_due()) continue;
        parts.erase(parts.begin() + (end - count), parts.begin() + end);
        return true;
      }
    }
    return false;
  }

  bool take_one_variable(Kernel& kernel) {
    for (unsigned i = 0; i < kernel.variables.size(); ++i) {
      if (!is_due()) continue;
      kernel.results = {{Op::variable, kernel.variables[i], i}};
      return true;
    }
    return false;
  }

  // Most faults are of one expression, and such a kernel costs next to nothing to try.
  bool take_one_expression(Kernel& kernel, const Block& block) {
    for (const Statement& statement : block) {
      for (const Expression& operand : statement.operands) {
        if (operand.operands.empty() || !is_due()) continue;
        kernel = {{}, {}, {}, {reading_only_inputs(operand)}};
        return true;
      }
      for (const Block& body : statement.bodies) {
        if (take_one_expression(kernel, body)) return true;
      }
    }
    return false;
  }

  // The kernel ends before some statement, and an operand of that is its result.
  bool take_early_end(Kernel& kernel) {
    Block& block = kernel.statements;
    for (auto statement = block.begin(); statement != block.end(); ++statement) {
      for (const Expression& operand : statement->operands) {
        if (!is_due()) continue;
        kernel.results = {operand};
        block.erase(statement, block.end());
        return true;
      }
    }
    return false;
  }

  bool take_statements(Block& block) {
    if (take_out_one(block)) return true;
    for (auto statement = block.begin(); statement != block.end(); ++statement) {
      for (Block& body : statement->bodies) {
        if (is_due()) {
          const Block inner = std::move(body);
          block.insert(block.erase(statement), inner.begin(), inner.end());
          return true;
        }
        if (take_statements(body)) return true;
      }
    }
    return false;
  }

  template <typename Part>
  bool take_in(std::vector<Part>& parts) {
    return std::ranges::any_of(parts, [&](Part& part) { return take_in(part); });
  }

  bool take_in(Statement& statement) {
    return take_in(statement.operands) || take_in(statement.bodies);
  }

  bool take_in(Expression& node) {
    const auto replace = [&](const Expression& simpler) {
      if (!is_due()) return false;
      node = cast(node.type, simpler);
      return true;
    };
    if (node.op == Op::constant) return false;
    if (std::ranges::any_of(node.operands, replace)) return true;
    for (const Expression& operand : node.operands) {
      if (std::ranges::any_of(operand.operands, replace)) return true;
    }
    const Type read = facts(node.type).is_float ? Type::i8 : node.type;
    return replace(constant(node.type, 1)) || replace({Op::input, read, 0}) ||
           replace({Op::input, read, 1}) || take_in(node.operands);
  }

  std::size_t to_pass_;
};

bool reads_what_it_can(const Expression& node, bool is_in_function) {
  if (node.op >= Op::input && node.op <= Op::bytes &&
      is_in_function != (node.op == Op::parameter)) {
    return false;
  }
  return std::ranges::all_of(node.operands, [&](const Expression& operand) {
    const bool is_body = node.op == Op::call && &operand == &node.operands.back();
    return reads_what_it_can(operand, is_in_function || is_body);
  });
}

bool read_what_they_can(const std::vector<Expression>& nodes) {
  return std::ranges::all_of(nodes,
                             [](const auto& node) { return reads_what_it_can(node, false); });
}

bool is_well_formed(const Block& block, bool may_break, bool may_continue) {
  return std::ranges::all_of(block, [&](const Statement& statement) {
    const Action action = statement.action;
    if (action == Action::break_if && !may_break) return false;
    if (action == Action::continue_if && !may_continue) return false;
    const bool loops = action == Action::loop;  // no thread may leave a group's loop alone
    return read_what_they_can(statement.operands) &&
           std::ranges::all_of(statement.bodies, [&](const Block& body) {
             return is_well_formed(body, may_break || loops || action == Action::choose,
                                   may_continue || loops);
           });
  });
}

std::size_t size_of(const std::vector<Expression>& nodes) {
  std::size_t size = 0;
  for (const Expression& node : nodes) {
    size += (node.op == Op::constant ? 1 : node.op == Op::input ? 2 : 3) + size_of(node.operands);
  }
  return size;
}

std::size_t size_of(const Block& block) {
  std::size_t size = 0;
  for (const Statement& statement : block) {
    size += 3 + size_of(statement.operands);
    for (const Block& body : statement.bodies) size += size_of(body);
  }
  return size;
}

}  // namespace

std::optional<Kernel> after_step(Kernel kernel, std::size_t step) {
  if (!Stepper(step).take(kernel)) return std::nullopt;
  erase_unread_assignments(kernel);
  return kernel;
}

bool is_well_formed(const Kernel& kernel) {
  return is_well_formed(kernel.statements, false, false) && read_what_they_can(kernel.results);
}

std::size_t size_of(const Kernel& kernel) {
  return size_of(kernel.statements) + size_of(kernel.results);
}

}  // namespace hipcts::generated
