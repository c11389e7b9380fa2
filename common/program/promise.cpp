#include "common/program/promise.h"

#include <utility>

namespace hipcts {

Citation hip_api(std::string_view name) { return {"HIP API reference, " + std::string(name)}; }
Citation hip_manual(std::string_view section) { return {"HIP manual, " + std::string(section)}; }
Citation cuda_api(std::string_view name) { return {"CUDA API reference, " + std::string(name)}; }
Citation cuda_guide(std::string_view section) {
  return {"CUDA C++ Programming Guide, " + std::string(section)};
}
Citation document(std::string_view title) { return {std::string(title)}; }

Citation operator+(const Citation& first, const Citation& second) {
  return {first.text + "; " + second.text};
}

Trait promises(std::string promise, Citation written_in) {
  return [promise = std::move(promise), written_in = std::move(written_in)](TestTraits& traits) {
    traits.promise = promise;
    traits.written_in = written_in.text;
  };
}

}  // namespace hipcts
