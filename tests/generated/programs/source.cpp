#include "tests/generated/programs/source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <set>

#include "tests/generated/programs/vectors.h"

namespace hipcts::generated {
namespace {

struct Spelling {
  std::string_view name;
  std::string_view form;  // {0} is the type, {1} the number, and the operands follow
};

const std::map<Op, Spelling> kOperators{
    {Op::thread, {"", "(u32)threadIdx.x"}},
    {Op::input, {"", "in[threadIdx.x].{0}s[{1}]"}},
    {Op::argument, {"", "argument.{0}s[{1}]"}},
    {Op::variable, {"", "v{1}"}},
    {Op::parameter, {"", "p.p{1}"}},
    {Op::element, {"[]", "a{1}[{2}]"}},
    {Op::bytes, {"load", "load<{0}>(a{1}, {2})"}},
    {Op::cast, {"", "({0}){2}"}},
    {Op::opaque, {"", "opaque<{0}>({2})"}},
    {Op::negate, {"negation", "(-{2})"}},
    {Op::complement, {"~", "(~{2})"}},
    {Op::popcount, {"__popc", "(u32)__popc({2})"}},
    {Op::leading_zeros, {"__clz", "(u32)__clz((i32){2})"}},
    {Op::reverse_bits, {"__brev", "__brev({2})"}},
    {Op::add, {"+", "({2} + {3})"}},
    {Op::subtract, {"-", "({2} - {3})"}},
    {Op::multiply, {"*", "({2} * {3})"}},
    {Op::divide, {"/", "({2} / {3})"}},
    {Op::remainder, {"%", "({2} % {3})"}},
    {Op::bit_and, {"&", "({2} & {3})"}},
    {Op::bit_or, {"|", "({2} | {3})"}},
    {Op::bit_xor, {"^", "({2} ^ {3})"}},
    {Op::shift_left, {"<<", "({2} << {3})"}},
    {Op::shift_right, {">>", "({2} >> {3})"}},
    {Op::minimum, {"min", "lesser<{0}>({2}, {3})"}},
    {Op::maximum, {"max", "greater<{0}>({2}, {3})"}},
    {Op::less, {"<", "(i32)({2} < {3})"}},
    {Op::less_or_equal, {"<=", "(i32)({2} <= {3})"}},
    {Op::equal, {"==", "(i32)({2} == {3})"}},
    {Op::not_equal, {"!=", "(i32)({2} != {3})"}},
    {Op::both, {"&&", "(i32)({2} && {3})"}},
    {Op::either, {"||", "(i32)({2} || {3})"}},
    {Op::select, {"?:", "({2} ? {3} : {4})"}},
};

// {0} is the target, and the operands follow.
const std::map<Action, Spelling> kActions{
    {Action::assign, {"", "v{0} = {1};"}},
    {Action::store_element, {"[] =", "a{0}[{1}] = {2};"}},
    {Action::store_bytes, {"store", "store(a{0}, {1}, {2});"}},
    {Action::branch, {"if", "if ({1}) {{"}},
    {Action::loop, {"for", "for (v{0} = 0; v{0} < {1}; ++v{0}) {{"}},
    {Action::choose, {"switch", "switch ({1}) {{"}},
    {Action::break_if, {"break", "if ({1}) break;"}},
    {Action::continue_if, {"continue", "if ({1}) continue;"}},
    {Action::group_branch, {"if of a group", "if (shuffle<8>({1}, 0)) {{"}},
    {Action::group_loop,
     {"for of a group", "for (v{0} = 0; v{0} < shuffle<8>({1}, 0); ++v{0}) {{"}},
    {Action::group_shuffle, {"shuffle", "v{0} = shuffle<8>({1}, {2});"}},
    {Action::group_vote, {"vote", "v{0} = vote({1});"}},
    {Action::shuffle, {"shuffle", "v{0} = shuffle<32>({1}, {2});"}},
    {Action::exchange, {"exchange", "v{0} = exchange({1}, {2});"}},
};

std::string store_of(std::size_t result, Type type, std::string_view value) {
  return fmt::format("(({}*)(out + {}))[threadIdx.x] = {};", facts(type).name, result * kThreads,
                     value);
}

std::string kernel_of(std::string_view name, std::string_view body) {
  return fmt::format(
      "extern \"C\" __global__ void {}(const Input* in, Input argument, u64* out) {{\n{}}}\n", name,
      body);
}

class Writer {
 public:
  Writer(const Kernel& kernel, std::string_view name) : kernel_(kernel), name_(name) {
    write(kernel.statements, 1);
    for (std::size_t i = 0; i < kernel.results.size(); ++i) {
      const Expression& result = kernel.results[i];
      line(1, store_of(i, result.type, text_of(result)));
    }
  }

  std::string source() const { return functions_ + kernel_of(name_, declarations() + body_); }

  const std::set<std::string>& operators() const { return operators_; }

 private:
  // Only of what is used, so that a reduced kernel is short.
  std::string declarations() const {
    std::string text;
    for (const Value i : variables_) {
      text += fmt::format("  {} v{} = 0;\n", facts(kernel_.variables[i]).name, i);
    }
    for (const Value i : arrays_) {
      const Array& array = kernel_.arrays[i];
      const std::string_view form =
          array.is_shared ? "  __shared__ {0} s{1}[64][{2}];\n  {0}* a{1} = s{1}[threadIdx.x];\n"
                          : "  {0} a{1}[{2}];\n";
      text += fmt::format(fmt::runtime(form), facts(array.type).name, i, array.length);
      text += fmt::format("  for (u32 i = 0; i < {}; ++i) a{}[i] = 37 * i + threadIdx.x;\n",
                          array.length, i);
    }
    return text;
  }

