#include "tests/group_segment/group_run.h"

namespace hipcts {

void add_for_both_launches(const std::string& name, const std::function<void(LaunchWay)>& body,
                           const Trait& trait, std::source_location where) {
  add_test(
      "GroupSegment", name, {covers("__shared__"), trait}, [body] { body(LaunchWay::chevrons); },
      where);
  add_test(
      "ModuleGroupSegment", name, {covers("__shared__", "hipModuleLaunchKernel"), trait},
      [body] { body(LaunchWay::module); }, where);
}

GroupRun::GroupRun(LaunchWay way, const kernels::GroupLayout& layout, Shape shape)
    : layout_(layout),
      shape_(shape),
      contents_(random_values<unsigned char>(std::size_t{shape.groups} *
                                             (layout.static_bytes + shape.dynamic_bytes))),
      input_(contents_),
      output_(contents_.size()),
      views_(shape.groups * shape.threads, MemoryKind::pinned) {
  if (way == LaunchWay::module) module_.emplace(kLayoutModule);
}

hipError_t GroupRun::try_launch() const {
  const kernels::GroupSegmentJob job{views_.data(), output_.data(), input_.data(),
                                     shape_.dynamic_bytes};
  if (module_) {
    return hipcts::try_launch(module_->function(layout_.name),
                              {shape_.groups, shape_.threads, shape_.dynamic_bytes}, job);
  }
  layout_.launch(shape_.groups, shape_.threads, job);
  return hipGetLastError();
}

void GroupRun::run() const {
  const Event done;
  require_success(try_launch(), fmt::format("the launch of {} with {} dynamic bytes", layout_.name,
                                            shape_.dynamic_bytes));
  done.record();
  done.synchronize();
}

void GroupRun::expect_contents_kept() const {
  expect_values(fmt::format("bytes of {} groups with {} static and {} dynamic", shape_.groups,
                            layout_.static_bytes, shape_.dynamic_bytes),
                output_.read(), contents_);
}

void GroupRun::expect_never_ran() const {
  expect_all("output of a refused launch", output_.read(), kPoison);
}

}  // namespace hipcts
