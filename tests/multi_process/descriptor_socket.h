#pragma once

namespace hipcts {

// Only a socket can carry a descriptor to another process. Each process may have one of these.
class DescriptorSocket {
 public:
  DescriptorSocket();
  DescriptorSocket(const DescriptorSocket&) = delete;
  DescriptorSocket& operator=(const DescriptorSocket&) = delete;
  ~DescriptorSocket();

  // The parent must have its socket already.
  void send_to_parent(int descriptor) const;
  // Does not wait.
  int receive() const;

 private:
  int socket_;
};

}  // namespace hipcts
