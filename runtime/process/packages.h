#pragma once

#include "compiler/program/objects.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

/// Source records, in their order.
struct Package {
  std::vector<Row> rows;
  std::size_t first = 0;              ///< The place of its first row in the source, if the others follow that.
  std::vector<std::uint32_t> places;  ///< Else the place of each.
  std::vector<std::uint32_t> groups;  ///< Each row's semantic group, if there are any.

  std::size_t place_of(std::size_t row) const { return places.empty() ? first + row : places[row]; }
};

/// Whether the second record is the after image of the first, if it comes right after it.
bool is_pair(const Schema& source, const Row& first, const Row& second);

/// Cuts what a DTP reads into packages of about `size` records, never inside a pair or a semantic group.
/// The cuts depend on the records alone.
class Packages {
 public:
  Packages(const Dtp& dtp, const ReadableTable& source, std::size_t size);

  std::size_t count() const { return count_; }
  std::size_t row_count() const { return starts_.back(); }

  /// Reads packages for one thread; neighbouring ones are the cheapest.
  class Reader {
   public:
    explicit Reader(const Packages& packages) : packages_(packages) {}
    /// Good until the next call.
    const Package& read(std::size_t number);

   private:
    /// The source's rows from this place to the end of its piece.
    std::span<const Row> from(std::size_t place);
    std::size_t cut_near(std::size_t place);

    const Packages& packages_;
    Package package_;
    std::size_t piece_start_ = 0;
    std::vector<Row> piece_;
    Arena scratch_;
  };

 private:
  void form_groups(const Dtp& dtp);

  const ReadableTable& source_;
  std::size_t size_;
  bool has_pairs_;
  std::vector<std::size_t> starts_{0};  ///< Of the source's pieces.
  std::size_t count_ = 0;

  // With semantic groups
  std::vector<Row> rows_;
  Arena scratch_;
  std::vector<std::uint32_t> group_of_;
  std::vector<std::vector<std::uint32_t>> members_;
};

}  // namespace bwchain
