#pragma once

#include <algorithm>

namespace runner {

// Running a failure again alone costs two new processes, and while nearly every test fails it only
// says the same again. This tells when it is still worth it.
class RerunPolicy {
 public:
  void note_pass() { lead_of_failures_ = std::max(lead_of_failures_ - 1, 0); }

  void note_rerun(bool failed_again) {
    lead_of_failures_ = failed_again ? std::min(lead_of_failures_ + 1, kLongestLead) : 0;
    taken_as_they_came_ = 0;
  }

  // Asked once for each unexpected failure.
  bool wants_rerun() {
    if (lead_of_failures_ < kLongLead || ++taken_as_they_came_ == kSampleEvery) return true;
    lead_of_failures_ = std::min(lead_of_failures_ + 1, kLongestLead);
    return false;
  }

 private:
  static constexpr int kLongLead = 16;
  // So a few passes among failures change nothing, and a few more end the streak.
  static constexpr int kLongestLead = 24;
  // Bounds the failures that one test's damage to its process can cause unnoticed.
  static constexpr int kSampleEvery = 50;

  int lead_of_failures_ = 0;  // over passes, of late
  int taken_as_they_came_ = 0;
};

}  // namespace runner
