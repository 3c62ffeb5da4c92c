#include "runtime/io/parquet/module/cursors.h"

#include <arrow/array/array_base.h>
#include <arrow/array/util.h>
#include <arrow/buffer_builder.h>
#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>
#include <arrow/util/key_value_metadata.h>

#include <bit>
#include <span>

#include "runtime/io/arrow/arrow_type.h"
#include "runtime/io/parquet/module/module.h"
#include "stdlib/primitives/bytes.h"

namespace bwchain {
namespace {

void require_values(bool are_there) {
  if (!are_there) throw std::runtime_error("its values end too early");
}

ParquetCursor::Batch exported(const arrow::Array& array) {
  ParquetCursor::Batch batch{.bytes = static_cast<std::uint64_t>(arrow::util::TotalBufferSize(array))};
  check(arrow::ExportArray(array, &batch.array));
  return batch;
}

class ArrowCursor final : public ParquetCursor {
 public:
  explicit ArrowCursor(std::unique_ptr<arrow::RecordBatchReader> reader) : reader_(std::move(reader)) {}

  Batch next(std::size_t rows) override {
    const std::shared_ptr<arrow::RecordBatch> batch = checked(reader_->Next());
    require_values(batch && std::cmp_equal(batch->num_rows(), rows));
    return exported(*batch->column(0));
  }

 private:
  std::unique_ptr<arrow::RecordBatchReader> reader_;
};

/// The buffers of an array that is being made, but for its nulls.
struct Buffers {
  arrow::BufferBuilder values{program_pool()};
  arrow::BufferBuilder texts{program_pool()};
};

/// Two moves that overlap save the call, and read nothing past the end.
void copy_text(std::uint8_t* to, const std::uint8_t* from, std::size_t size) {
  const auto copy_ends = [&](std::size_t count) {
    std::memcpy(to, from, count);
    std::memcpy(to + size - count, from + size - count, count);
  };
  if (size > 64) {
    std::memcpy(to, from, size);
  } else if (size >= 32) {
    copy_ends(32);
  } else if (size >= 16) {
    copy_ends(16);
  } else if (size >= 8) {
    copy_ends(8);
  } else if (size >= 4) {
    copy_ends(4);
  } else if (size > 0) {
    copy_ends(1);
    to[size / 2] = from[size / 2];
  }
}

/// The pool refuses texts that would overflow an offset.
void append(Buffers& buffers, std::span<const parquet::ByteArray> texts, int /*length*/) {
  std::int64_t size = 0;
  for (const parquet::ByteArray& text : texts) size += text.len;
  check(buffers.texts.Reserve(size));
  if (buffers.values.length() == 0) check(buffers.values.Append(sizeof(std::int32_t), 0));
  check(buffers.values.Reserve(std::ssize(texts) * std::int64_t{sizeof(std::int32_t)}));
  std::uint8_t* const start = buffers.texts.mutable_data();
  std::uint8_t* offset = buffers.values.mutable_data() + buffers.values.length();
  auto end = static_cast<std::uint32_t>(buffers.texts.length());
  for (const parquet::ByteArray text : texts) {
    copy_text(start + end, text.ptr, text.len);
    store(std::exchange(offset, offset + sizeof end), end += text.len);
  }
  buffers.texts.UnsafeAdvance(size);
  buffers.values.UnsafeAdvance(std::ssize(texts) * std::int64_t{sizeof end});
}

template <std::integral Coefficient>
void append(Buffers& buffers, std::span<const Coefficient> coefficients, int /*length*/) {
  check(buffers.values.Append(coefficients.data(), static_cast<std::int64_t>(coefficients.size_bytes())));
}

template <typename Value, typename Widen>
void append_widened(Buffers& buffers, std::span<const Value> values, Widen widen) {
  check(buffers.values.Reserve(std::ssize(values) * std::int64_t{sizeof(Int128)}));
  for (const Value& value : values) {
    const Int128 wide = widen(value);
    buffers.values.UnsafeAppend(&wide, sizeof wide);
  }
}

/// Big-endian coefficients of `length` bytes.
void append(Buffers& buffers, std::span<const parquet::FixedLenByteArray> coefficients, int length) {
  const auto word = [](const std::uint8_t* at) { return std::byteswap(load<std::uint64_t>(at)); };
  append_widened(buffers, coefficients, [&](parquet::FixedLenByteArray bytes) -> Int128 {
    const Int128 top = static_cast<std::int64_t>(length > 8 ? word(bytes.ptr) : std::uint64_t{bytes.ptr[0]} << 56);
    if (length > 8) return top >> 8 * (16 - length) << 64 | word(bytes.ptr + length - 8);
    Int128 number = top >> 56;
    for (int at = 1; at < length; ++at) number = number << 8 | bytes.ptr[at];
    return number;
  });
}

void append(Buffers& buffers, std::span<const parquet::Int96> moments, int /*length*/) {
  append_widened(buffers, moments, [](const parquet::Int96& moment) {
    const Int128 days = static_cast<std::int32_t>(moment.value[2]) - parquet::kJulianToUnixEpochDays;
    return days * parquet::kNanosecondsPerDay + load<std::int64_t>(moment.value.data());
  });
}

/// Moves the last `present` slots to the rows whose level is one. A null repeats the slot before it, which for an
/// offset makes an empty text.
template <typename Slot>
void spread(arrow::BufferBuilder& slots, std::span<const std::int16_t> levels, std::int64_t present) {
  constexpr std::int64_t width = sizeof(Slot);
  require_values(std::ranges::count(levels, 1) == present);
  const std::int64_t first = slots.length() / width - present;
  check(slots.Advance((std::ssize(levels) - present) * width));
  std::uint8_t* const all = slots.mutable_data();
  std::int64_t from = first + present - 1;
  for (std::int64_t row = std::ssize(levels) - 1; row >= 0 && from >= 0; --row) {
    store(all + (first + row) * width, load<Slot>(all + from * width));
    from -= levels[row] == 1;
  }
}

/// The type of a column's arrays.
std::shared_ptr<arrow::DataType> own_type(const parquet::ColumnDescriptor& column) {
  const parquet::Type::type physical = column.physical_type();
  if (physical == parquet::Type::INT96) return arrow::fixed_size_binary(sizeof(Int128));
  if (!column.logical_type()->is_decimal()) return physical == parquet::Type::BYTE_ARRAY ? arrow::binary() : nullptr;
  const auto& decimal = static_cast<const parquet::DecimalLogicalType&>(*column.logical_type());
  if (physical == parquet::Type::INT32)
    return checked(arrow::Decimal32Type::Make(decimal.precision(), decimal.scale()));
  if (physical == parquet::Type::INT64)
    return checked(arrow::Decimal64Type::Make(decimal.precision(), decimal.scale()));
  if (physical == parquet::Type::BYTE_ARRAY || std::cmp_greater(column.type_length(), sizeof(Int128))) return nullptr;
  return checked(arrow::Decimal128Type::Make(decimal.precision(), decimal.scale()));
}

template <typename Physical>
class OwnCursor final : public ParquetCursor {
 public:
  static std::unique_ptr<ParquetCursor> open(std::shared_ptr<parquet::ColumnReader> reader) {
    return std::make_unique<OwnCursor>(std::move(reader));
  }

