#pragma once

#include <array>

#include "runtime/io/arrow/arrow_column.h"
#include "runtime/io/record_builder.h"

namespace bwchain {

/// With `buffer_slack` behind it.
inline std::string_view empty_cell() {
  static constexpr std::array<char, buffer_slack> slack{};
  return {slack.data(), slack.data()};
}

/// Reads one field from a column, for one thread. What is not plain goes through a record builder of that field alone,
/// so it follows the rules for cells. Rows that fail are added to `faulty`, and a missing column gives initial values.
class FieldReader {
 public:
  FieldReader(const Field& field, FileConventions& conventions, Arena& scratch);
  FieldReader(const FieldReader&) = delete;
  FieldReader& operator=(const FieldReader&) = delete;

  /// For a text field. Each of `texts` has `buffer_slack` behind it, and lives as long as the scratch does.
  void read_texts(const ArrowColumn* column, std::span<std::string_view> texts, std::vector<std::uint32_t>& faulty);

  /// For any other. `parts` are where the part that holds it starts in each row's record.
  void store_numbers(const ArrowColumn* column, std::span<char* const> parts, std::vector<std::uint32_t>& faulty);

  /// A row's value as a cell for this field, in the scratch.
  Outcome<std::string_view> cell(const ArrowColumn& column, std::size_t row);

 private:
  /// A record of this field alone that is good until the next call, or null for a fault.
  const char* convert(std::string_view cell);

  const Field& field_;
  const Schema alone_;
  FileConventions& conventions_;
  CellConventions known_;
  RecordBuilder builder_;
  Arena& scratch_;
  std::string spelled_;
  std::vector<std::string_view> cells_;
  std::vector<std::uint32_t> left_;
};

}  // namespace bwchain
