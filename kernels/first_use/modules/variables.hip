#include "kernels/first_use/isolated/variables.hip"  // NOLINT(bugprone-suspicious-include)
