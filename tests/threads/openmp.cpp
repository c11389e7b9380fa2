#include "tests/threads/openmp.h"

#include <exception>
#include <vector>

#include "common/program/outcome.h"

namespace hipcts {

void on_openmp_threads(int count, const std::function<void(int)>& work) {
#ifndef _OPENMP
  throw Skip("needs a host compiler with OpenMP");
#endif
  // An exception may not leave a parallel region.
  std::vector<std::exception_ptr> thrown(count);
#pragma omp parallel for num_threads(count) schedule(static, 1)
  for (int index = 0; index < count; ++index) {
    try {
      work(index);
    } catch (...) {
      thrown[index] = std::current_exception();
    }
  }
  for (const std::exception_ptr& exception : thrown) {
    if (exception) std::rethrow_exception(exception);
  }
}

}  // namespace hipcts
