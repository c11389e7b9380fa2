#pragma once

#include <optional>

#include "common/hip/array.h"
#include "common/reference/boxes.h"
#include "tests/graph/graphs.h"

namespace hipcts::graphs {

enum class Place { device, pinned, pageable, symbol, array };

// What a node, or a call that is captured, does to memory.
struct Work {
  // The first three transform words as triple_and_add does. `writes` is a fill, one word at a time.
  enum class Kind { kernel, host, child, copy, fill, writes };

  Kind kind;
  Place to = Place::device;
  Place from = Place::device;
  int dimensions = 1;
  unsigned element_size = 1;  // of a fill
  bool infers_direction = false;

  hipGraphNodeType node_type() const;
};

// Pitched bytes in any place.
class Region {
 public:
  Region(Place place, reference::Extent extent, int symbol_index);

  void write(const reference::Bytes& bytes) const;
  reference::Bytes read() const;

  const reference::Extent extent;
  std::uint8_t* base = nullptr;  // null for an array
  Array array;

 private:
  std::optional<Buffer<std::uint8_t>> buffer_;
};

// One piece of work on memory of its own, with its arguments in each form that a call takes.
class Job {
 public:
  // Each differs from `first` in all of its memory and values. `second` differs in its shape too.
  // `update` does unless it is a fill, whose shape is fixed once instantiated.
  enum class Variant { first, second, update };

  explicit Job(const Work& work, Variant variant = Variant::first);

  // Gives the source new contents, and poisons the target.
  void reset();
  void expect_done(std::string_view when,
                   std::source_location where = std::source_location::current()) const;
  void expect_not_done(std::string_view when,
                       std::source_location where = std::source_location::current()) const;

  // A graph of one kernel node that does the job.
  hipGraph_t child();
  // Wipes all that the arguments point to, apart from the memory to work on.
  void forget_arguments();

  const Work work;
  const void* symbol = nullptr;
  std::size_t symbol_offset = 0;
  void* to = nullptr;
  void* from = nullptr;
  std::size_t bytes = 0;  // in a row
  hipMemcpyKind direction{};

  hipKernelNodeParams kernel{};
  hipHostNodeParams host{};
  hipMemsetParams fill{};
  hipMemcpy3DParms copy{};
  HIP_MEMCPY3D driver_copy{};
  std::vector<BatchOperation> writes;

  // triple_and_add's, laid out as HIP_LAUNCH_PARAM_BUFFER_POINTER wants them.
  struct {
    void* to;
    void* from;
    unsigned count;
    unsigned addend;
  } arguments{};
  std::size_t arguments_size = sizeof arguments;
  void* extra[5] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                    &arguments_size, HIP_LAUNCH_PARAM_END};

 private:
  struct Shape {
    reference::Extent to_extent, from_extent, box;
    reference::Point to_corner, from_corner;
    dim3 grid, block;
  };
  static Shape shape_for(const Work& work, Variant variant);
  void describe_copy();

  const int index_;
  const Shape shape_;
  const Region target_;
  const Region source_;
  reference::Bytes source_bytes_;
  int resets_ = 0;
  void* argument_pointers_[4] = {&arguments.to, &arguments.from, &arguments.count,
                                 &arguments.addend};
  Graph child_{nullptr};
};

}  // namespace hipcts::graphs
