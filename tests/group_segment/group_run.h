#pragma once

#include <optional>

#include "common/harness.h"
#include "kernels/group_segment/layouts.h"

namespace hipcts {

inline constexpr std::string_view kLayoutModule = "group_segment/layouts";

enum class LaunchWay { chevrons, module };

// Adds the test twice: as GroupSegment.<name> with <<<>>>, and as ModuleGroupSegment.<name>.
void add_for_both_launches(const std::string& name, const std::function<void(LaunchWay)>& body,
                           const Trait& trait = from_level(Level::smoke),
                           std::source_location where = std::source_location::current());

// One launch of a layout's kernel, with random bytes for it to pass through its group segment.
class GroupRun {
 public:
  struct Shape {
    unsigned dynamic_bytes = 0;
    unsigned groups = 8;
    unsigned threads = 256;
  };

  GroupRun(LaunchWay way, const kernels::GroupLayout& layout, Shape shape);

  [[nodiscard]] hipError_t try_launch() const;
  // Launches, records an event behind the kernel, and waits for that event alone.
  void run() const;

  // One field of every thread's view.
  template <typename T>
  std::vector<T> seen(T kernels::GroupSegmentView::* field) const {
    std::vector<T> values(views_.size());
    for (std::size_t i = 0; i < views_.size(); ++i) values[i] = views_.host()[i].*field;
    return values;
  }

  void expect_contents_kept() const;
  void expect_never_ran() const;

 private:
  const kernels::GroupLayout& layout_;
  Shape shape_;
  std::optional<Module> module_;
  std::vector<unsigned char> contents_;
  Buffer<unsigned char> input_;
  Buffer<unsigned char> output_;
  Buffer<kernels::GroupSegmentView> views_;
};

}  // namespace hipcts
