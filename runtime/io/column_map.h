#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "compiler/program/schema.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// For each field of a schema, the column of a file that fills it.
using ColumnMap = std::vector<std::uint32_t>;

constexpr std::uint32_t no_column = std::numeric_limits<std::uint32_t>::max();

/// Equal for names that look alike but for their letter case and the blanks around them.
std::string folded_header(std::string_view name);

/// What a field's `column` calls each: its name, with `#1`, `#2` and so on behind one that is empty or repeated.
std::vector<std::string> distinct_names(std::span<const std::string> header);

/// The first of these names, for a message.
std::string shown_header(std::span<const std::string> header);

/// Finds a schema's fields among the names of a file's columns, in any order and letter case.
class HeaderMatcher {
 public:
  explicit HeaderMatcher(const Schema& schema);

  /// How many fields have a column here.
  std::size_t count_matches(std::span<const std::string> header) const;

  /// The indices of the fields that a column of this name fills.
  std::vector<std::uint32_t> fields_of(std::string_view name) const;

  /// Whether no field is left out but optional ones, and not all are.
  bool is_complete(std::span<const std::string> header) const;

  /// A fault, which shows the header, if it is not complete or names a field twice.
  Outcome<ColumnMap> match(std::span<const std::string> header, std::string_view holder = "the header") const;

  /// For a file with no header: the fields take the first `columns` in their order.
  ColumnMap by_position(std::size_t columns) const;
  std::size_t fewest_columns() const;
  std::size_t most_columns() const { return wanted_.size(); }

 private:
  struct Wanted {
    const Field* field;
    std::string folded_name;
  };

  /// Folded, and numbered where the fields ask for that.
  std::vector<std::string> names_in(std::span<const std::string> header) const;

  const Schema& schema_;
  std::vector<Wanted> wanted_;
};

}  // namespace bwchain
