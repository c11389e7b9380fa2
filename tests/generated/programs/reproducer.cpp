#include "tests/generated/programs/reproducer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "tests/generated/programs/prelude.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

struct Difference {
  std::size_t result;
  unsigned thread;
  Type type;
  Value got;
  Value want;
};

Difference find_difference(const WrongKernel& wrong, const Inputs& inputs) {
  const Results want = evaluate(wrong.kernel, inputs);
  for (std::size_t result = 0; result < want.size(); ++result) {
    for (unsigned thread = 0; thread < kThreads; ++thread) {
      if (wrong.outcome.got[result][thread] == want[result][thread]) continue;
      return {result, thread, wrong.kernel.results[result].type, wrong.outcome.got[result][thread],
              want[result][thread]};
    }
  }
  throw std::logic_error("the kernel is not wrong");
}

struct Member {
  Type type;
  unsigned which;
  std::string name;
};

std::vector<Member> members_read(const Kernel& kernel, std::string_view owner) {
  const std::string source = source_of(kernel, "kernel");
  std::vector<Member> members;
  for (const Type type : kIntegerTypes) {
    for (unsigned which = 0; which < 2; ++which) {
      const std::string name = fmt::format("{}s[{}]", facts(type).name, which);
      if (source.find(fmt::format("{}.{}", owner, name)) == std::string::npos) continue;
      members.push_back({type, which, name});
    }
  }
  return members;
}

std::vector<std::string> assignments(const Kernel& kernel, std::string_view owner,
                                     const Input& input) {
  std::vector<std::string> texts;
  for (const auto& [type, which, name] : members_read(kernel, owner)) {
    texts.push_back(fmt::format("{}.{} = {}", owner, name, literal(type, input.get(type, which))));
  }
  return texts;
}

std::string filling_of_inputs(const Kernel& kernel, const Inputs& inputs) {
  std::string text;
  for (const std::string& assignment : assignments(kernel, "argument", inputs.argument)) {
    text += fmt::format("  {};\n", assignment);
  }
  for (const auto& [type, which, name] : members_read(kernel, "in[threadIdx.x]")) {
    std::vector<std::string> values;
    values.reserve(kThreads);
    for (const Input& input : inputs.of_threads)
      values.push_back(literal(type, input.get(type, which)));
    text += fmt::format("  {{ int i = 0; for ({} x : {{{}}}) in[i++].{} = x; }}\n",
                        facts(type).name, fmt::join(values, ", "), name);
  }
  return text;
}

}  // namespace

std::string first_difference(const WrongKernel& wrong, const Inputs& inputs) {
  if (wrong.outcome.trouble) return wrong.outcome.trouble->log;
  const Difference at = find_difference(wrong, inputs);
  auto read = assignments(wrong.kernel, "in[threadIdx.x]", inputs.of_threads[at.thread]);
  const auto arguments = assignments(wrong.kernel, "argument", inputs.argument);
  read.insert(read.end(), arguments.begin(), arguments.end());
  return fmt::format("thread {}{}{}: got {}, want {}", at.thread, read.empty() ? "" : ", where ",
                     fmt::join(read, ", "), literal(at.type, at.got), literal(at.type, at.want));
}

std::string reproducer_of(const WrongKernel& wrong, const Inputs& inputs,
                          std::string_view command) {
  const std::string source = source_of(wrong.kernel, "kernel");
  if (wrong.outcome.trouble) {
    return fmt::format("// {}\n#include <hip/hip_runtime.h>\n{}\n{}\nint main() {{}}\n", command,
                       prelude_for(source), source);
  }
  const Difference at = find_difference(wrong, inputs);
  return fmt::format(R"(// {0}
// {1}
#include <hip/hip_runtime.h>
#include <cstdio>
#include <initializer_list>
{2}
{3}
int main() {{
  Input* in = nullptr;
  u64* out = nullptr;
  if (hipHostMalloc(&in, 64 * sizeof(Input)) || hipHostMalloc(&out, {4} * sizeof(u64))) return 2;
  Input argument{{}};
{5}  kernel<<<1, 64>>>(in, argument, out);
  if (hipGetLastError() || hipDeviceSynchronize()) return 2;
  const {6} got = (({6}*)(out + {7}))[{8}], want = {9};
  std::printf("got %#llx, want %#llx\n", (u64)got, (u64)want);
  return got != want;
}}
)",
                     command, first_difference(wrong, inputs), prelude_for(source), source,
                     kMostResults * kThreads, filling_of_inputs(wrong.kernel, inputs),
                     facts(at.type).name, at.result * kThreads, at.thread,
                     literal(at.type, at.want));
}

}  // namespace hipcts::generated
