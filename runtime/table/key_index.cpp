#include "runtime/table/key_index.h"

#include <bit>
#include <utility>

namespace bwchain {

void KeyIndex::reserve(std::size_t count) {
  constexpr std::size_t fewest_slots = 16;
  const std::size_t size = std::bit_ceil(std::max(2 * count, fewest_slots));
  if (size <= slots_.size()) return;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.tag != 0) place(slot);
  }
}

std::vector<std::uint64_t> KeyIndex::saved() const {
  std::vector<std::uint64_t> numbers(slots_.size());
  std::ranges::transform(slots_, numbers.begin(), [](Slot slot) { return std::bit_cast<std::uint64_t>(slot); });
  return numbers;
}

void KeyIndex::restore(std::span<const std::uint64_t> saved) {
  slots_.resize(saved.size());
  std::ranges::transform(saved, slots_.begin(), [](std::uint64_t number) { return std::bit_cast<Slot>(number); });
}

void KeyIndex::clear() {
  // Clearing costs what the last filling did, so that one large use does not slow many small ones.
  constexpr std::size_t most_slots_for_each = 16;
  if (slots_.size() > most_slots_for_each * (count_ + 1)) slots_.clear();
  std::ranges::fill(slots_, Slot{});
  count_ = 0;
}

void KeySet::clear() {
  index_.clear();
  keys_.clear();
  bytes_.clear();
}

std::pair<std::uint32_t, bool> KeySet::insert(std::string_view key, std::uint64_t hash) {
  if (const std::optional<std::uint32_t> known = find(key, hash)) return {*known, false};
  const auto number = static_cast<std::uint32_t>(keys_.size());
  keys_.push_back(bytes_.copy(key));
  index_.insert(hash, number);
  return {number, true};
}

}  // namespace bwchain
