#include <deque>

#include "common/check/bad_calls.h"
#include "common/hip/bytes.h"
#include "common/hip/hip7_copies.h"
#include "tests/copy/checked_copy.h"

// Batches of several copies. What holds for a batch of one is tested with the other calls.
namespace hipcts {
namespace {

const CopyCall& call_named(std::string_view function) {
  return *std::ranges::find(copy_calls(), function, &CopyCall::function);
}

// Copies whose operands are all separate, since a batch may run in any order.
class Batch {
 public:
  explicit Batch(std::string_view function) : call_(call_named(function)) {}

  CheckedCopy& add(OperandKind to, OperandKind from, const CopyShape& shape) {
    return copies_.emplace_back(call_, to, from, shape);
  }
  CheckedCopy& add(OperandKind to = OperandKind::device, OperandKind from = OperandKind::device) {
    return add(to, from, inner_shape(call_.rank));
  }

  hipError_t invoke() {
    if (call_.rank == 3) {
      std::vector<hipMemcpy3DBatchOp> operations;
      for (const CheckedCopy& copy : copies_) {
        operations.push_back(memcpy_3d_batch_operation(copy.arguments));
        if (adjust) adjust(operations.back());
      }
      return hipMemcpy3DBatchAsync(operations.size(), operations.data(), failed_output, flags,
                                   stream.get());
    }
    std::vector<void*> to;
    std::vector<void*> from;
    std::vector<std::size_t> sizes;
    for (const CheckedCopy& copy : copies_) {
      to.push_back(copy.arguments.to.address());
      from.push_back(copy.arguments.from.address());
      sizes.push_back(copy.arguments.box.width);
    }
    std::vector<std::size_t> firsts(attributes.size());
    std::iota(firsts.begin(), firsts.end(), 0);
    return hipMemcpyBatchAsync(to.data(), from.data(), sizes.data(), sizes.size(),
                               attributes.data(), firsts.data(), attributes.size(), failed_output,
                               stream.get());
  }

  void expect_contents(bool copied) {
    for (std::size_t i = 0; i < copies_.size(); ++i) {
      SCOPED_TRACE(fmt::format("copy {} of {}", i, copies_.size()));
      if (copied) copies_[i].update_expected();
      copies_[i].expect_contents();
    }
  }

  void expect_copies() {
    if (expect_success(invoke(), call_.function)) expect_contents(true);
  }

  const Stream stream{hipStreamNonBlocking};
  std::size_t failed = poisoned<std::size_t>();
  std::size_t* failed_output = &failed;
  // For hipMemcpyBatchAsync: one for each of the first copies.
  std::vector<hipMemcpyAttributes> attributes;
  // For hipMemcpy3DBatchAsync.
  std::function<void(hipMemcpy3DBatchOp&)> adjust;
  unsigned long long flags = 0;

