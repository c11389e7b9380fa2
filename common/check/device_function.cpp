#include "common/check/device_function.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <map>

#include "common/hip/buffer.h"
#include "common/hip/launch.h"
#include "common/program/outcome.h"
#include "common/program/unbuilt.h"

namespace hipcts {
namespace {

std::multimap<std::string, DeviceFunctionEntry, std::less<>>& table() {
  static std::multimap<std::string, DeviceFunctionEntry, std::less<>> entries;
  return entries;
}

void require_same_sizes(std::string_view name, const DeviceFunctionEntry& entry,
                        std::span<const detail::Column> columns, std::size_t result_size) {
  bool same = entry.result_size == result_size && columns.size() <= kMostArguments;
  for (std::size_t i = 0; i < kMostArguments; ++i) {
    same = same && entry.argument_sizes[i] == (i < columns.size() ? columns[i].size : 0);
  }
  if (!same) throw HarnessError(fmt::format("the test and the kernel of {} differ in types", name));
}

std::string name_of(TypeSketch type) {
  constexpr std::array kKinds{"class type", "bool", "signed integer", "unsigned integer", "float"};
  return fmt::format("a {}-bit {}", 8 * type.size, kKinds.at(type.kind));
}

}  // namespace

void add_device_function_entry(const char* name, const DeviceFunctionEntry& entry) {
  table().emplace(name, entry);
}

const DeviceFunctionEntry& find_device_function(std::string_view name) {
  const std::size_t count = table().count(name);
  if (count == 0) require_all_kernels_built(name);
  if (count != 1) throw HarnessError(fmt::format("{} device functions are named {}", count, name));
  return table().find(name)->second;
}

void detail::map_on_device(std::string_view name, std::span<const Column> columns,
                           std::size_t count, void* results, std::size_t result_size) {
  const DeviceFunctionEntry& entry = find_device_function(name);
  require_same_sizes(name, entry, columns, result_size);

  const Buffer<std::byte> output(count * result_size);
  MapArguments arguments{output.data(), {}, static_cast<unsigned>(count), 0, nullptr};
  std::vector<Buffer<std::byte>> inputs;
  inputs.reserve(columns.size());
  for (const Column& column : columns) {
    std::vector<std::byte> packed(count * column.size);
    for (std::size_t row = 0; row < count; ++row) {
      std::memcpy(&packed[row * column.size],
                  static_cast<const std::byte*>(column.first) + row * column.stride, column.size);
    }
    const std::size_t index = inputs.size();
    arguments.columns[index] =
        inputs.emplace_back(packed, MemoryKind::device, std::source_location::current()).data();
  }
  launch(entry.kernel, covering(count), arguments);
  std::memcpy(results, output.read().data(), output.size());
  // Poison is a tiny float, which a tolerance could take for zero.
  constexpr std::size_t kTooManyForChance = 16;
  if (output.size() >= kTooManyForChance && is_poison(results, output.size())) {
    throw Failure(fmt::format("the results of {} were never written", name));
  }
}

bool expect_result_type(std::string_view name, std::source_location where) {
  const DeviceFunctionEntry& entry = find_device_function(name);
  // The arguments only have to be harmless: bytes of 1 are no zero divisor.
  constexpr std::size_t kLargestArgument = 64;
  const Buffer<char> ones(std::vector<char>(kLargestArgument, 1));
  const Buffer<std::byte> result(entry.result_size);
  const Buffer<ResultTypeCheck> verdict(1);
  launch(
      entry.kernel, {1, 1},
      {result.data(), {ones.data(), ones.data(), ones.data(), ones.data()}, 1, 0, verdict.data()});

  const ResultTypeCheck check = verdict.read_one();
  count_values_checked(1);
  if (check.same == 1) return true;
  if (check.same != 0) throw Failure(fmt::format("the kernel of {} wrote nothing", name));
  fail(
      fmt::format("{} returns {}, want {}", name, name_of(check.actual), name_of(check.documented)),
      where);
  return false;
}

}  // namespace hipcts
