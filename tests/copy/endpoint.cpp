#include "tests/copy/endpoint.h"

#include "common/hip/bytes.h"
#include "common/platform/memory.h"
#include "kernels/copy/symbols.h"

namespace hipcts {
namespace {

constexpr TexelFormat kElementFormat{ChannelKind::unsigned_integer, 8 * kElementSize, 1};

void* device_symbol_address() {
  static void* const address = [] {
    const Buffer<void*> located(1);
    launch(kernels::locate_device_symbol, {1, 1}, located.data());
    return located.read_one();
  }();
  return address;
}

void fill_symbol(const reference::Bytes& bytes) {
  const Buffer<std::uint8_t> staged(bytes);
  launch(kernels::store_device_symbol, covering(kernels::kSymbolWords),
         reinterpret_cast<const unsigned*>(staged.data()));
}

}  // namespace

std::string_view name_of(Place place) {
  if (place == Place::array) return "Array";
  return place == Place::symbol ? "Symbol" : name_of(static_cast<MemoryKind>(place));
}

bool is_on_host(Place place) {
  return place == Place::pinned || place == Place::registered || place == Place::pageable;
}

Endpoint::Endpoint(Place place, Extent extent, int rank, Start start) : place_(place) {
  if (place == Place::symbol) extent = {kernels::kSymbolWords * sizeof(unsigned)};
  // No two endpoints of a test may start with the same bytes.
  static std::string test;
  static std::uint64_t made = 0;
  if (std::exchange(test, current_test_name()) != current_test_name()) made = 0;
  model = {extent, random_values<std::uint8_t>(extent.size(), ++made)};

  if (place == Place::array) {
    shape_ = {extent.width / kElementSize, rank < 2 ? 0 : extent.height,
              rank < 3 ? 0 : extent.depth};
    array_ = allocate_array(kElementFormat, shape_);
    write_array(array_, kElementFormat, shape_, model.bytes);
  } else if (place == Place::symbol) {
    base_ = kernel_address_ = device_symbol_address();
    fill_symbol(model.bytes);
  } else {
    buffer_.emplace(model.bytes, static_cast<MemoryKind>(place), start,
                    std::source_location::current());
    base_ = is_on_host(place) ? buffer_->host() : buffer_->data();
    if (place != Place::pageable) kernel_address_ = buffer_->data();
  }
}

void Endpoint::scramble_in(hipStream_t stream) {
  enqueue_scramble(kernel_address_, model.bytes.size(), stream);
  scramble(model.bytes);
}

reference::Bytes Endpoint::read() const {
  if (buffer_) return buffer_->read();
  if (place_ == Place::array) return read_array(array_, kElementFormat, shape_);
  const Buffer<std::uint8_t> loaded(model.bytes.size());
  launch(kernels::load_symbol, covering(kernels::kSymbolWords),
         reinterpret_cast<unsigned*>(loaded.data()), kernels::Space::device);
  return loaded.read();
}

}  // namespace hipcts