 private:
  const CopyCall& call_;
  std::deque<CheckedCopy> copies_;
};

CopyShape random_shape(Random& random, int rank) {
  const auto up_to = [&](std::size_t width, std::size_t rows) {
    return rank == 1 ? Point{random.below(width * rows * rows)}
                     : Point{random.below(width), random.below(rows), random.below(rows)};
  };
  const Point last = up_to(100, 5);
  const Extent box{last.x + 1, last.y + 1, last.z + 1};
  const auto around = [&](Point before) {
    const Point after = up_to(20, 3);
    return Extent{before.x + box.width + after.x, before.y + box.height + after.y,
                  before.z + box.depth + after.z};
  };
  const Point to = up_to(20, 3);
  const Point from = up_to(20, 3);
  return {.box = box,
          .to_extent = around(to),
          .to_offset = to,
          .from_extent = around(from),
          .from_offset = from};
}

void makes_every_copy(const CopyCall& call) {
  OperandKinds kinds = call.to;
  if (!has_managed_memory()) std::erase(kinds, OperandKind::managed);
  Random random;
  for (const int count : {2, by_level(3, 33, 300)}) {
    Batch batch(call.function);
    for (int i = 0; i < count; ++i) {
      const OperandKind to = random.pick(kinds);
      const OperandKind from = random.pick(kinds);
      batch.add(to, from, random_shape(random, call.rank));
    }
    batch.expect_copies();
  }
}

void keeps_stream_order_as_a_whole(const CopyCall& call) {
  Batch batch(call.function);
  const std::array copies{&batch.add(), &batch.add(OperandKind::pinned, OperandKind::device),
                          &batch.add(OperandKind::device, OperandKind::pinned), &batch.add()};
  const auto scramble_all = [&](hipStream_t stream) {
    for (CheckedCopy* const copy : copies) {
      copy->to.scramble_in(stream);
      copy->from.scramble_in(stream);
    }
  };
  // On NVIDIA a kernel's first launch would wait for the hold.
  scramble_all(nullptr);
  synchronize();
  {
    const HeldStream held(batch.stream);
    scramble_all(batch.stream);
    const std::jthread releaser = held.release_soon();
    require_success(batch.invoke(), call.function);
    for (CheckedCopy* const copy : copies) copy->update_expected();
    scramble_all(batch.stream);
  }
  batch.expect_contents(false);
}

// No document says whether the sound copies of a refused batch are made.
void refuses_a_bad_copy(const CopyCall& call) {
  for (std::size_t bad = 0; bad < 3; ++bad) {
    Batch batch(call.function);
    const std::array copies{&batch.add(), &batch.add(), &batch.add()};
    copies.at(bad)->arguments.from.base = nullptr;
    expect_error(batch.invoke(), {hipErrorInvalidValue}, call.function);
    expect_number("failIdx", batch.failed, bad);
    copies.at(bad)->expect_contents();
  }
}

void survives_a_null_index(const CopyCall& call) {
  Batch batch(call.function);
  batch.add();
  batch.failed_output = nullptr;
  const hipError_t result = batch.invoke();
  if (expect_error(result, {hipSuccess, hipErrorInvalidValue}, call.function))
    batch.expect_contents(result == hipSuccess);
}

CONFORMANCE_TABLE(Batches) {
  const auto of_memory = [](const CopyCall& call) {
    return call.is_batch() && !call.uses_arrays();
  };
  const Citation batches = cuda_api("cudaMemcpyBatchAsync") + cuda_api("cudaMemcpy3DBatchAsync");
  add_copy_tests({
      .name = "MakesEveryCopy",
      .sentence = "makes each of many copies that differ in shape and in their kinds of memory.",
      .check = makes_every_copy,
      .applies_to = of_memory,
  });
  add_copy_tests({
      .name = "KeepsStreamOrderAsAWhole",
      .sentence = "makes all of its copies between the earlier and later kernels of its stream.",
      .written_in = batches,
      .check = keeps_stream_order_as_a_whole,
      .applies_to = of_memory,
  });
  add_copy_tests({
      .name = "RefusesABadCopyAndGivesItsIndex",
      .sentence = "refuses a batch in which one source is null, and sets failIdx to that copy.",
      .check = refuses_a_bad_copy,
      .applies_to = of_memory,
  });
  add_copy_tests({
      .name = "CopiesOrRefusesWithoutFailIdx",
      .sentence = "either copies or returns hipErrorInvalidValue if failIdx is null.",
      .written_in = hip_api("hipErrorInvalidValue"),
      .check = survives_a_null_index,
      .applies_to = of_memory,
  });
}

CONFORMANCE_TEST(MemcpyBatchAsync, CopiesOrRefusesWithAttributes, covers("hipMemcpyBatchAsync"),
                 from_level(Level::standard),
                 promises("Given attributes, hipMemcpyBatchAsync makes every copy, or says "
                          "hipErrorNotSupported and makes none.",
                          hip_api("hipMemcpyBatchAsync") + cuda_api("cudaMemcpyBatchAsync"))) {
  Batch batch("hipMemcpyBatchAsync");
  for (const auto order : {hipMemcpySrcAccessOrderStream, hipMemcpySrcAccessOrderDuringApiCall,
                           hipMemcpySrcAccessOrderAny}) {
    batch.add(OperandKind::device, OperandKind::pageable);
    batch.attributes.emplace_back().srcAccessOrder = order;
  }
  batch.attributes.back().flags = hipMemcpyFlagPreferOverlapWithCompute;
  const hipError_t result = batch.invoke();
  if (expect_error(result, {hipSuccess, hipErrorNotSupported}, "hipMemcpyBatchAsync"))
    batch.expect_contents(result == hipSuccess);
}

CONFORMANCE_TEST(Memcpy3DBatchAsync, TakesZeroForPackedRowsAndLayers,
                 covers("hipMemcpy3DBatchAsync"), from_level(Level::standard),
                 promises("A rowLength or a layerHeight of 0 stands for that of the copy's extent.",
                          cuda_api("cudaMemcpy3DBatchAsync"))) {
  constexpr Extent kBox{21, 3, 4};
  const std::array extents{kBox, Extent{21, 5, 4}, Extent{32, 3, 4}};
  Batch batch("hipMemcpy3DBatchAsync");
  for (const Extent to : extents) {
    for (const Extent from : extents) {
      batch.add(OperandKind::device, OperandKind::device,
                {.box = kBox, .to_extent = to, .from_extent = from});
    }
  }
  batch.adjust = [](hipMemcpy3DBatchOp& copy) {
    for (auto* const memory : {&copy.dst.op.ptr, &copy.src.op.ptr}) {
      if (memory->rowLength == copy.extent.width) memory->rowLength = 0;
      if (memory->layerHeight == copy.extent.height) memory->layerHeight = 0;
    }
  };
  batch.expect_copies();
}

CONFORMANCE_TEST(Memcpy3DBatchAsync, CopiesWithEveryOrderAndFlag, covers("hipMemcpy3DBatchAsync"),
                 from_level(Level::standard),
                 promises("An unchanging source is copied whatever the srcAccessOrder and flags.",
                          hip_api("hipMemcpySrcAccessOrder") + hip_api("hipMemcpyFlags"))) {
  for (const auto order : {hipMemcpySrcAccessOrderStream, hipMemcpySrcAccessOrderDuringApiCall,
                           hipMemcpySrcAccessOrderAny}) {
    for (const unsigned flags : {0U, unsigned{hipMemcpyFlagPreferOverlapWithCompute}}) {
      SCOPED_TRACE(fmt::format("order {}, flags {}", static_cast<int>(order), flags));
      Batch batch("hipMemcpy3DBatchAsync");
      batch.add(OperandKind::device, OperandKind::pageable);
      batch.add(OperandKind::device, OperandKind::pinned);
      batch.adjust = [&](hipMemcpy3DBatchOp& copy) {
        copy.srcAccessOrder = order;
        copy.flags = flags;
      };
      batch.expect_copies();
    }
  }
}

void expect_reads_during_the_call(OperandKind source) {
  Batch batch("hipMemcpy3DBatchAsync");
  CheckedCopy& copy = batch.add(OperandKind::device, source);
  batch.adjust = [](hipMemcpy3DBatchOp& operation) {
    operation.srcAccessOrder = hipMemcpySrcAccessOrderDuringApiCall;
  };
  const auto clear_source = [&] {
    copy.update_expected();
    std::memset(copy.arguments.from.base, 0, copy.from.expected.bytes.size());
    std::ranges::fill(copy.from.expected.bytes, 0);
  };
  {
    const HeldStream held(batch.stream);
    // A call that waits for its stream keeps the promise too. One that does not is never overtaken.
    const std::jthread releaser([&](const std::stop_token& source_is_cleared) {
      eventually([&] { return source_is_cleared.stop_requested(); }, std::chrono::seconds{1});
      held.release();
    });
    require_success(batch.invoke(), copy.name());
    clear_source();
  }
  batch.expect_contents(false);
}

CONFORMANCE_TABLE(BatchSources) {
  for (const OperandKind source : {OperandKind::pageable, OperandKind::pinned}) {
    add_test("Memcpy3DBatchAsync", fmt::format("Reads{}MemoryDuringTheCall", name_of(source)),
             {covers("hipMemcpy3DBatchAsync"), from_level(Level::standard),
              promises("With hipMemcpySrcAccessOrderDuringApiCall, the source may be overwritten "
                       "once the call has returned.",
                       hip_api("hipMemcpySrcAccessOrder"))},
             [source] { expect_reads_during_the_call(source); });
  }
}

CONFORMANCE_TEST(Memcpy3DBatchAsync, RefusesFlagsWithoutBlamingACopy,
                 covers("hipMemcpy3DBatchAsync"), from_level(Level::standard),
                 promises("failIdx is SIZE_MAX if the error belongs to none of the copies.",
                          cuda_api("cudaMemcpy3DBatchAsync"))) {
  Batch batch("hipMemcpy3DBatchAsync");
  batch.add();
  batch.flags = 1;
  expect_error(batch.invoke(), {hipErrorInvalidValue}, "hipMemcpy3DBatchAsync");
  expect_values("failIdx", std::vector{batch.failed}, {SIZE_MAX});
  batch.expect_contents(false);
}

// A sound copy within spare_device_memory().
struct SpareCopy {
  void* to = spare_device_memory();
  void* from = offset_by(to, 2048);
  std::size_t size = 16;
  std::size_t failed = 0;

