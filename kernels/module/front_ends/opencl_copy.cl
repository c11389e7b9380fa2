// OpenCL's built-in functions live in a library that not every ROCm package has, so the index comes
// from the compiler's own.
kernel void copy_ints(global int* to, global const int* from) {
  const uint i = __builtin_amdgcn_workitem_id_x();
  to[i] = from[i];
}
