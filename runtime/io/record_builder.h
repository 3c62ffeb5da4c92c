#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/program/record.h"
#include "runtime/io/column_map.h"
#include "runtime/io/file_conventions.h"
#include "runtime/io/file_faults.h"
#include "runtime/io/plain_cells.h"

namespace bwchain {

struct CellFault {
  std::string_view field;  ///< Empty for a fault of the whole row.
  std::string cause;
  bool fails_file = false;  ///< It casts doubt on other records too, or no record can hold it.
};

/// Turns rows of text cells into records that lie back to back, for one thread.
class RecordBuilder {
 public:
  RecordBuilder(const Schema& schema, const ColumnMap& columns, FileConventions& conventions);

  /// `cell_at` gives a column's cell as valid UTF-8 with `buffer_slack` behind it, and an empty one for `no_column`.
  /// All cells together take at most `row_size` bytes. A row with faults adds no record, and gives false.
  template <typename CellAt>
  [[gnu::always_inline]] bool append(std::size_t row_size, CellAt cell_at) {
    const std::size_t most = size_ + fixed_size_ + row_size * most_uses_of_a_column_;
    if (most > capacity_) [[unlikely]] {
      grow(most);
    }
    faults_.clear();
    char* const record = bytes_.get() + size_;
    char* const data = write_part(key_part_, record, record + record_header_size, cell_at);
    const std::size_t key_size = data - record - record_header_size;
    store(record + key_size_offset, static_cast<std::uint16_t>(key_size));
    const std::size_t size = write_part(data_part_, record, data, cell_at) - record;
    if (!faults_.empty() || key_size > max_key_size || size > max_record_size) [[unlikely]] {
      finish_faults();
      return false;
    }
    store(record, static_cast<std::uint32_t>(size));
    set_record_mode(record, mode_field_
                                ? load<RecordMode>(record + part_offset(*mode_field_, record) + mode_field_->offset)
                                : RecordMode::after);
    size_ += size;
    return true;
  }

  /// For the row that `append` has just refused, or one that is unsound as a whole for `row_cause`. If the schema keeps
  /// faults and they are the record's own, it adds the record with initial values in the faulty fields and gives true.
  /// Else it tells `file`.
  bool reject(const std::function<std::string_view(std::uint32_t)>& cell_at, std::string_view row_cause,
              std::uint64_t line, FileFaults& file);

  /// Between `append` and `reject`, for a cell that the reader itself found faulty.
  void add_fault(const Field& field, std::string cause) { faults_.emplace_back(field.name, std::move(cause)); }

  std::string_view records() const { return {bytes_.get(), size_}; }

  /// Keeps the first `size` bytes of the records.
  void truncate(std::size_t size) { size_ = size; }

 private:
  struct Step {
    const Field* field;
    std::uint32_t column;
    std::uint32_t offset;
    std::uint32_t width;
    Type type;
    std::uint64_t limit;  ///< Of the whole part of a number, or the bytes of a text, that surely fits.
  };

  struct Part {
    std::uint32_t fixed_size;
    std::vector<Step> numbers;
    std::vector<Step> texts;
  };

  template <typename CellAt>
  [[gnu::always_inline]] char* write_part(const Part& part, char* record, char* start, const CellAt& cell_at) {
    for (const Step& step : part.numbers) {
      const std::string_view cell = cell_at(step.column);
      if (!write_plain_number(step, cell, start + step.offset)) [[unlikely]] {
        write_any_number(step, cell, record);
      }
    }
    char* end = start + part.fixed_size;
    for (const Step& step : part.texts) {
      end = write_text(step, cell_at(step.column), end);
      if (step.width == 2) {
        store(start + step.offset, static_cast<std::uint16_t>(end - start));
      } else {
        store(start + step.offset, static_cast<std::uint32_t>(end - start));
      }
    }
    return end;
  }

  [[gnu::always_inline]] bool write_plain_number(const Step& step, std::string_view cell, char* at) const {
    std::int64_t number = 0;
    const Kind kind = step.type.kind;
    if (kind == Kind::decimal) return false;
    if (!cell.empty()) {
      if (kind == Kind::fixed || kind == Kind::integer) {
        if (!read_plain_decimal(cell, known_.decimal, step.limit, step.type.scale, number)) return false;
      } else if (kind == Kind::numc) {
        if (!read_plain_digits(cell, step.limit, number)) return false;
      } else if (kind == Kind::date) {
        if (!read_plain_date(cell, known_.date_order, number)) return false;
      } else {
        return false;
      }
    }
    store_number(at, step.width, number);
    return true;
  }

  [[gnu::always_inline]] char* write_text(const Step& step, std::string_view cell, char* to) {
    constexpr std::size_t one_move = 16;
    if (cell.size() > step.limit || step.type.alpha != 0 || cell.ends_with(' ')) [[unlikely]] {
      return write_any_text(step, cell, to);
    }
    if (step.limit <= one_move) {
      std::memcpy(to, cell.data(), one_move);
    } else if (cell.size() <= buffer_slack) {
      std::memcpy(to, cell.data(), buffer_slack);
    } else {
      std::memcpy(to, cell.data(), cell.size());
    }
    return to + cell.size();
  }

  Part plan(const Schema& schema, const Schema::Part& part, const ColumnMap& columns);
  Outcome<Datum> read_value(const Field& field, std::string_view cell);
  void write_any_number(const Step& step, std::string_view cell, char* record);
  char* write_any_text(const Step& step, std::string_view cell, char* to);
  void grow(std::size_t capacity);
  void finish_faults();

  const Schema& schema_;
  const ColumnMap columns_;
  FileConventions& conventions_;
  CellConventions known_;
  std::size_t fixed_size_ = record_header_size;
  std::size_t most_uses_of_a_column_ = 1;
  Part key_part_;
  Part data_part_;
  const Field* mode_field_ = nullptr;

  Buffer bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Arena scratch_;
  std::vector<CellFault> faults_;
};

}  // namespace bwchain
