#pragma once

#include <map>

#include "runtime/io/cell_rows.h"

namespace bwchain {

constexpr std::size_t max_document_columns = 100'000;
constexpr std::size_t max_nesting = 200;

/// Fills rows from records that name each of their values, for one thread.
class NamedCells {
 public:
  struct Name {
    std::string_view text;
    std::vector<std::uint32_t> fields;
    std::uint64_t first_seen = 0;  ///< The place of the first record that has it.
    std::size_t rank = 0;          ///< Among the names, in the order in which they were met.
    std::uint64_t last_seen = 0;
    bool is_nested = false;    ///< Whether it was ever more than one plain value.
    Name* follower = nullptr;  ///< What came after it last time, and likely does again.
  };

  NamedCells(const Schema& schema, std::string file) : matcher_(schema), file_(std::move(file)), row_(schema) {}

  void start_record(std::uint64_t place);
  CellRow& row() { return row_; }

  /// Notes that the record has this column.
  Name& find(std::string_view name);

  /// A second value for a field in one record is a fault.
  void set(const Name& name, CellKind kind, std::string_view text);

  /// Takes in the names that another thread has met.
  void merge(const NamedCells& other);

  /// Those that hold plain values, in the order of the file.
  std::vector<Column> columns() const;

  /// Throws if there were records, but none with the column of a field that is not optional.
  void require_columns() const;

 private:
  std::vector<const Name*> in_order() const;

  HeaderMatcher matcher_;
  std::string file_;
  CellRow row_;
  std::map<std::string, Name, std::less<>> names_;
  Name start_;
  Name* last_ = &start_;
  std::uint64_t place_ = 0;
  bool has_records_ = false;
};

}  // namespace bwchain
