#pragma once

#include "runtime/process/package_run.h"
#include "runtime/store/intervals.h"

/// The checks that need to know what earlier packages have held. Packages take turns at them, in their order.
namespace bwchain {

/// Keeps a key's records in order: once one is in the error stack, all later ones go there too.
class HeldKeys {
 public:
  /// The keys of one package's records, worked out before its turn.
  struct Keys {
    std::vector<std::string_view> keys;
    std::vector<std::uint64_t> hashes;
    Arena bytes;
  };

  HeldKeys(const Dtp& dtp, const ReadableTable* stacked);

  void prepare(std::span<const Row> records, Keys& keys) const;
  void hold_back(PackageRun& run, const Keys& keys);

 private:
  const Dtp& dtp_;
  /// The stack key and, where that does not keep a record's images together, the source's key.
  std::vector<std::vector<std::uint32_t>> definitions_;
  KeySet held_;
};

/// Finds the keys that one request of master data has twice, and the intervals that overlap.
class RepeatedKeys {
 public:
  explicit RepeatedKeys(const Object& store) : store_(store) {}

  void check(PackageRun& run);

 private:
  struct Seen {
    Interval interval;
    std::uint32_t previous;
    Interval all_so_far;
  };

  std::optional<std::string> conflict(const char* record);

  const Object& store_;
  KeySet keys_;
  std::string key_;
  std::vector<std::uint32_t> newest_;
  std::vector<Seen> intervals_;
};

}  // namespace bwchain
