#pragma once

namespace hipcts {

// Returns once no other thread is running, or after half a second. HIP 7.2 can crash if exit
// overtakes its own threads: that has a test of its own, and must not fail others on a busy
// machine.
void let_other_threads_rest();

}  // namespace hipcts
