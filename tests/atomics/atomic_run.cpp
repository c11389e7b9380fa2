#include "tests/atomics/atomic_run.h"

#include <span>

#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "common/hip/host_link.h"
#include "common/hip/memory_capabilities.h"

namespace hipcts {

AtomicRun::AtomicRun(const AtomicOverload& overload, CellPlace place, const AtomicWork& work)
    : overload_(overload),
      kernel_(find_kernel<kernels::AtomicArguments>(overload.kernel_name())),
      place_(place),
      first_bytes_(work.cells.size() * overload.bytes()),
      calls_(work.calls),
      returned_(work.calls.size() + 1) {
  for (std::size_t i = 0; i < work.cells.size(); ++i) {
    std::memcpy(&first_bytes_[i * overload.bytes()], &work.cells[i], overload.bytes());
  }
  allocate();
}

void AtomicRun::allocate() {
  const std::size_t bytes = first_bytes_.size();
  if (place_ == CellPlace::fine_host || place_ == CellPlace::managed) {
    require_capability(has_atomics_on_host_memory(), "PCIe atomics");
  }
  switch (place_) {
    case CellPlace::shared:
    case CellPlace::device:
      device_ = allocate_device_memory(bytes);
      break;
    case CellPlace::fine_device:
      device_ = allocate_fine_grained_device_memory(bytes);
      break;
    case CellPlace::coarse_host:
      REQUIRE_HIP(hipHostMalloc(host_.out(), bytes, hipHostMallocNonCoherent));
      break;
    case CellPlace::fine_host:
      REQUIRE_HIP(hipHostMalloc(host_.out(), bytes, hipHostMallocCoherent));
      break;
    case CellPlace::managed:
      require_managed_memory();
      REQUIRE_HIP(hipMallocManaged(device_.out(), bytes, hipMemAttachGlobal));
      break;
  }
}

void AtomicRun::start(AtomicForm form) {
  form_ = form;
  const auto blocks = static_cast<unsigned>(calls_.size() / kAtomicBlock);
  const auto count = static_cast<unsigned>(first_bytes_.size() / overload_.bytes());
  REQUIRE_HIP(hipMemcpy(cells(), first_bytes_.data(), first_bytes_.size(), hipMemcpyDefault));
  returned_.write(std::vector(returned_.size(), poisoned<std::uint64_t>()));
  launch(kernel_, {blocks, kAtomicBlock},
         {cells(), calls_.data(), returned_.data(),
          reinterpret_cast<int*>(returned_.data() + calls_.size()), form_,
          place_ == CellPlace::shared ? count / blocks : 0});
}

bool AtomicRun::has_changed_a_cell() const {
  return !std::ranges::equal(
      first_bytes_, std::span(static_cast<const std::uint8_t*>(cells()), first_bytes_.size()));
}

AtomicOutcome AtomicRun::finish() const {
  synchronize();
  std::vector<std::uint8_t> bytes(first_bytes_.size());
  REQUIRE_HIP(hipMemcpy(bytes.data(), cells(), bytes.size(), hipMemcpyDefault));
  AtomicOutcome outcome;
  for (std::size_t at = 0; at < bytes.size(); at += overload_.bytes()) {
    std::memcpy(&outcome.cells.emplace_back(), &bytes[at], overload_.bytes());
  }
  if (form_ == AtomicForm::result_unused || !overload_.returns_value()) return outcome;
  outcome.returned = returned_.read();
  if (static_cast<int>(outcome.returned.back()) != 1) {
    fail(subject() + ": the result does not have the type of the cell");
  }
  outcome.returned.pop_back();
  return outcome;
}

std::string AtomicRun::subject() const {
  constexpr std::array<std::string_view, 6> kPlaces{
      "shared", "device", "fine-grained device", "coarse-grained host", "coherent host", "managed"};
  constexpr std::array<std::string_view, 4> kForms{"", ", result unused", ", by a generic pointer",
                                                   ", at one address"};
  return fmt::format("{} in {} memory{}", overload_.kernel_name(),
                     kPlaces.at(static_cast<std::size_t>(place_)),
                     kForms.at(static_cast<std::size_t>(form_)));
}

}  // namespace hipcts
