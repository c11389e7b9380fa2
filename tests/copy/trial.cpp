#include "tests/copy/trial.h"

#include "common/check/bad_calls.h"

namespace hipcts {
namespace {

bool has(const Places& places, Place place) {
  return std::ranges::find(places, place) != places.end();
}

Extent in_bytes(const CopyCall& call, Extent extent) {
  if (call.uses_arrays()) extent.width *= kElementSize;
  return extent;
}

Point in_bytes(const CopyCall& call, Point point) {
  if (call.uses_arrays()) point.x *= kElementSize;
  return point;
}

hipMemcpyKind kind_of(Place to, Place from) {
  if (is_on_host(from)) return is_on_host(to) ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  return is_on_host(to) ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
}

}  // namespace

bool CopyCall::uses_arrays() const { return has(to, Place::array) || has(from, Place::array); }

void add_copy_tests(const std::string& promise, Level level, void (*check)(const CopyCall&),
                    bool (*applies)(const CopyCall&), std::source_location where) {
  for (const CopyCall& call : copy_calls()) {
    if (applies != nullptr && !applies(call)) continue;
    const Level lowest = call.uses_arrays() ? std::max(level, Level::standard) : level;
    add_test(
        test_name_for(call.function) + call.variant, promise,
        {covers(call.function), from_level(lowest)}, [&call, check] { check(call); }, where);
  }
}

CopyShape inner_shape(int rank) {
  if (rank == 1) return {{301}, {1024}, {600}, {768}, {403}};
  if (rank == 2) return {{37, 5}, {64, 16}, {7, 9}, {48, 12}, {5, 6}};
  return {{21, 3, 2}, {32, 6, 7}, {7, 2, 4}, {40, 5, 6}, {5, 1, 3}};
}

CopyShape usual_shape(const CopyCall& call, Place to, Place from) {
  CopyShape shape = inner_shape(call.rank);
  if (call.takes_array_as_bytes()) return {shape.box, shape.box, {}, shape.box, {}, Start::at_base};
  const Place memory = to == Place::array ? from : to;
  if (!call.uses_arrays() || memory == Place::array || memory == Place::pageable) return shape;
  (to == memory ? shape.to_extent : shape.from_extent) = shape.box;
  (to == memory ? shape.to_corner : shape.from_corner) = {};
  shape.start = Start::at_base;
  return shape;
}

Trial::Trial(const CopyCall& call, Place to_place, Place from_place, const CopyShape& shape)
    : to(to_place, in_bytes(call, shape.to_extent), call.rank, shape.start),
      from(from_place, in_bytes(call, shape.from_extent), call.rank, shape.start),
      copy{to.at(in_bytes(call, shape.to_corner)), from.at(in_bytes(call, shape.from_corner)),
           in_bytes(call, shape.box), kind_of(to_place, from_place), nullptr},
      call_(call) {}

std::string Trial::name() const {
  return fmt::format("{} from {} to {}", call_.function, name_of(copy.from.place),
                     name_of(copy.to.place));
}

void Trial::update_model() {
  reference::copy_box(to.model, copy.to.corner, from.model, copy.from.corner, copy.box);
}

void Trial::expect_modelled_bytes(std::source_location where) const {
  synchronize();
  const reference::Bytes got = to.read();
  if (!expect_values(name() + ", the destination", got, to.model.bytes, where)) {
    // Tells an overrun from a copy that is short or starts early.
    const auto after_box = [&](const reference::Bytes& bytes) {
      return reference::bytes_after_box(bytes, to.model.extent, copy.to.corner, copy.box);
    };
    if (copy.box.size() != 0 && after_box(got) != after_box(to.model.bytes)) {
      fail(name() + " changed bytes after its box");
    }
  }
  expect_values(name() + ", the source", from.read(), from.model.bytes, where);
}

void Trial::expect_copies(std::source_location where) {
  if (!expect_success(make_call(), name(), where)) return;
  update_model();
  expect_modelled_bytes(where);
}

bool Trial::expect_changes_nothing(const Errors& allowed, std::source_location where) const {
  if (!expect_error(make_call(), allowed, name(), where)) return false;
  expect_modelled_bytes(where);
  return true;
}

void for_each_whole_array_copy(const CopyCall& call, const std::function<void(Trial&)>& check) {
  const Extent whole = inner_shape(call.rank).to_extent;
  for_each_route(call, {Place::array, Place::device}, [&](Place to, Place from) {
    if (to == from) return;
    Trial trial(call, to, from, {whole, whole, {}, whole, {}, Start::at_base});
    check(trial);
  });
}

bool joins_arrays_and_device_memory(const CopyCall& call) {
  return call.uses_arrays() && (has(call.to, Place::device) || has(call.from, Place::device));
}

void for_each_route(const CopyCall& call, const Places& allowed,
                    const std::function<void(Place, Place)>& check) {
  const bool has_managed = has_managed_memory();
  const auto is_allowed = [&](Place place) {
    if (place == Place::managed && !has_managed) return false;
    return allowed.empty() || has(allowed, place);
  };
  for (const Place to : call.to) {
    for (const Place from : call.from) {
      const bool has_array = to == Place::array || from == Place::array;
      if (is_allowed(to) && is_allowed(from) && has_array == call.uses_arrays()) check(to, from);
    }
  }
}

}  // namespace hipcts
