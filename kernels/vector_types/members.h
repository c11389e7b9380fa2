#pragma once

#include "common/device/function.h"
#include "kernels/vector_types/rows.h"

// Registers "<prefix>members of float2" and so on, for the four ranks of one component type.
#define VECTOR_MEMBERS(prefix, name, T)                      \
  VECTOR_MEMBERS_OF(prefix, name##1, T, 1, c[0])             \
  VECTOR_MEMBERS_OF(prefix, name##2, T, 2, c[0], c[1])       \
  VECTOR_MEMBERS_OF(prefix, name##3, T, 3, c[0], c[1], c[2]) \
  VECTOR_MEMBERS_OF(prefix, name##4, T, 4, c[0], c[1], c[2], c[3])

#define VECTOR_MEMBERS_OF(prefix, Vector, T, rank, ...)                            \
  struct Make_##Vector {                                                           \
    static __device__ auto from(const T* c) { return make_##Vector(__VA_ARGS__); } \
  };                                                                               \
  const bool added_members_of_##Vector = add_vector_kernel<VectorMembers>(         \
      prefix "members of " #Vector, use_members<Vector, T, rank, Make_##Vector>);

namespace hipcts::kernels {

template <typename Results>
bool add_vector_kernel(const char* name, void (*kernel)(MapArguments)) {
  add_device_function_entry(name, {kernel, sizeof(Results), {sizeof(VectorOperands)}});
  return true;
}

template <typename T>
__device__ T& contents(VectorSlot& slot) {
  return *reinterpret_cast<T*>(slot.bytes);
}

template <typename T>
__device__ const T& contents(const VectorSlot& slot) {
  return *reinterpret_cast<const T*>(slot.bytes);
}

template <typename Vector, typename T, int Rank, typename Make>
__global__ void use_members(MapArguments map) {
  const std::size_t row = global_index();
  if (row >= map.count) return;
  const VectorOperands& in = static_cast<const VectorOperands*>(map.columns[0])[row];
  VectorMembers& out = static_cast<VectorMembers*>(map.results)[row];
  const T* const components = &contents<T>(in.a);
  const Vector a = contents<Vector>(in.a);

  auto made = Make::from(components);
  contents<decltype(made)>(out.made) = made;
  out.make_gives_the_type = std::is_same<decltype(made), Vector>::value;

  T* const read = &contents<T>(out.read);
  read[Rank - 1] = a.x;
  if constexpr (Rank > 1) read[Rank - 2] = a.y;
  if constexpr (Rank > 2) read[Rank - 3] = a.z;
  if constexpr (Rank > 3) read[Rank - 4] = a.w;

  Vector written = contents<Vector>(in.b);
  if constexpr (Rank > 1) written.y = components[1];
  if constexpr (Rank > 2) written.z = components[2];
  if constexpr (Rank > 3) written.w = components[3];
  contents<Vector>(out.written) = written;

  out.size = sizeof(Vector);
  out.alignment = alignof(Vector);
  out.component = detail::sketch<decltype(written.x)>();
}

}  // namespace hipcts::kernels
