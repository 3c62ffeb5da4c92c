#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "compiler/program/type.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {

/// A file's decimal mark and date order: as stated, or else as the first value that proves one has it. The file is
/// searched only when a value depends on the answer, and only once. Any thread may ask.
class FileConventions {
 public:
  using Wants = bool (*)(Type);
  using Proves = std::function<bool(std::string_view cell)>;

  /// Shows `Proves` the cells of the wanted types in file order, and returns the line of the first that it takes, or 0.
  using Search = std::function<std::uint64_t(Wants, const Proves&)>;

  FileConventions(CellConventions stated, DecimalMark without_proof, Search search, std::string_view unit = "line")
      : stated_(stated), without_proof_(without_proof), search_(std::move(search)), unit_(unit) {}

  CellConventions stated() const { return stated_; }

  /// Fills in what this cell needs, as far as the file tells.
  void settle(CellConventions& known, std::string_view cell, Type type);

  /// To follow the cause of a fault in a settled cell: the option that would help, or where the file said otherwise.
  std::string advice(std::string_view cell, Type type) const;

 private:
  template <typename Convention>
  struct Proof {
    std::once_flag is_sought;
    Convention convention = Convention::unknown;
    std::string evidence;
  };

  template <typename Convention>
  Convention seek(Proof<Convention>& proof, Wants wants, Convention (*proven_by)(std::string_view));

  CellConventions stated_;
  DecimalMark without_proof_;
  Search search_;
  std::string_view unit_;
  Proof<DecimalMark> mark_;
  Proof<DateOrder> order_;
};

}  // namespace bwchain
