#pragma once

namespace hipcts::kernels {

// The texture reference of short2 that has one dimension, or two. On AMD only.
const void* static_texture_symbol(int dimensions);

}  // namespace hipcts::kernels
