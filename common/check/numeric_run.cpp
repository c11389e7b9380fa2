#include "common/check/numeric_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <mutex>

#include "common/check/device_function.h"
#include "common/check/sweep.h"
#include "common/hip/threads.h"
#include "common/program/outcome.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

using reference::Format;
using reference::kCaseNames;
using reference::Number;
using reference::Verdict;

// A value's bytes are taken from the start of the 64 bits that hold it.
static_assert(std::endian::native == std::endian::little);

std::string show_number(const Format& format, Number value) {
  if (!format.is_integer()) return fmt::format("{}", static_cast<double>(value));
  if (format.kind == Format::kUnsigned) return detail::show_unsigned(value, format.bits / 8);
  return detail::show_signed(value, format.bits / 8);
}

std::string show_bits(const Format& format, std::uint64_t bits) {
  const std::string value = show_number(format, decode(format, bits));
  return format.is_integer() ? value : fmt::format("{} (0x{:0{}x})", value, bits, format.bits / 4);
}

// One launch of a row's kernel. A result is one lane of one call.
class Batch {
 public:
  // Launches the kernel, unless it is given the results.
  Batch(const NumericRow& row, Calls calls, const void* results = nullptr)
      : row_(row), calls_(std::move(calls)), results_(static_cast<const std::byte*>(results)) {
    for (const Shape& argument : row.arguments) {
      formats_.insert(formats_.end(), argument.lanes, argument.format);
    }
    for (int lane = 0; lane < row.result.lanes; ++lane) operands_.push_back(operands_of(lane));
    if (results == nullptr) launch();
  }

  std::size_t size() const { return calls_.size() / formats_.size() * operands_.size(); }

  std::optional<Verdict> judge(std::size_t result) const {
    reference::Operands operands;
    operands.lane = static_cast<int>(result % operands_.size());
    const std::uint64_t* call = call_of(result);
    for (const int column : operands_[operands.lane]) {
      operands.values[operands.count++] = decode(formats_[column], call[column]);
    }
    const Format& format = row_.result.format;
    return reference::judge(row_.rule, format, operands, decode(format, bits_of(result)));
  }

  std::string show_input(std::size_t result) const {
    std::string text;
    for (std::size_t column = 0; column < formats_.size(); ++column) {
      text += (column == 0 ? "" : ", ") + show_bits(formats_[column], call_of(result)[column]);
    }
    return text;
  }

  std::string show_difference(std::size_t result) const {
    const Verdict verdict = *judge(result);
    const Format& format = row_.result.format;
    const std::uint64_t got = bits_of(result);
    std::string text = "input " + show_input(result) + ": ";
    if (operands_.size() > 1) text += fmt::format("lane {} ", result % operands_.size());
    text += "got " + show_bits(format, got);
    if (detail::is_poison(&got, format.bits / 8)) text += " (never written)";
    text += ", want " + show_number(format, verdict.want);
    if (verdict.other) text += " or " + show_number(format, *verdict.other);
    if (verdict.ulps) text += fmt::format(" within {} ULP", row_.rule.ulps);
    return text;
  }

 private:
  const std::uint64_t* call_of(std::size_t result) const {
    return &calls_[result / operands_.size() * formats_.size()];
  }

  std::uint64_t bits_of(std::size_t result) const {
    const std::size_t bytes = row_.result.format.bits / 8;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &results_[result * bytes], bytes);
    return bits;
  }

  std::vector<int> operands_of(int lane) const {
    if (!row_.sources.empty()) return {row_.sources[lane]};
    std::vector<int> columns;
    int first = 0;
    for (const Shape& argument : row_.arguments) {
      for (int own = 0; own < argument.lanes; ++own) {
        if (row_.result.lanes == 1 || own == lane % argument.lanes) columns.push_back(first + own);
      }
      first += argument.lanes;
    }
    return columns;
  }

  void launch() {
    std::size_t stride = 0;
    for (const Shape& argument : row_.arguments) stride += argument.size();
    const std::size_t count = calls_.size() / formats_.size();
    std::vector<std::byte> packed(count * stride);
    std::byte* next = packed.data();
    for (const std::uint64_t* bits = calls_.data(); bits != calls_.data() + calls_.size();) {
      for (const Format& format : formats_) {
        std::memcpy(next, bits++, format.bits / 8);
        next += format.bits / 8;
      }
    }

    std::vector<detail::Column> columns;
    const std::byte* first = packed.data();
    for (const Shape& argument : row_.arguments) {
      columns.push_back({first, argument.size(), stride});
      first += argument.size();
    }
    own_results_.resize(count * row_.result.size());
    detail::map_on_device(row_.kernel, columns, count, own_results_.data(), row_.result.size());
    results_ = own_results_.data();
  }

  const NumericRow& row_;
  Calls calls_;
  std::vector<Format> formats_;             // of each column of a call
  std::vector<std::vector<int>> operands_;  // the columns that each lane of the result is made from
  std::vector<std::byte> own_results_;
  const std::byte* results_;
};