  hipError_t in_3d_batch(void (*spoil)(hipMemcpy3DBatchOp&), unsigned long long flags = 0) {
    const Extent extent{size, 4, 4};
    hipMemcpy3DBatchOp operation =
        memcpy_3d_batch_operation({{OperandKind::device, to, nullptr, 1, extent, {}},
                                   {OperandKind::device, from, nullptr, 1, extent, {}},
                                   {size, 3, 2},
                                   hipMemcpyDefault});
    if (spoil != nullptr) spoil(operation);
    return hipMemcpy3DBatchAsync(1, &operation, &failed, flags, nullptr);
  }
};

CONFORMANCE_TABLE(BadBatches) {
  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls("CopyBatch", {
                                 {"hipMemcpyBatchAsync", "NullDestinations", invalid,
                                  [] {
                                    SpareCopy c;
                                    return hipMemcpyBatchAsync(nullptr, &c.from, &c.size, 1,
                                                               nullptr, nullptr, 0, &c.failed,
                                                               nullptr);
                                  }},
                                 {"hipMemcpyBatchAsync", "NullSources", invalid,
                                  [] {
                                    SpareCopy c;
                                    return hipMemcpyBatchAsync(&c.to, nullptr, &c.size, 1, nullptr,
                                                               nullptr, 0, &c.failed, nullptr);
                                  }},
                                 {"hipMemcpyBatchAsync", "NullSizes", invalid,
                                  [] {
                                    SpareCopy c;
                                    return hipMemcpyBatchAsync(&c.to, &c.from, nullptr, 1, nullptr,
                                                               nullptr, 0, &c.failed, nullptr);
                                  }},
                                 {"hipMemcpy3DBatchAsync", "ANullList", invalid,
                                  [] {
                                    return hipMemcpy3DBatchAsync(
                                        1, nullptr, unread_output<std::size_t>(), 0, nullptr);
                                  }},
                                 {"hipMemcpy3DBatchAsync", "Flags", invalid,
                                  [] { return SpareCopy().in_3d_batch(nullptr, 1); }},
                                 {"hipMemcpy3DBatchAsync", "AnInvalidAccessOrder", invalid,
                                  [] {
                                    return SpareCopy().in_3d_batch([](hipMemcpy3DBatchOp& copy) {
                                      copy.srcAccessOrder = hipMemcpySrcAccessOrderInvalid;
                                    });
                                  }},
                                 {"hipMemcpy3DBatchAsync", "LayersLowerThanTheBox", invalid,
                                  [] {
                                    return SpareCopy().in_3d_batch([](hipMemcpy3DBatchOp& copy) {
                                      copy.dst.op.ptr.layerHeight = 2;
                                    });
                                  }},
                             });
}

}  // namespace
}  // namespace hipcts
