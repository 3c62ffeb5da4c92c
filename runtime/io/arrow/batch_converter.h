#pragma once

#include <deque>

#include "runtime/io/arrow/field_reader.h"
#include "runtime/table/record_sink.h"

namespace bwchain {

/// Rows of Arrow arrays that lie side by side.
struct ArrowRows {
  std::span<const ArrowArray* const> columns;  ///< One that no field wants may be null.
  std::size_t offset;                          ///< In each array, beyond its own.
  std::size_t count;
  std::uint64_t first_number;  ///< Of the first row, for messages.
};

/// Turns Arrow rows into records for one thread. It works a column at a time, on as many rows as stay in the cache.
class BatchConverter {
 public:
  BatchConverter(const Schema& schema, const ColumnMap& columns, std::span<const ArrowType> types,
                 FileConventions& conventions, FileFaults& faults);

  void convert(const ArrowRows& rows, std::size_t task, RecordSink& sink);

 private:
  static constexpr std::size_t slice_rows = 512;

  /// The key parts or the data parts of a slice's records.
  struct Parts {
    const Schema::Part& layout;
    std::vector<std::string_view> texts;  ///< `slice_rows` for each text field.
    std::vector<std::size_t> sizes;
    std::vector<char*> starts;
  };

  void convert_slice(const ArrowRows& slice);
  const ArrowColumn* column_for(std::uint32_t field, const ArrowRows& slice);
  void read_texts(Parts& parts, const ArrowRows& slice);
  char* write_texts(Parts& parts, std::size_t row, char* start) const;
  void replace_faulty_records(const ArrowRows& slice, std::size_t start);
  void reject(const ArrowRows& slice, std::uint32_t row);
  char* extend(std::size_t size);

  const Schema& schema_;
  const ColumnMap& columns_;
  std::span<const ArrowType> types_;
  FileFaults& faults_;
  const Field* mode_field_ = nullptr;

  Arena scratch_;
  std::deque<FieldReader> readers_;
  RecordBuilder faulty_records_;  ///< Has a column for each field.
  std::optional<ArrowColumn> column_;
  Parts keys_;
  Parts data_;
  std::vector<std::uint32_t> faulty_rows_;

  Buffer records_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace bwchain
