#pragma once

// The litmus tests' programs, as data. The kernels are made from it, and so are the outcomes that
// may be seen. Every location starts at 0.
namespace hipcts::kernels::litmus {

inline constexpr unsigned kMostThreads = 4;
inline constexpr unsigned kSteps = 2;
inline constexpr unsigned kLocations = 3;

enum Location : unsigned { x, y, z };

// A `plain` access is not atomic.
enum class Order { plain, relaxed, acquire, release, seq_cst };

struct Step {
  enum class Action { none, load, store, add };

  Action action = Action::none;
  Location location = x;
  unsigned value = 0;
  Order order = Order::plain;
  bool if_odd = false;  // it is taken only if the thread's first step has read an odd value
};

constexpr Step load(Location from, Order order) { return {Step::Action::load, from, 0, order}; }

constexpr Step store(Location to, unsigned value, Order order) {
  return {Step::Action::store, to, value, order};
}

constexpr Step add(Location to, unsigned value) {
  return {Step::Action::add, to, value, Order::relaxed};
}

constexpr Step if_odd(Step step) {
  step.if_odd = true;
  return step;
}

// How a shape's twin is made, for which the forbidden outcome is allowed.
enum class Weakening {
  relax,         // every atomic is relaxed
  reverse_last,  // the last thread takes its steps in the other order
  split_adds,    // an add is a load and a store
};

// Each has just the orders with which C++ allows no outcomes but those of taking turns.
struct Shape {
  unsigned threads;
  Step steps[kMostThreads][kSteps];
  Weakening twin = Weakening::relax;
};

// clang-format off
inline constexpr Shape kMessagePassing{2, {
    {store(x, 1, Order::plain), store(y, 1, Order::release)},
    {load(y, Order::acquire), if_odd(load(x, Order::plain))}}};

inline constexpr Shape kWriteAfterMessage{2, {
    {store(x, 1, Order::plain), store(y, 1, Order::release)},
    {load(y, Order::acquire), if_odd(store(x, 2, Order::plain))}}};

inline constexpr Shape kMessageChain{3, {
    {store(x, 1, Order::plain), store(y, 1, Order::release)},
    {load(y, Order::acquire), if_odd(store(z, 1, Order::release))},
    {load(z, Order::acquire), if_odd(load(x, Order::plain))}}};

inline constexpr Shape kReleaseSequence{3, {
    {store(x, 1, Order::plain), store(y, 1, Order::release)},
    {add(y, 2)},
    {load(y, Order::acquire), if_odd(load(x, Order::plain))}}};

inline constexpr Shape kWriteToReadCausality{3, {
    {store(x, 1, Order::relaxed)},
    {load(x, Order::acquire), store(y, 1, Order::release)},
    {load(y, Order::acquire), load(x, Order::relaxed)}}};

inline constexpr Shape kLoadBuffering{2, {
    {load(x, Order::acquire), store(y, 1, Order::release)},
    {load(y, Order::acquire), store(x, 1, Order::release)}}};

inline constexpr Shape kStoreBuffering{2, {
    {store(x, 1, Order::seq_cst), load(y, Order::seq_cst)},
    {store(y, 1, Order::seq_cst), load(x, Order::seq_cst)}}};

inline constexpr Shape kTwoAndTwoWrites{2, {
    {store(x, 1, Order::seq_cst), store(y, 2, Order::seq_cst)},
    {store(y, 1, Order::seq_cst), store(x, 2, Order::seq_cst)}}};

inline constexpr Shape kIndependentWrites{4, {
    {store(x, 1, Order::seq_cst)},
    {store(y, 1, Order::seq_cst)},
    {load(x, Order::seq_cst), load(y, Order::seq_cst)},
    {load(y, Order::seq_cst), load(x, Order::seq_cst)}}};

inline constexpr Shape kReadReadCoherence{2, {
    {store(x, 1, Order::relaxed)},
    {load(x, Order::relaxed), load(x, Order::relaxed)}}, Weakening::reverse_last};

inline constexpr Shape kWriteWriteCoherence{2, {
    {load(x, Order::relaxed), load(x, Order::relaxed)},
    {store(x, 1, Order::relaxed), store(x, 2, Order::relaxed)}}, Weakening::reverse_last};

inline constexpr Shape kReadWriteCoherence{2, {
    {store(x, 2, Order::relaxed)},
    {load(x, Order::relaxed), store(x, 1, Order::relaxed)}}, Weakening::reverse_last};

inline constexpr Shape kWriteReadCoherence{2, {
    {store(x, 2, Order::relaxed)},
    {store(x, 1, Order::relaxed), load(x, Order::relaxed)}}, Weakening::reverse_last};

inline constexpr Shape kAtomicity{2, {
    {add(x, 1)},
    {add(x, 2)}}, Weakening::split_adds};
// clang-format on

}  // namespace hipcts::kernels::litmus
