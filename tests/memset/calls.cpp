#include "tests/memset/calls.h"

#include "common/platform/hip7_memory.h"
#include "common/platform/memory.h"

namespace hipcts {
namespace {

using Arguments = const MemsetArguments&;

struct MemsetFunction {
  const char* name;
  StreamChoice stream;
  hipError_t (*invoke)(Arguments);
};

// Functions that differ only in their stream.
struct MemsetFamily {
  int rank;
  std::size_t value_size;
  std::vector<MemsetFunction> functions;
};

hipPitchedPtr pitched_pointer(Arguments m) {
  return make_hipPitchedPtr(m.address, m.extent.width, m.extent.width, m.extent.height);
}

hipExtent box_extent(Arguments m) { return make_hipExtent(m.box.width, m.box.height, m.box.depth); }

std::vector<MemsetFamily> memset_families() {
  using enum StreamChoice;
  return {
      {.rank = 1,
       .value_size = 1,
       .functions = {{"hipMemset", null_stream,
                      [](Arguments m) { return hipMemset(m.address, m.value, m.box.width); }},
                     {"hipMemsetAsync", given,
                      [](Arguments m) {
                        return hipMemsetAsync(m.address, m.value, m.box.width, m.stream);
                      }},
                     {"hipMemset_spt", per_thread,
                      [](Arguments m) { return hipMemset_spt(m.address, m.value, m.box.width); }},
                     {"hipMemsetAsync_spt", given_or_per_thread,
                      [](Arguments m) {
                        return hipMemsetAsync_spt(m.address, m.value, m.box.width, m.stream);
                      }}}},
      {.rank = 1,
       .value_size = 1,
       .functions = {{"hipMemsetD8", null_stream,
                      [](Arguments m) {
                        return hipMemsetD8(to_deviceptr(m.address), m.value, m.box.width);
                      }},
                     {"hipMemsetD8Async", given,
                      [](Arguments m) {
                        return hipMemsetD8Async(to_deviceptr(m.address), m.value, m.box.width,
                                                m.stream);
                      }}}},
      {.rank = 1,
       .value_size = 2,
       .functions = {{"hipMemsetD16", null_stream,
                      [](Arguments m) {
                        return hipMemsetD16(to_deviceptr(m.address), m.value, m.box.width / 2);
                      }},
                     {"hipMemsetD16Async", given,
                      [](Arguments m) {
                        return hipMemsetD16Async(to_deviceptr(m.address), m.value, m.box.width / 2,
                                                 m.stream);
                      }}}},
      {.rank = 1,
       .value_size = 4,
       .functions = {{"hipMemsetD32", null_stream,
                      [](Arguments m) {
                        return hipMemsetD32(to_deviceptr(m.address), m.value, m.box.width / 4);
                      }},
                     {"hipMemsetD32Async", given,
                      [](Arguments m) {
                        return hipMemsetD32Async(to_deviceptr(m.address), m.value, m.box.width / 4,
                                                 m.stream);
                      }}}},
      {.rank = 2,
       .value_size = 1,
       .functions = {{"hipMemset2D", null_stream,
                      [](Arguments m) {
                        return hipMemset2D(m.address, m.extent.width, m.value, m.box.width,
                                           m.box.height);
                      }},
                     {"hipMemset2DAsync", given,
                      [](Arguments m) {
                        return hipMemset2DAsync(m.address, m.extent.width, m.value, m.box.width,
                                                m.box.height, m.stream);
                      }},
                     {"hipMemset2D_spt", per_thread,
                      [](Arguments m) {
                        return hipMemset2D_spt(m.address, m.extent.width, m.value, m.box.width,
                                               m.box.height);
                      }},
                     {"hipMemset2DAsync_spt", given_or_per_thread,
                      [](Arguments m) {
                        return hipMemset2DAsync_spt(m.address, m.extent.width, m.value, m.box.width,
                                                    m.box.height, m.stream);
                      }}}},
      {.rank = 2,
       .value_size = 1,
       .functions = {{"hipMemsetD2D8", null_stream,
                      [](Arguments m) {
                        return hipMemsetD2D8(to_deviceptr(m.address), m.extent.width, m.value,
                                             m.box.width, m.box.height);
                      }},
                     {"hipMemsetD2D8Async", given,
                      [](Arguments m) {
                        return hipMemsetD2D8Async(to_deviceptr(m.address), m.extent.width, m.value,
                                                  m.box.width, m.box.height, m.stream);
                      }}}},
      {.rank = 2,
       .value_size = 2,
       .functions = {{"hipMemsetD2D16", null_stream,
                      [](Arguments m) {
                        return hipMemsetD2D16(to_deviceptr(m.address), m.extent.width, m.value,
                                              m.box.width / 2, m.box.height);
                      }},
                     {"hipMemsetD2D16Async", given,
                      [](Arguments m) {
                        return hipMemsetD2D16Async(to_deviceptr(m.address), m.extent.width, m.value,
                                                   m.box.width / 2, m.box.height, m.stream);
                      }}}},
      {.rank = 2,
       .value_size = 4,
       .functions = {{"hipMemsetD2D32", null_stream,
                      [](Arguments m) {
                        return hipMemsetD2D32(to_deviceptr(m.address), m.extent.width, m.value,
                                              m.box.width / 4, m.box.height);
                      }},
                     {"hipMemsetD2D32Async", given,
                      [](Arguments m) {
                        return hipMemsetD2D32Async(to_deviceptr(m.address), m.extent.width, m.value,
                                                   m.box.width / 4, m.box.height, m.stream);
                      }}}},
      {.rank = 3,
       .value_size = 1,
       .functions =
           {{"hipMemset3D", null_stream,
             [](Arguments m) { return hipMemset3D(pitched_pointer(m), m.value, box_extent(m)); }},
            {"hipMemset3DAsync", given,
             [](Arguments m) {
               return hipMemset3DAsync(pitched_pointer(m), m.value, box_extent(m), m.stream);
             }},
            {"hipMemset3D_spt", per_thread,
             [](Arguments m) {
               return hipMemset3D_spt(pitched_pointer(m), m.value, box_extent(m));
             }},
            {"hipMemset3DAsync_spt", given_or_per_thread,
             [](Arguments m) {
               return hipMemset3DAsync_spt(pitched_pointer(m), m.value, box_extent(m), m.stream);
             }}}},
  };
}

}  // namespace

const std::vector<MemsetCall>& memset_calls() {
  static const std::vector<MemsetCall> calls = [] {
    std::vector<MemsetCall> all;
    for (const MemsetFamily& family : memset_families()) {
      for (const MemsetFunction& function : family.functions) {
        all.push_back(
            {function.name, family.rank, family.value_size, function.stream, function.invoke});
      }
    }
    return all;
  }();
  return calls;
}

}  // namespace hipcts
