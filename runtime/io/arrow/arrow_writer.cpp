#include "runtime/io/arrow/arrow_writer.h"

#include <algorithm>
#include <cerrno>
#include <deque>
#include <mutex>
#include <ranges>

#include "runtime/io/arrow/arrow_output.h"
#include "runtime/io/row_text.h"

namespace bwchain {
namespace {

constexpr std::size_t batch_rows = 8 << 10;
constexpr std::size_t batch_bytes = 16 << 20;

/// The digits that the values of a `dec` need.
struct DecimalExtent {
  int whole = 0;
  int needed_places = 0;
  int written_places = 0;

  void add(const DecimalExtent& other) {
    whole = std::max(whole, other.whole);
    needed_places = std::max(needed_places, other.needed_places);
    written_places = std::max(written_places, other.written_places);
  }
};

Type sized_decimal(const Field& field, const ReadableTable& table, const Workers& workers, const std::string& name) {
  std::mutex mutex;
  DecimalExtent all;
  visit_rows(table, workers, [&](std::span<const Row> rows, unsigned) {
    DecimalExtent extent;
    for (const Row& row : rows) {
      const Decimal value = read_field(field, row).decimal(field.type);
      const int whole = value.coefficient == 0 ? 0 : digit_count(value.coefficient) - value.scale;
      extent.add({whole, value.scale > extent.needed_places ? without_trailing_zeros(value).scale : 0, value.scale});
    }
    const std::scoped_lock lock(mutex);
    all.add(extent);
  });
  if (all.whole + all.needed_places > max_digits) {
    throw ProcessError(
        "cannot write {}: the values of {} need {} digits before the point and {} after it, and a column holds {} in "
        "all; round them, as in `round({}, 6)`",
        name, field.name, all.whole, all.needed_places, max_digits, field.name);
  }
  return Type::fixed(max_digits, std::min(all.written_places, max_digits - all.whole));
}

}  // namespace

struct ArrowExport::Plan {
  const ReadableTable& table;
  const Workers& workers;
  std::vector<OutputColumn> columns;
  std::exception_ptr failure;
};

/// Makes batches on all workers, a few ahead of its consumer.
class ArrowExport::Cursor {
 public:
  explicit Cursor(Plan& plan) : plan_(plan) {}

  /// Runs a callback of the stream, from which no exception may escape.
  template <typename Action>
  static int call(ArrowArrayStream* stream, Action action) {
    Cursor& cursor = *static_cast<Cursor*>(stream->private_data);
    try {
      action(cursor);
      return 0;
    } catch (const std::exception& error) {
      cursor.plan_.failure = std::current_exception();
      cursor.last_error_ = error.what();
      return EIO;
    }
  }

  const char* last_error() const { return last_error_.c_str(); }
  Owned<ArrowSchema> schema() const { return make_arrow_schema(plan_.columns); }

  Owned<ArrowArray> next() {
    plan_.workers.stop_if_interrupted();
    while (ready_.empty() && next_piece_ < plan_.table.piece_count()) make_batches();
    if (ready_.empty()) return {};
    Owned<ArrowArray> batch = std::move(ready_.front());
    ready_.pop_front();
    return batch;
  }

 private:
  void make_batches() {
    constexpr std::size_t tasks_per_worker = 4;
    std::vector<std::size_t> bounds{next_piece_};
    while (next_piece_ < plan_.table.piece_count() && bounds.size() <= tasks_per_worker * plan_.workers.count()) {
      for (std::size_t rows = 0; rows < batch_rows / 2 && next_piece_ < plan_.table.piece_count();) {
        rows += plan_.table.rows_in(next_piece_++);
      }
      bounds.push_back(next_piece_);
    }
    std::vector<std::vector<Owned<ArrowArray>>> made(bounds.size() - 1);
    plan_.workers.run(made.size(),
                      [&](std::size_t task, unsigned) { made[task] = convert(bounds[task], bounds[task + 1]); });
    for (Owned<ArrowArray>& batch : made | std::views::join) ready_.push_back(std::move(batch));
  }

  std::vector<Owned<ArrowArray>> convert(std::size_t first_piece, std::size_t end_piece) const {
    std::vector<Row> rows;
    Arena scratch;
    for (std::size_t piece = first_piece; piece < end_piece; ++piece) plan_.table.read(piece, rows, scratch);
    std::vector<Owned<ArrowArray>> batches;
    for (std::span<const Row> rest = rows; !rest.empty();) {
      std::size_t count = 0;
      for (std::size_t bytes = 0; count < std::min(rest.size(), 2 * batch_rows) && bytes < batch_bytes; ++count) {
        if (rest[count].record) bytes += record_size(rest[count].record);
      }
      batches.push_back(make_arrow_batch(plan_.columns, rest.first(count)));
      rest = rest.subspan(count);
    }
    return batches;
  }

  Plan& plan_;
  std::size_t next_piece_ = 0;
  std::deque<Owned<ArrowArray>> ready_;
  std::string last_error_;
};

ArrowExport::ArrowExport(const Schema& schema, const ReadableTable& table, const Workers& workers,
                         const std::string& name, const AsText& as_text)
    : plan_(std::make_unique<Plan>(table, workers)) {
  for (const Field* field : visible_fields(schema)) {
    Type type = field->type;
    if (type.is_text() || type.kind == Kind::numc || type.kind == Kind::record_mode || (as_text && as_text(type))) {
      type = string_type;
    } else if (type.kind == Kind::decimal) {
      type = sized_decimal(*field, table, workers, name);
    }
    plan_->columns.emplace_back(field, type);
  }
}

ArrowExport::~ArrowExport() = default;

std::vector<Type> ArrowExport::column_types() const {
  return plan_->columns | std::views::transform(&OutputColumn::type) | std::ranges::to<std::vector>();
}

Owned<ArrowArrayStream> ArrowExport::stream() {
  Owned<ArrowArrayStream> stream;
  stream.private_data = new Cursor(*plan_);
  stream.get_schema = [](ArrowArrayStream* self, ArrowSchema* out) {
    return Cursor::call(self, [&](Cursor& cursor) { *out = cursor.schema().hand_over(); });
  };
  stream.get_next = [](ArrowArrayStream* self, ArrowArray* out) {
    return Cursor::call(self, [&](Cursor& cursor) { *out = cursor.next().hand_over(); });
  };
  stream.get_last_error = [](ArrowArrayStream* self) { return static_cast<Cursor*>(self->private_data)->last_error(); };
  stream.release = [](ArrowArrayStream* self) {
    delete static_cast<Cursor*>(self->private_data);
    self->release = nullptr;
  };
  return stream;
}

void ArrowExport::rethrow_failure() const {
  if (plan_->failure) std::rethrow_exception(plan_->failure);
}

}  // namespace bwchain
