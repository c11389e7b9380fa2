#pragma once

#include <string>
#include <vector>

namespace runner {

// ">=5.2 <6", "5.7" or "clang <=17". A bound is compared on as many parts as it has, so "<=5.7"
// holds for 5.7.31921. An empty range holds for everything.
class VersionRange {
 public:
  VersionRange() = default;
  // Throws InvalidRun.
  explicit VersionRange(std::string text);

  // `version` is "5.2.21153" or "clang 15.0.6".
  bool holds_for(const std::string& version) const;

  const std::string& text() const { return text_; }
  const std::string& product() const { return product_; }

 private:
  struct Bound {
    std::string comparison;
    std::vector<long> parts;
  };

  std::string text_;
  std::string product_;
  std::vector<Bound> bounds_;
};

// The range that holds for just the release of `version`: "5.2" for "5.2.21153".
VersionRange release_of(const std::string& version);

}  // namespace runner