// Adds up batches, which may come from several threads.
class Tally {
 public:
  Tally(const NumericRow& row, std::source_location where) : row_(row) {
    for (const std::string_view name : kCaseNames) {
      differences_.emplace_back(fmt::format("{}{}{}", row.kernel, name.empty() ? "" : ", ", name),
                                where, row.result.format.bits / 8);
    }
  }

  void add(const Batch& batch, std::uint64_t first_index) {
    Counts counts{};
    std::vector<std::pair<std::size_t, std::size_t>> wrong;
    std::pair<double, std::size_t> worst{0, 0};
    for (std::size_t i = 0, size = batch.size(); i < size; ++i) {
      const std::optional<Verdict> verdict = batch.judge(i);
      if (!verdict) continue;
      const auto kind = static_cast<std::size_t>(verdict->kind);
      ++counts[kind];
      if (!verdict->allowed) wrong.emplace_back(kind, i);
      if (verdict->ulps > worst.first) worst = {*verdict->ulps, i};
    }

    const std::lock_guard lock(mutex_);
    for (std::size_t kind = 0; kind < counts.size(); ++kind) counts_[kind] += counts[kind];
    for (const auto& difference : wrong) {
      differences_[difference.first].add(first_index + difference.second / row_.result.lanes,
                                         [&] { return batch.show_difference(difference.second); });
    }
    if (worst.first > worst_.value) {
      worst_.value = std::min(worst.first, std::numeric_limits<double>::max());
      worst_.detail = batch.show_input(worst.second);
    }
  }

  void report() const {
    if (counts_ == Counts{}) throw HarnessError(row_.kernel + ": every result was undefined");
    for (std::size_t kind = 0; kind < counts_.size(); ++kind) {
      if (counts_[kind] > 0) differences_[kind].report(counts_[kind]);
    }
    if (row_.rule.ulps > 0) record(worst_);
  }

 private:
  using Counts = std::array<std::uint64_t, kCaseNames.size()>;

  const NumericRow& row_;
  std::mutex mutex_;
  Counts counts_{};
  std::vector<Differences> differences_;
  Measurement worst_{"worst error", 0, "ULP"};
};

void sweep(const NumericRow& row, std::uint64_t total, Tally& tally) {
  if (row.arguments[0].format.bits == 32) {
    const auto check = [&](std::uint32_t first, const void* results, unsigned count) {
      tally.add(Batch(row, consecutive_inputs(row.arguments, first, count), results), first);
    };
    return sweep_on_device(row.kernel, row.result.size(), check);
  }
  const std::uint64_t chunk = std::min<std::uint64_t>(total, 1 << 20);
  std::atomic<std::uint64_t> next = 0;
  const auto take_chunks = [&](int) {
    for (std::uint64_t first = 0; (first = next.fetch_add(chunk)) < total;) {
      tally.add(Batch(row, consecutive_inputs(row.arguments, first, chunk)), first);
    }
  };
  if (total == chunk) return take_chunks(0);
  on_all_cores(take_chunks);
}

bool converts(const NumericRow& row) {
  return !row.sources.empty() || (row.arguments.size() == 1 && !row.arguments[0].range);
}

}  // namespace

int swept_bits(const NumericRow& row) {
  int bits = 0;
  for (const Shape& argument : row.arguments) {
    if (argument.range || argument.lanes > 1) return 0;
    bits += argument.format.bits;
  }
  return bits;
}

void expect_row_holds(const NumericRow& row, std::source_location where) {
  expect_result_type(row.kernel, where);
  Tally tally(row, where);
  if (const int bits = swept_bits(row); 0 < bits && bits <= by_level(8, 16, 32)) {
    sweep(row, std::uint64_t{1} << bits, tally);
  } else {
    tally.add(Batch(row, converts(row) ? conversion_inputs(row.arguments, row.result.format)
                                       : operation_inputs(row.arguments)),
              0);
  }
  tally.report();
}

}  // namespace hipcts
