#include "tests/microscaling/calls.h"

#include "common/harness.h"

namespace hipcts::mx {
namespace {

// Lane 0 is in the lowest bits.
class Layout {
 public:
  // fp6 is packed tightly only in blocks of 32, and the size of a vector is a power of two.
  Layout(const reference::Format& format, std::size_t lanes)
      : lanes_(lanes),
        width_(format.bits == 6 && lanes < 32 ? 8 : format.bits),
        bytes_(std::bit_ceil((lanes * width_ + 7) / 8)),
        mask_(format.mask()) {}

  std::size_t bytes() const { return bytes_; }
  // With room for a word at the last lane.
  std::vector<std::byte> storage(std::size_t calls) const {
    return std::vector<std::byte>(calls * bytes_ + sizeof(std::uint64_t));
  }

  void put(std::vector<std::byte>& storage, std::size_t index, std::uint64_t bits) const {
    const std::size_t bit = first_bit(index);
    const std::uint64_t word = word_at(storage, bit) | bits << bit % 8;
    std::memcpy(&storage[bit / 8], &word, sizeof word);
  }

  std::uint64_t get(const std::vector<std::byte>& storage, std::size_t index) const {
    const std::size_t bit = first_bit(index);
    return word_at(storage, bit) >> bit % 8 & mask_;
  }

 private:
  std::size_t first_bit(std::size_t index) const {
    return index / lanes_ * bytes_ * 8 + index % lanes_ * width_;
  }

  static std::uint64_t word_at(const std::vector<std::byte>& storage, std::size_t bit) {
    std::uint64_t word = 0;
    std::memcpy(&word, &storage[bit / 8], sizeof word);
    return word;
  }

  std::size_t lanes_;
  std::size_t width_;
  std::size_t bytes_;
  std::uint64_t mask_;
};

Bits run_in_order(const Conversion& conversion, const Calls& calls) {
  const Layout from(conversion.from, conversion.lanes);
  const Layout to(conversion.to, conversion.lanes);
  const std::size_t count = calls.options.size();
  std::vector<std::byte> arguments = from.storage(count);
  for (std::size_t i = 0; i < calls.inputs.size(); ++i) from.put(arguments, i, calls.inputs[i]);
  constexpr std::size_t kOptions = sizeof(kernels::MxOptions);
  const detail::Column columns[]{{arguments.data(), from.bytes(), from.bytes()},
                                 {calls.options.data(), kOptions, kOptions}};
  std::vector<std::byte> packed = to.storage(count);
  detail::map_on_device(conversion.kernel, columns, count, packed.data(), to.bytes());
  Bits results(calls.inputs.size());
  for (std::size_t i = 0; i < results.size(); ++i) results[i] = to.get(packed, i);
  return results;
}

// No document says whether the lanes of two vectors follow each other or alternate.
bool interleaves(const Conversion& conversion) {
  Bits zeros_then_ones(conversion.lanes / 2, 0);
  zeros_then_ones.resize(conversion.lanes, encode(conversion.from, 1));
  Calls probe;
  Random random;
  probe.add(conversion, zeros_then_ones, 0, random);
  return run_in_order(conversion, probe)[1] != 0;
}

}  // namespace

void Calls::add(const Conversion& conversion, const Bits& values, int scale, Random& random) {
  for (std::size_t i = 0; i < values.size() || i % conversion.lanes != 0; ++i) {
    inputs.push_back(values[i % values.size()]);
    if (i % conversion.lanes != 0) continue;
    options.push_back({static_cast<unsigned>(random.bits()), static_cast<signed char>(scale),
                       static_cast<unsigned char>(conversion.narrow().fraction_bits)});
  }
}

Bits run(const Conversion& conversion, const Calls& calls) {
  Bits results = run_in_order(conversion, calls);
  if (!conversion.takes_two_vectors() || !interleaves(conversion)) return results;
  const std::size_t half = conversion.lanes / 2;
  Bits in_order(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::size_t lane = i % conversion.lanes;
    in_order[i] = results[i - lane + lane % half * 2 + lane / half];
  }
  return in_order;
}

}  // namespace hipcts::mx
