#pragma once

#include <optional>

#include "common/harness.h"
#include "kernels/group_segment/layouts.h"

namespace hipcts {

inline constexpr std::string_view kLayoutModule = "group_segment/layouts";

inline Citation shared_qualifier() {
  return hip_manual("HIP C++ language extensions") + cuda_guide("__shared__");
}

enum class LaunchWay { chevrons, module };

// Adds the test twice: as GroupSegment.<name> with <<<>>>, and as ModuleGroupSegment.<name>.
void add_for_both_launches(const std::string& name, const Trait& promise,
                           const std::function<void(LaunchWay)>& body,
                           const Trait& trait = from_level(Level::smoke),
                           std::source_location where = std::source_location::current());

// One launch of a layout's kernel, with random bytes for it to pass through shared memory.
class SharedMemoryRun {
 public:
  struct Shape {
    unsigned dynamic_bytes = 0;
    unsigned blocks = 8;
    unsigned threads = 256;
  };

  SharedMemoryRun(LaunchWay way, const kernels::SharedMemoryLayout& layout, Shape shape);

  [[nodiscard]] hipError_t try_launch() const;
  // Launches, records an event behind the kernel, and waits for that event alone.
  void run() const;

  // One field of every thread's view.
  template <typename T>
  std::vector<T> seen(T kernels::SharedMemoryView::* field) const {
    std::vector<T> values(views_.size());
    for (std::size_t i = 0; i < views_.size(); ++i) values[i] = views_.host()[i].*field;
    return values;
  }

  void expect_contents_kept() const;
  void expect_never_ran() const;

 private:
  const kernels::SharedMemoryLayout& layout_;
  Shape shape_;
  std::optional<Module> module_;
  std::vector<unsigned char> contents_;
  Buffer<unsigned char> input_;
  Buffer<unsigned char> output_;
  Buffer<kernels::SharedMemoryView> views_;
};

}  // namespace hipcts
