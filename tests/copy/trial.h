#pragma once

#include "tests/copy/calls.h"

// Tries one copy call between two endpoints, against a model of both.
namespace hipcts {

// Adds <Function>.<promise> for each call for which `applies` holds.
void add_copy_tests(const std::string& promise, Level level, void (*check)(const CopyCall&),
                    bool (*applies)(const CopyCall&) = nullptr,
                    std::source_location where = std::source_location::current());

// A box, with the extent of each side and the box's corner in it. Along x it counts bytes, or
// elements if the call uses arrays.
struct CopyShape {
  Extent box;
  Extent to_extent;
  Point to_corner;
  Extent from_extent;
  Point from_corner;
  Start start = Start::behind_guard;
};

// Off every edge, with different pitches on the two sides.
CopyShape inner_shape(int rank);

// The shape for a promise that is not about shapes. Releases misplace the memory opposite an array,
// and that must not fail every test of such a call. So there it has no offset and no pitch.
CopyShape usual_shape(const CopyCall& call, Place to, Place from);

// Two endpoints and a copy between them.
class Trial {
 public:
  Trial(const CopyCall& call, Place to_place, Place from_place, const CopyShape& shape);
  Trial(const CopyCall& call, Place to_place, Place from_place)
      : Trial(call, to_place, from_place, usual_shape(call, to_place, from_place)) {}

  hipError_t make_call() const { return call_.make(copy); }
  void update_model();
  // Waits for the device, and compares both endpoints with their models.
  void expect_modelled_bytes(std::source_location where = std::source_location::current()) const;

  // These make the call, and check its result and every byte of both sides. The second says
  // whether the result was allowed.
  void expect_copies(std::source_location where = std::source_location::current());
  bool expect_changes_nothing(const Errors& allowed,
                              std::source_location where = std::source_location::current()) const;

  // "hipMemcpy from Pinned to Device"
  std::string name() const;

  Endpoint to;
  Endpoint from;
  Copy copy;

 private:
  const CopyCall& call_;
};

// For a call with arrays: a trial in each direction that it has, between all of an array and all of
// an allocation.
void for_each_whole_array_copy(const CopyCall& call, const std::function<void(Trial&)>& check);
bool joins_arrays_and_device_memory(const CopyCall& call);

// Calls `check` for each pair of places that the call takes, among `allowed` if that is given.
void for_each_route(const CopyCall& call, const Places& allowed,
                    const std::function<void(Place to, Place from)>& check);

}  // namespace hipcts
