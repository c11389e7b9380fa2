#pragma once

#include <functional>

namespace hipcts {

// Like on_threads(), in an OpenMP parallel loop.
void on_openmp_threads(int count, const std::function<void(int)>& work);

}  // namespace hipcts