  explicit OwnCursor(std::shared_ptr<parquet::ColumnReader> reader)
      : reader_(std::static_pointer_cast<parquet::TypedColumnReader<Physical>>(std::move(reader))),
        type_(own_type(*reader_->descr())) {}

  Batch next(std::size_t rows) override {
    constexpr std::int64_t step = 2048;
    const auto length = static_cast<std::int64_t>(rows);
    std::array<std::int16_t, step> levels;
    values_.resize(std::min(step, length));
    Buffers buffers;
    check(buffers.values.Reserve(last_sizes_[0]));
    check(buffers.texts.Reserve(last_sizes_[1]));
    arrow::TypedBufferBuilder<bool> validity(program_pool());
    check(validity.Reserve(length));
    while (validity.length() < length) {
      std::int64_t present = 0;
      const std::int64_t wanted = std::min(std::ssize(values_), length - validity.length());
      const std::int64_t count = reader_->ReadBatch(wanted, levels.data(), nullptr, values_.data(), &present);
      require_values(count > 0);
      // The values point into a page, which the next call may replace.
      append(buffers, std::span<const Value>(values_).first(present), reader_->descr()->type_length());
      if (present == count) {
        validity.UnsafeAppend(count, true);
      } else {
        spread<Slot>(buffers.values, std::span(levels).first(count), present);
        validity.template UnsafeAppend<true>(count, [level = levels.data()] mutable { return *level++ == 1; });
      }
    }
    last_sizes_ = {buffers.values.length(), buffers.texts.length() + buffers.texts.length() / 8};
    const std::int64_t nulls = validity.false_count();
    arrow::BufferVector all{checked(validity.Finish(false)), checked(buffers.values.Finish(false))};
    if (std::is_same_v<Value, parquet::ByteArray>) all.push_back(checked(buffers.texts.Finish(false)));
    return exported(*arrow::MakeArray(arrow::ArrayData::Make(type_, length, std::move(all), nulls)));
  }

 private:
  using Value = Physical::c_type;
  using Slot = std::conditional_t<std::is_same_v<Value, parquet::ByteArray>, std::int32_t,
                                  std::conditional_t<std::integral<Value>, Value, Int128>>;

  std::shared_ptr<parquet::TypedColumnReader<Physical>> reader_;
  std::shared_ptr<arrow::DataType> type_;
  std::vector<Value> values_;
  std::array<std::int64_t, 2> last_sizes_{};
};

}  // namespace

std::optional<OwnDecoding> own_decoding(const parquet::ColumnDescriptor& column) {
  const std::shared_ptr<arrow::DataType> type = own_type(column);
  if (!type) return std::nullopt;
  const std::shared_ptr<arrow::Field> field = arrow::field(column.name(), type);
  switch (column.physical_type()) {
    case parquet::Type::INT32: return OwnDecoding{field, OwnCursor<parquet::Int32Type>::open};
    case parquet::Type::INT64: return OwnDecoding{field, OwnCursor<parquet::Int64Type>::open};
    case parquet::Type::BYTE_ARRAY: return OwnDecoding{field, OwnCursor<parquet::ByteArrayType>::open};
    case parquet::Type::FIXED_LEN_BYTE_ARRAY: return OwnDecoding{field, OwnCursor<parquet::FLBAType>::open};
    default: {
      const auto extension =
          arrow::key_value_metadata({"ARROW:extension:name"}, {std::string(wide_timestamp_extension)});
      return OwnDecoding{field->WithMetadata(extension), OwnCursor<parquet::Int96Type>::open};
    }
  }
}

std::unique_ptr<ParquetCursor> arrow_cursor(std::unique_ptr<arrow::RecordBatchReader> reader) {
  return std::make_unique<ArrowCursor>(std::move(reader));
}

}  // namespace bwchain
