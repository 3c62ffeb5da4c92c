#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/segment.h"
#include "runtime/store/totals.h"
#include "runtime/table/key_index.h"

namespace bwchain {

/// Writes one thread's result rows as the target keeps them: reversals negated, and the hidden fields filled.
/// For a cube, it adds up those of one task that share a key.
class TargetWriter {
 public:
  TargetWriter(const Object& target, std::uint32_t writer, SegmentWriter& out)
      : target_(target), writer_(writer), out_(out), in_place_(target.schema) {}

  void write(std::span<const Row> rows, std::size_t task);
  void end_task(std::size_t task);

 private:
  void add_up(std::span<const Row> rows);

  const Object& target_;
  std::uint32_t writer_;
  SegmentWriter& out_;
  BlockBuffer blocks_;

  InPlaceTotals in_place_;
  KeyIndex index_;
  std::vector<char*> totals_;
  Arena arena_;
  std::string negated_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace bwchain
