#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "sim/driver/buffer.h"
#include "sim/driver/kfd.h"

namespace hipsim {

// The events on which the runtime sleeps until a signal changes or a GPU faults.
class Events {
 public:
  // The page of mailboxes, one for each signal event, comes with the first event.
  void set_mailboxes(const SharedBuffer& page);

  void create(kfd_ioctl_create_event_args& args);
  void destroy(const kfd_ioctl_destroy_event_args& args);
  void set(const kfd_ioctl_set_event_args& args);
  void reset(const kfd_ioctl_reset_event_args& args);
  void wait(kfd_ioctl_wait_events_args& args);

  // A shader can send only the low bits of an id, so `hint` may name the wrong mailbox.
  void interrupt(std::uint32_t hint);
  void raise_memory_fault(const kfd_hsa_memory_exception_data& fault);

 private:
  struct Waiter;

  struct Event {
    std::uint32_t type = 0;
    bool auto_reset = false;
    bool signaled = false;
    bool destroyed = false;
    std::uint64_t age = 1;  // counts how often it was set
    kfd_hsa_memory_exception_data fault{};
    std::vector<Waiter*> waiters;
  };

  // One of the events that a thread waits for.
  struct Waiter {
    std::shared_ptr<Event> event;
    std::condition_variable* wake;
    bool activated;
  };

  const std::shared_ptr<Event>& find(std::uint32_t id) const;
  bool take_mail(std::uint32_t id);
  static void signal(Event& event);
  static void report(const Event& event, kfd_event_data& data);

  std::mutex mutex_;
  std::map<std::uint32_t, std::shared_ptr<Event>> events_;
  SharedBuffer mailboxes_;
  std::uint32_t lowest_free_signal_id_ = 1;
  std::uint32_t next_other_id_ = 1U << 30;
};

}  // namespace hipsim
