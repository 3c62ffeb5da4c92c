#include "runtime/io/arrow/batch_converter.h"

#include <algorithm>
#include <utility>

namespace bwchain {
namespace {

/// Records go to the sink once they take this much, while they are still in the cache.
constexpr std::size_t run_size = 220 << 10;

/// Two fields may share a column, and yet need its value spelled in two ways.
ColumnMap column_per_field(ColumnMap columns) {
  for (std::uint32_t field = 0; field < columns.size(); ++field) {
    if (columns[field] != no_column) columns[field] = field;
  }
  return columns;
}

}  // namespace

BatchConverter::BatchConverter(const Schema& schema, const ColumnMap& columns, std::span<const ArrowType> types,
                               FileConventions& conventions, FileFaults& faults)
    : schema_(schema),
      columns_(columns),
      types_(types),
      faults_(faults),
      faulty_records_(schema, column_per_field(columns), conventions),
      keys_{schema.key_part()},
      data_{schema.data_part()} {
  for (const Field& field : schema.fields()) {
    readers_.emplace_back(field, conventions, scratch_);
    if (!mode_field_ && field.is_stored() && field.type.kind == Kind::record_mode) mode_field_ = &field;
  }
}

void BatchConverter::convert(const ArrowRows& rows, std::size_t task, RecordSink& sink) {
  size_ = 0;
  for (std::size_t done = 0; done < rows.count && faults_.is_open_at(rows.first_number + done);) {
    const std::size_t count = std::min(slice_rows, rows.count - done);
    convert_slice({rows.columns, rows.offset + done, count, rows.first_number + done});
    done += count;
    // A short last run would cost the sink more than a longer one.
    const std::size_t to_come = (rows.count - done) * (size_ / done);
    if (size_ >= run_size && (to_come >= run_size / 16 || size_ >= 2 * run_size)) {
      sink.add(task, {records_.get(), std::exchange(size_, 0)});
    }
  }
  if (size_ > 0) sink.add(task, {records_.get(), size_});
}

void BatchConverter::convert_slice(const ArrowRows& slice) {
  scratch_.clear();
  faulty_rows_.clear();
  read_texts(keys_, slice);
  read_texts(data_, slice);
  std::size_t total = 0;
  for (std::uint32_t row = 0; row < slice.count; ++row) {
    const std::size_t size = record_header_size + keys_.sizes[row] + data_.sizes[row];
    if (keys_.sizes[row] > max_key_size || size > max_record_size) faulty_rows_.push_back(row);
    total += size;
  }
  const std::size_t start = size_;
  char* record = extend(total);
  for (std::size_t row = 0; row < slice.count; ++row) {
    char* const data = write_texts(keys_, row, record + record_header_size);
    char* const end = write_texts(data_, row, data);
    write_record_header(record, end - record, data - record - record_header_size);
    record = end;
  }
  for (const Parts* parts : {&keys_, &data_}) {
    for (const std::uint32_t field : parts->layout.numbers) {
      readers_[field].store_numbers(column_for(field, slice), parts->starts, faulty_rows_);
    }
  }
  if (mode_field_) {
    const std::vector<char*>& starts = (mode_field_->is_key() ? keys_ : data_).starts;
    for (std::size_t row = 0; row < slice.count; ++row) {
      set_record_mode(keys_.starts[row] - record_header_size, load<RecordMode>(starts[row] + mode_field_->offset));
    }
  }
  if (!faulty_rows_.empty()) replace_faulty_records(slice, start);
}

const ArrowColumn* BatchConverter::column_for(std::uint32_t field, const ArrowRows& slice) {
  const std::uint32_t column = columns_[field];
  return column == no_column ? nullptr : &column_.emplace(types_[column], *slice.columns[column], slice.offset);
}

void BatchConverter::read_texts(Parts& parts, const ArrowRows& slice) {
  parts.texts.resize(parts.layout.texts.size() * slice_rows);
  parts.sizes.assign(slice.count, parts.layout.fixed_size);
  parts.starts.resize(slice.count);
  for (std::size_t number = 0; const std::uint32_t field : parts.layout.texts) {
    const std::span texts = std::span(parts.texts).subspan(number++ * slice_rows, slice.count);
    readers_[field].read_texts(column_for(field, slice), texts, faulty_rows_);
    std::ranges::transform(parts.sizes, texts, parts.sizes.begin(),
                           [](std::size_t size, std::string_view text) { return size + text.size(); });
  }
}

/// A short text is copied in one move that runs past its end, over bytes that are written later.
[[gnu::always_inline]] inline char* BatchConverter::write_texts(Parts& parts, std::size_t row, char* start) const {
  constexpr std::size_t one_move = 32;
  parts.starts[row] = start;
  char* end = start + parts.layout.fixed_size;
  const Field* const fields = schema_.fields().data();
  const std::string_view* const texts = parts.texts.data();
  for (const std::uint32_t index : parts.layout.texts) {
    const std::string_view text = texts[std::exchange(row, row + slice_rows)];
    if (text.size() <= one_move) {
      std::memcpy(end, text.data(), one_move);
    } else {
      std::memcpy(end, text.data(), text.size());
    }
    end += text.size();
    const Field& field = fields[index];
    if (field.width == 2) {
      store(start + field.offset, static_cast<std::uint16_t>(end - start));
    } else {
      store(start + field.offset, static_cast<std::uint32_t>(end - start));
    }
  }
  return end;
}

void BatchConverter::replace_faulty_records(const ArrowRows& slice, std::size_t start) {
  std::ranges::sort(faulty_rows_);
  std::string records;
  for (std::uint32_t row = 0; row < slice.count; ++row) {
    if (!std::ranges::binary_search(faulty_rows_, row)) {
      records.append(keys_.starts[row] - record_header_size, data_.starts[row] + data_.sizes[row]);
    } else if (faults_.is_open_at(slice.first_number + row)) {
      reject(slice, row);
      records += faulty_records_.records();
    }
  }
  size_ = start;
  records.copy(extend(records.size()), records.size());
}

void BatchConverter::reject(const ArrowRows& slice, std::uint32_t row) {
  const std::string_view empty = empty_cell();
  std::vector<Outcome<std::string_view>> cells;
  std::size_t size = 0;
  for (std::uint32_t field = 0; field < schema_.size(); ++field) {
    const ArrowColumn* const column = column_for(field, slice);
    size += cells.emplace_back(column ? readers_[field].cell(*column, row) : empty).value_or(empty).size();
  }
  const auto cell_at = [&](std::uint32_t field) { return field == no_column ? empty : cells[field].value_or(empty); };
  faulty_records_.truncate(0);
  faulty_records_.append(size, cell_at);
  faulty_records_.truncate(0);
  for (std::uint32_t field = 0; field < schema_.size(); ++field) {
    if (!cells[field]) faulty_records_.add_fault(schema_[field], cells[field].error());
  }
  faulty_records_.reject(cell_at, {}, slice.first_number + row, faults_);
}

char* BatchConverter::extend(std::size_t size) {
  if (size_ + size > capacity_) {
    capacity_ = size_ + size + 2 * run_size;
    const Buffer old = std::exchange(records_, allocate_buffer(capacity_));
    std::copy_n(old.get(), size_, records_.get());
  }
  return records_.get() + std::exchange(size_, size_ + size);
}

}  // namespace bwchain
