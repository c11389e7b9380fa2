#include "kernels/vector_types/operators.h"

namespace hipcts::kernels {
namespace {

#define REGISTER(name, T) VECTOR_MEMBERS("", name, T) VECTOR_OPERATORS("", true, name, T)
HIPCTS_VECTOR_TYPES(REGISTER)

}  // namespace
}  // namespace hipcts::kernels
