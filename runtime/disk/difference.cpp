#include "runtime/disk/difference.h"

#include "runtime/disk/encoding.h"

namespace bwchain {
namespace {

/// Both lists are in the order of their numbers, and an item that has not changed is the same object in both.
template <typename Item>
std::vector<Item> sifted(const std::vector<Item>& items, const std::vector<Item>& others, bool keeps_shared) {
  std::vector<Item> kept;
  auto other = others.begin();
  for (const Item& item : items) {
    while (other != others.end() && *other != item && (*other)->number <= item->number) ++other;
    const bool is_shared = other != others.end() && *other == item;
    if (is_shared) ++other;
    if (is_shared == keeps_shared) kept.push_back(item);
  }
  return kept;
}

}  // namespace

ObjectState shared_by(const ObjectState& state, const ObjectState& other) {
  ObjectState shared;
  shared.requests = sifted(state.requests, other.requests, true);
  shared.activations = sifted(state.activations, other.activations, true);
  return shared;
}

ObjectState not_shared_with(const ObjectState& state, const ObjectState& other) {
  // A plain copy would first copy the whole history.
  ObjectState rest;
  const auto fill = [&](auto&... to) {
    const auto copy = [&](const auto&... from) { std::tie(to...) = std::tie(from...); };
    members(state, copy);
  };
  members(rest, fill);
  rest.requests = sifted(state.requests, other.requests, false);
  rest.activations = sifted(state.activations, other.activations, false);
  return rest;
}

}  // namespace bwchain