  std::vector<std::string> texts_of(const std::vector<Expression>& operands) {
    std::vector<std::string> texts(kParameterTypes.size() + 1);
    for (std::size_t i = 0; i < operands.size(); ++i) texts[i] = text_of(operands[i]);
    return texts;
  }

  std::string text_of(const Expression& node) {
    if (node.op == Op::constant) return literal(node.type, node.number);
    const std::string_view type = facts(node.type).name;
    const std::vector<std::string> operands = texts_of(node.operands);
    if (node.op == Op::call) return call_of(type, operands);
    if (node.op == Op::on_vectors) {
      const std::string function = vector_operations()[node.number].function();
      operators_.insert(function);
      return fmt::format("{}({}, {})", function, operands[0], operands[1]);
    }
    if (node.op == Op::variable) variables_.insert(node.number);
    if (node.op == Op::element || node.op == Op::bytes) arrays_.insert(node.number);
    const Spelling& spelling = kOperators.at(node.op);
    if (!spelling.name.empty()) {
      const Type of = node.op >= Op::less ? node.operands[1].type : node.type;
      operators_.insert(fmt::format("{} {}", facts(of).name, spelling.name));
    }
    return fmt::format(fmt::runtime(spelling.form), type, node.number, operands[0], operands[1],
                       operands[2]);
  }

  std::string call_of(std::string_view type, const std::vector<std::string>& operands) {
    operators_.insert("call");
    const std::string function = fmt::format("{}_function{}", name_, function_count_++);
    functions_ += fmt::format(
        "static __device__ __attribute__((noinline)) {} {}(Parameters p) {{ return {}; }}\n", type,
        function, operands.back());
    return fmt::format("{}(Parameters{{{}}})", function,
                       fmt::join(operands.begin(), operands.end() - 1, ", "));
  }

  void line(int depth, std::string_view text) {
    body_ += fmt::format("{:{}}{}\n", "", 2 * depth, text);
  }

  void write(const Block& block, int depth) {
    for (const Statement& statement : block) write(statement, depth);
  }

  void write(const Statement& statement, int depth) {
    const Spelling& spelling = kActions.at(statement.action);
    if (!spelling.name.empty()) operators_.emplace(spelling.name);
    if (spelling.form.find("v{0}") != std::string_view::npos) variables_.insert(statement.target);
    if (spelling.form.find("a{0}") != std::string_view::npos) arrays_.insert(statement.target);
    const std::vector<std::string> operands = texts_of(statement.operands);
    line(depth,
         fmt::format(fmt::runtime(spelling.form), statement.target, operands[0], operands[1]));
    for (std::size_t i = 0; i < statement.bodies.size(); ++i) {
      if (statement.action == Action::choose) {
        line(depth, i + 1 < statement.bodies.size() ? fmt::format("case {}:;", i) : "default:;");
      } else if (i > 0 && !statement.bodies[i].empty()) {
        line(depth, "} else {");
      }
      write(statement.bodies[i], depth + 1);
    }
    if (!statement.bodies.empty()) line(depth, "}");
  }

  const Kernel& kernel_;
  std::string_view name_;
  std::string functions_;
  int function_count_ = 0;
  std::string body_;
  std::set<Value> variables_;
  std::set<Value> arrays_;
  std::set<std::string> operators_;
};

}  // namespace

std::string source_of(const Kernel& kernel, std::string_view name) {
  return Writer(kernel, name).source();
}

std::string source_of(std::string_view statements, Type type, std::string_view result,
                      std::string_view name) {
  return kernel_of(name, fmt::format("{}{}\n", statements, store_of(0, type, result)));
}

std::vector<Type> result_types_of(const Kernel& kernel) {
  std::vector<Type> types(kernel.results.size());
  std::ranges::transform(kernel.results, types.begin(), &Expression::type);
  return types;
}

Results results_in(const std::uint64_t* out, const std::vector<Type>& types) {
  Results results(types.size());
  for (std::size_t which = 0; which < results.size(); ++which) {
    const Type type = types[which];
    const auto* bytes = reinterpret_cast<const std::byte*>(out + which * kThreads);
    for (Value& value : results[which]) {
      std::memcpy(&value, bytes, facts(type).bytes());
      value = wrapped(type, value);
      bytes += facts(type).bytes();
    }
  }
  return results;
}

std::string operators_of(const Kernel& kernel) {
  return fmt::format("{}", fmt::join(Writer(kernel, "kernel").operators(), ", "));
}

std::string literal(Type type, Value value) {
  const TypeFacts is = facts(type);
  if (is.is_float) return fmt::format("({}){}", is.name, std::bit_cast<double>(value));
  const auto number = static_cast<std::int64_t>(value);
  const bool is_small = number > -1000 && number < 1000 && (is.is_signed || number >= 0);
  if (is_small && type == Type::i32 && number >= 0) return fmt::format("{}", number);
  if (type == Type::u32) return is_small ? fmt::format("{}u", value) : fmt::format("{:#x}u", value);
  if (is_small) return fmt::format("({}){}", is.name, number);
  return fmt::format("({}){:#x}", is.name, value << (64 - is.bits) >> (64 - is.bits));
}

}  // namespace hipcts::generated
