#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {

/// A hash table from keys to small numbers. The keys are kept elsewhere: `is_it` says whether a number has the key.
class KeyIndex {
 public:
  template <typename IsIt>
  std::optional<std::uint32_t> find(std::uint64_t hash, const IsIt& is_it) const {
    if (slots_.empty()) return std::nullopt;
    const std::uint32_t tag = tag_of(hash);
    for (std::size_t at = tag & mask(); slots_[at].tag != 0; at = (at + 1) & mask()) {
      if (slots_[at].tag == tag && is_it(slots_[at].value)) return slots_[at].value;
    }
    return std::nullopt;
  }

  /// For a key that is not there.
  void insert(std::uint64_t hash, std::uint32_t value) {
    if (2 * ++count_ > slots_.size()) reserve(count_);
    place({tag_of(hash), value});
  }

  /// Its slots as numbers, which `restore` takes back for finding.
  std::vector<std::uint64_t> saved() const;
  void restore(std::span<const std::uint64_t> saved);

  void reserve(std::size_t count);
  void clear();

  void prefetch(std::uint64_t hash) const {
    if (!slots_.empty()) __builtin_prefetch(&slots_[tag_of(hash) & mask()]);
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t value = 0;
  };

  static std::uint32_t tag_of(std::uint64_t hash) { return std::max<std::uint32_t>(hash, 1); }
  std::size_t mask() const { return slots_.size() - 1; }

  void place(Slot slot) {
    std::size_t at = slot.tag & mask();
    while (slots_[at].tag != 0) at = (at + 1) & mask();
    slots_[at] = slot;
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

/// Numbers distinct keys from 0, in the order in which they first come, and keeps a copy of each.
class KeySet {
 public:
  std::optional<std::uint32_t> find(std::string_view key, std::uint64_t hash) const {
    return index_.find(hash, [&](std::uint32_t number) { return same_key(keys_[number], key); });
  }

  bool contains(std::string_view key) const { return size() > 0 && find(key, key_hash(key)); }

  /// The key's number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(std::string_view key, std::uint64_t hash);
  std::pair<std::uint32_t, bool> insert(std::string_view key) { return insert(key, key_hash(key)); }

  void prefetch(std::uint64_t hash) const { index_.prefetch(hash); }
  void clear();

  std::size_t size() const { return keys_.size(); }
  std::string_view operator[](std::size_t number) const { return keys_[number]; }

 private:
  KeyIndex index_;
  std::vector<std::string_view> keys_;
  Arena bytes_;
};

}  // namespace bwchain
