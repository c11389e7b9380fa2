#include "sim/driver/events.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>

namespace hipsim {
namespace {

constexpr std::uint64_t kEmptyMailbox = ~std::uint64_t{0};
constexpr std::uint32_t kForever = ~std::uint32_t{0};

// For a signal event, the request starts with the age that the caller saw last, or zero.
std::uint64_t last_seen_age(const kfd_event_data& data) {
  std::uint64_t age = 0;
  std::memcpy(&age, &data, sizeof(age));
  return age;
}

}  // namespace

void Events::set_mailboxes(const SharedBuffer& page) {
  const std::lock_guard lock(mutex_);
  require(!mailboxes_ && page->size >= KFD_SIGNAL_EVENT_LIMIT * sizeof(kEmptyMailbox));
  std::fill_n(reinterpret_cast<std::uint64_t*>(page->host), KFD_SIGNAL_EVENT_LIMIT, kEmptyMailbox);
  mailboxes_ = page;
}

void Events::create(kfd_ioctl_create_event_args& args) {
  const std::lock_guard lock(mutex_);
  if (args.event_type == KFD_IOC_EVENT_SIGNAL || args.event_type == KFD_IOC_EVENT_DEBUG_EVENT) {
    require(mailboxes_ != nullptr);
    while (events_.contains(lowest_free_signal_id_)) ++lowest_free_signal_id_;
    require(lowest_free_signal_id_ < KFD_SIGNAL_EVENT_LIMIT, ENOSPC);
    args.event_id = args.event_slot_index = lowest_free_signal_id_;
    args.event_page_offset = mailboxes_->file_offset;
  } else {
    args.event_id = next_other_id_++;
  }
  args.event_trigger_data = args.event_id;
  auto event = std::make_shared<Event>();
  event->type = args.event_type;
  event->auto_reset = args.auto_reset != 0;
  events_.emplace(args.event_id, std::move(event));
}

void Events::destroy(const kfd_ioctl_destroy_event_args& args) {
  const std::lock_guard lock(mutex_);
  Event& event = *find(args.event_id);
  event.destroyed = true;
  for (const Waiter* waiter : event.waiters) waiter->wake->notify_one();
  events_.erase(args.event_id);
  lowest_free_signal_id_ = std::min(lowest_free_signal_id_, args.event_id);
}

void Events::set(const kfd_ioctl_set_event_args& args) {
  const std::lock_guard lock(mutex_);
  Event& event = *find(args.event_id);
  require(event.type == KFD_IOC_EVENT_SIGNAL);
  signal(event);
}

void Events::reset(const kfd_ioctl_reset_event_args& args) {
  const std::lock_guard lock(mutex_);
  find(args.event_id)->signaled = false;
}

void Events::wait(kfd_ioctl_wait_events_args& args) {
  const auto requests = user_array<kfd_event_data>(args.events_ptr, args.num_events);
  std::condition_variable wake;
  std::vector<Waiter> waiters;
  args.wait_result = KFD_IOC_WAIT_RESULT_FAIL;

  std::unique_lock lock(mutex_);
  for (const kfd_event_data& request : requests) {
    const auto& event = find(request.event_id);
    const std::uint64_t age = event->type == KFD_IOC_EVENT_SIGNAL ? last_seen_age(request) : 0;
    waiters.push_back({event, &wake, event->signaled || (age != 0 && age != event->age)});
    if (event->auto_reset) event->signaled = false;
  }

  const auto failed = [&] {
    return std::ranges::any_of(waiters, [](const Waiter& one) { return one.event->destroyed; });
  };
  const auto finished = [&] {
    const auto count = std::ranges::count(waiters, true, &Waiter::activated);
    return count >= (args.wait_for_all != 0 ? std::ssize(waiters) : 1) || failed();
  };
  for (Waiter& waiter : waiters) {
    if (!waiter.activated) waiter.event->waiters.push_back(&waiter);
  }
  if (args.timeout == kForever) {
    wake.wait(lock, finished);
  } else if (args.timeout != 0) {
    wake.wait_for(lock, std::chrono::milliseconds(args.timeout), finished);
  }
  for (Waiter& waiter : waiters) std::erase(waiter.event->waiters, &waiter);

  require(!failed(), EIO);
  args.wait_result = finished() ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
  for (std::size_t index = 0; index < waiters.size(); ++index) {
    if (waiters[index].activated) report(*waiters[index].event, requests[index]);
  }
}

void Events::interrupt(std::uint32_t hint) {
  const std::lock_guard lock(mutex_);
  if (const auto found = events_.find(hint); found != events_.end() && take_mail(hint)) {
    signal(*found->second);
    return;
  }
  for (const auto& [id, event] : events_) {
    if (take_mail(id)) signal(*event);
  }
}

void Events::raise_memory_fault(const kfd_hsa_memory_exception_data& fault) {
  const std::lock_guard lock(mutex_);
  for (const auto& [id, event] : events_) {
    if (event->type != KFD_IOC_EVENT_MEMORY) continue;
    event->fault = fault;
    signal(*event);
  }
}

const std::shared_ptr<Events::Event>& Events::find(std::uint32_t id) const {
  const auto found = events_.find(id);
  require(found != events_.end());
  return found->second;
}

bool Events::take_mail(std::uint32_t id) {
  if (id >= KFD_SIGNAL_EVENT_LIMIT) return false;
  const std::atomic_ref mailbox(reinterpret_cast<std::uint64_t*>(mailboxes_->host)[id]);
  return mailbox != kEmptyMailbox && mailbox.exchange(kEmptyMailbox) != kEmptyMailbox;
}

void Events::signal(Event& event) {
  event.signaled = !event.auto_reset || event.waiters.empty();
  ++event.age;
  for (Waiter* waiter : event.waiters) {
    waiter->activated = true;
    waiter->wake->notify_one();
  }
}

void Events::report(const Event& event, kfd_event_data& data) {
  if (event.type == KFD_IOC_EVENT_MEMORY) {
    data.memory_exception_data = event.fault;
  } else if (event.type == KFD_IOC_EVENT_SIGNAL && last_seen_age(data) != 0) {
    std::memcpy(&data, &event.age, sizeof(event.age));
  }
}

}  // namespace hipsim
