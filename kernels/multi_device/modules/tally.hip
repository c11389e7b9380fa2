#include "kernels/multi_device/tally.hip"  // NOLINT(bugprone-suspicious-include)
