#include "runtime/io/parquet/parquet_reader.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include "runtime/io/arrow/arrow_reader.h"
#include "runtime/io/arrow/batch_reader.h"
#include "runtime/io/parquet/parquet_file.h"

namespace bwchain {
namespace {

using Batch = ParquetFile::Batch;

/// The decoded columns of one batch.
class Decoded {
 public:
  explicit Decoded(const ArrowSchema& schema) : columns_(schema.n_children) {}

  void add(std::uint32_t column, Owned<ArrowArray> array) {
    columns_[column] = &arrays_.emplace_back(std::move(array));
  }
  ArrowRows rows(const Batch& batch) const { return {columns_, 0, batch.rows, batch.first_row}; }

 private:
  std::deque<Owned<ArrowArray>> arrays_;
  std::vector<const ArrowArray*> columns_;
};

/// Each task decodes one batch and makes its records. A column of a row group can only be decoded from its start, so
/// the batches of a group pass its columns in turn, one behind the other, and even a single group keeps all workers
/// busy.
class ParquetReading {
 public:
  ParquetReading(const std::filesystem::path& path, const FileOptions& options, const Reading& reading)
      : file_(path),
        reading_(reading),
        reader_(file_.schema(), file_.name(), options, reading, std::bind_front(&ParquetReading::replay, this)),
        columns_(reader_.wanted_columns()),
        batches_(file_.plan(columns_)),
        lanes_(batches_.empty() ? 0 : (batches_.back().group + 1) * columns_.size()) {}

  ReadSummary read() {
    const std::vector<std::size_t> order = interleaved();
    std::atomic<std::size_t> done = 0;
    reading_.workers.run(order.size(), [&](std::size_t task, unsigned worker) {
      read_batch(order[task], worker);
      if (reading_.progress) reading_.progress(static_cast<double>(++done) / static_cast<double>(order.size()));
    });
    reader_.faults().throw_if_any();
    return {batches_.empty() ? 0 : batches_.back().first_row + batches_.back().rows - 1};
  }

 private:
  /// One column of one row group.
  struct Lane {
    Turnstile turnstile;
    std::unique_ptr<ParquetCursor> cursor;
  };

  /// Takes as many row groups side by side as there are workers, so that these seldom wait for each other.
  std::vector<std::size_t> interleaved() const {
    std::vector<std::size_t> order(batches_.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
      return std::pair(batches_[index].group / reading_.workers.count(), batches_[index].number);
    });
    return order;
  }

  void read_batch(std::size_t index, unsigned worker) {
    const Batch& batch = batches_[index];
    const std::span lanes = std::span(lanes_).subspan(batch.group * columns_.size(), columns_.size());
    std::deque<Turnstile::Turn> turns;
    for (Lane& lane : lanes) turns.emplace_back(lane.turnstile, batch.number);
    Decoded decoded(file_.schema());
    for (std::size_t at = 0; at < lanes.size(); ++at) {
      turns[at].enter();
      const bool has_failed = batch.number > 0 && !lanes[at].cursor;
      if (has_failed || !reader_.faults().is_open_at(batch.first_row)) return;
      Outcome<ParquetCursor::Batch> values = file_.decode(batch, columns_[at], lanes[at].cursor);
      if (!values) return reader_.faults().add_last(batch.first_row, values.error());
      file_.limit_expansion(static_cast<double>(decoded_bytes_ += values->bytes));
      decoded.add(columns_[at], std::move(values->array));
      turns[at].leave();
    }
    reader_.read(decoded.rows(batch), index, worker);
  }

  void replay(std::span<const std::uint32_t> columns, const BatchReader::Visit& visit) {
    std::vector<std::unique_ptr<ParquetCursor>> cursors(columns.size());
    for (const Batch& batch : batches_) {
      Decoded decoded(file_.schema());
      for (std::size_t at = 0; at < columns.size(); ++at) {
        Outcome<ParquetCursor::Batch> values = file_.decode(batch, columns[at], cursors[at]);
        if (!values) throw ProcessError("{}: {}", reader_.faults().place(batch.first_row), values.error());
        decoded.add(columns[at], std::move(values->array));
      }
      if (visit(decoded.rows(batch))) return;
    }
  }

  ParquetFile file_;
  const Reading& reading_;
  BatchReader reader_;
  const std::vector<std::uint32_t> columns_;
  const std::vector<Batch> batches_;
  std::vector<Lane> lanes_;
  std::atomic<std::uint64_t> decoded_bytes_ = 0;
};

}  // namespace

ReadSummary read_parquet(const std::filesystem::path& path, const FileOptions& options, const Reading& reading) {
  return ParquetReading(path, options, reading).read();
}

std::vector<Column> parquet_columns(const std::filesystem::path& path) {
  return arrow_columns(ParquetFile(path).schema());
}

}  // namespace bwchain
