#include "tests/group_segment/shared_memory_run.h"

namespace hipcts {

void add_for_both_launches(const std::string& name, const Trait& promise,
                           const std::function<void(LaunchWay)>& body, const Trait& trait,
                           std::source_location where) {
  add_test(
      "GroupSegment", name, {covers("__shared__"), promise, trait},
      [body] { body(LaunchWay::chevrons); }, where);
  add_test(
      "ModuleGroupSegment", name, {covers("__shared__", "hipModuleLaunchKernel"), promise, trait},
      [body] { body(LaunchWay::module); }, where);
}

SharedMemoryRun::SharedMemoryRun(LaunchWay way, const kernels::SharedMemoryLayout& layout,
                                 Shape shape)
    : layout_(layout),
      shape_(shape),
      contents_(random_values<unsigned char>(std::size_t{shape.blocks} *
                                             (layout.static_bytes + shape.dynamic_bytes))),
      input_(contents_),
      output_(contents_.size()),
      views_(shape.blocks * shape.threads, MemoryKind::pinned) {
  if (way == LaunchWay::module) module_.emplace(kLayoutModule);
}

hipError_t SharedMemoryRun::try_launch() const {
  const kernels::SharedMemoryArguments arguments{views_.data(), output_.data(), input_.data(),
                                                 shape_.dynamic_bytes};
  if (module_) {
    return hipcts::try_launch(module_->function(layout_.name),
                              {shape_.blocks, shape_.threads, shape_.dynamic_bytes}, arguments);
  }
  layout_.launch(shape_.blocks, shape_.threads, arguments);
  return hipGetLastError();
}

void SharedMemoryRun::run() const {
  const Event done;
  require_success(try_launch(), fmt::format("the launch of {} with {} dynamic bytes", layout_.name,
                                            shape_.dynamic_bytes));
  done.record();
  done.synchronize();
}

void SharedMemoryRun::expect_contents_kept() const {
  expect_values(fmt::format("bytes of {} blocks with {} static and {} dynamic", shape_.blocks,
                            layout_.static_bytes, shape_.dynamic_bytes),
                output_.read(), contents_);
}

void SharedMemoryRun::expect_never_ran() const {
  expect_all("output of a refused launch", output_.read(), kPoison);
}

}  // namespace hipcts
