#include "runtime/io/csv/csv_reader.h"

#include <memory>
#include <ranges>

#include "runtime/io/csv/csv_layout.h"
#include "runtime/io/csv/csv_totals.h"
#include "runtime/io/file_faults.h"
#include "runtime/io/file_options.h"
#include "runtime/io/record_builder.h"

namespace bwchain {
namespace {

/// Records go to the sink once they take this much, while they are still in the cache.
constexpr std::size_t run_size = 240 << 10;

constexpr std::string_view quoting_rule = "a cell that starts with a quote must end with one, and double those inside";

/// Counts lines only when one is asked for, which must be in the order of the text.
class LineCounter {
 public:
  LineCounter(const char* start, std::uint64_t line, char line_end) : at_(start), line_(line), line_end_(line_end) {}

  std::uint64_t line_at(const char* at) {
    line_ += std::count(std::exchange(at_, at), at, line_end_);
    return line_;
  }

 private:
  const char* at_;
  std::uint64_t line_;
  char line_end_;
};

class CsvReading {
 public:
  CsvReading(const TextFile& text, const FileOptions& options, const Schema& schema, const Workers& workers,
             RecordSink& sink, std::uint32_t chunk_size)
      : file_(text.file),
        schema_(schema),
        workers_(workers),
        sink_(sink),
        chunk_size_(chunk_size),
        layout_(find_layout(text, options, schema)),
        data_end_(end_of_data(file_, layout_, workers)),
        conventions_(stated_conventions(options),
                     layout_.dialect.separator == ',' ? DecimalMark::point : DecimalMark::unknown,
                     std::bind_front(&CsvReading::seek_proof, this)),
        faults_(file_.name()),
        desks_(workers.count()),
        next_{layout_.data_start, layout_.first_data_line} {}

  ReadSummary read(const Progress& progress) {
    const std::uint64_t size = file_.size() - std::min(layout_.data_start, file_.size());
    const std::size_t chunks = (size + chunk_size_ - 1) / chunk_size_;
    std::atomic<std::size_t> done = 0;
    workers_.run(chunks, [&](std::size_t task, unsigned worker) {
      read_chunk(task, worker);
      if (progress) progress(static_cast<double>(++done) / static_cast<double>(chunks));
    });
    faults_.throw_if_any();
    return {rows_, layout_.skipped_lines + skipped_lines_ + (data_end_ < file_.size())};
  }

 private:
  /// What one worker keeps from chunk to chunk.
  struct Desk {
    explicit Desk(CsvReading& reading)
        : chunk(reading.file_, reading.layout_.dialect),
          builder(reading.schema_, reading.layout_.columns, reading.conventions_) {}

    CsvChunk chunk;
    RecordBuilder builder;
  };

  struct RowStart {
    std::uint64_t offset;
    std::uint64_t line;
  };

  void read_chunk(std::size_t task, unsigned worker) {
    Turnstile::Turn turn(turnstile_, task);
    if (is_over_) return;
    if (!desks_[worker]) desks_[worker] = std::make_unique<Desk>(*this);
    CsvChunk& chunk = desks_[worker]->chunk;
    const std::uint64_t begin = layout_.data_start + task * chunk_size_;
    chunk.load(begin, chunk_size_);
    if (task > 0) chunk.index_by_guess();

    turn.enter();
    const RowStart start = next_;
    // Where this chunk starts is unknown once an earlier one has failed.
    if (chunks_placed_ != task || !faults_.is_open_at(start.line)) {
      is_over_ = true;
      return;
    }
    chunk.index_from(start.offset);
    const RowStart end = next_ = {chunk.end_in_file(), start.line + chunk.line_count()};
    if (chunk.is_complete()) ++chunks_placed_;
    turn.leave();

    if (!chunk.is_complete()) faults_.add_last(end.line, endless_row_cause(chunk));
    if (chunk.row_count() == 0) return;
    LineCounter lines(chunk.text().begin(), start.line, layout_.dialect.line_end);
    if (const std::optional<BadBytes> bad = find_bad_bytes(chunk.text())) {
      return faults_.add_last(lines.line_at(chunk.text().begin() + bad->offset), bad->cause);
    }
    convert_rows(task, *desks_[worker], lines);
  }

  void convert_rows(std::size_t task, Desk& desk, LineCounter& lines) {
    CsvChunk& chunk = desk.chunk;
    RecordBuilder& builder = desk.builder;
    const auto hand_over = [&] {
      if (!builder.records().empty()) sink_.add(task, builder.records());
      builder.truncate(0);
    };
    std::size_t rows = 0;
    std::size_t count = chunk.row_count();
    while (count > 0 && chunk.offset_of(chunk.row(count - 1)) >= data_end_) --count;
    for (std::size_t number = 0; number < count; ++number) {
      // A short last run would cost the sink more than a longer one.
      if (builder.records().size() >= run_size && count - number > count / 4) hand_over();
      const CsvRow row = chunk.row(number);
      if (const CsvLayout::Role role = layout_.role_of(row, chunk); role != CsvLayout::Role::data) [[unlikely]] {
        if (role == CsvLayout::Role::decoration) ++skipped_lines_;
        continue;
      }
      const std::size_t size = row.line().size();
      const bool is_sound = !row.has.text_after_quote && layout_.has_right_shape(row) && size <= max_csv_row_size &&
                            !(row.has.quoted_line_break && reads_as_separate_rows(row, builder));
      const auto unwrapped_cells = [&] [[gnu::always_inline]] (std::uint32_t column) {
        return chunk.cell(row, column);
      };
      if (is_sound && (!row.has.wrapped_cell ? builder.append(size, row.raw_cells())
                       : row.has.low_code    ? builder.append(size, unwrapped_cells)
                                             : builder.append(size, chunk.padded_cells(row)))) [[likely]] {
        ++rows;
        continue;
      }
      const std::uint64_t line = lines.line_at(row.line().begin());
      if (!faults_.is_open_at(line)) break;
      // Where quotes are amiss, the row may have swallowed others.
      if (!is_sound && (row.has.quoted_line_break || size > max_csv_row_size || doubts_separator(row))) {
        faults_.add(line, {}, unsound_row_cause(row));
        continue;
      }
      rows += builder.reject(unwrapped_cells, is_sound ? "" : unsound_row_cause(row), line, faults_);
    }
    hand_over();
    rows_ += rows;
  }

  /// Two stray quotes can make one valid row of several. It shows in that each line is a valid row by itself, with a
  /// number or date where one belongs.
  bool reads_as_separate_rows(const CsvRow& row, RecordBuilder& builder) const {
    const std::size_t kept = builder.records().size();
    const auto is_row = [&](std::string_view line) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (line.empty()) return true;
      if (std::ranges::count(line, layout_.dialect.separator) + 1 != layout_.cell_count) return false;
      std::vector<std::string_view> cells;
      for (const auto cell : std::views::split(line, layout_.dialect.separator)) cells.emplace_back(cell);
      const auto cell_at = [&](std::uint32_t at) { return at < cells.size() ? cells[at] : line.substr(0, 0); };
      const auto is_evidence = [&](const Field& field) {
        return !field.type.is_text() && !without_blanks(cell_at(layout_.columns[schema_.index_of(field)])).empty();
      };
      return std::ranges::any_of(schema_.fields(), is_evidence) && builder.append(line.size(), cell_at);
    };
    const bool all_are_rows = std::ranges::all_of(std::views::split(row.line(), layout_.dialect.line_end), is_row,
                                                  [](auto line) { return std::string_view(line); });
    builder.truncate(kept);
    return all_are_rows;
  }

  /// Another separator that would give the row the right number of cells, or zero.
  char fitting_separator(const CsvRow& row) const {
    if (row.cell_count > 1 || layout_.cell_count == 1) return 0;
    const auto fits = [&](char other) { return std::ranges::count(row.line(), other) + 1 == layout_.cell_count; };
    const auto* const found = std::ranges::find_if(usual_separators, fits);
    return found == usual_separators.end() || *found == layout_.dialect.separator ? '\0' : *found;
  }

  bool doubts_separator(const CsvRow& row) const {
    return !layout_.has_right_shape(row) && (!layout_.separator_is_sure || fitting_separator(row) != 0);
  }

  static std::string too_long_cause() {
    return fmt::format("the row takes more than {} MiB; look for a quote that is not closed", max_csv_row_size >> 20);
  }

  static std::string endless_row_cause(const CsvChunk& chunk) {
    if (!chunk.reaches_end_of_file()) return too_long_cause();
    if (const std::optional<BadBytes> bad = find_bad_bytes(chunk.rest())) return bad->cause;
    const std::string_view line = chunk.rest().substr(0, chunk.rest().find_first_of("\r\n"));
    return fmt::format("a quote is never closed in {}; {}", shown_cell(line), quoting_rule);
  }

  std::string unsound_row_cause(const CsvRow& row) const {
    const std::string shown = shown_cell(row.line(), 160);
    if (row.line().size() > max_csv_row_size) return too_long_cause();
    if (row.has.text_after_quote) return fmt::format("text follows a closing quote in {}; {}", shown, quoting_rule);
    if (layout_.has_right_shape(row)) {
      return fmt::format("a quote joins lines that are each a whole row, in {}; {}", shown, quoting_rule);
    }
    if (layout_.is_list && row.cell_count <= layout_.cell_count) {
      return fmt::format("{} does not start like the other rows of this list", shown);
    }
    if (const char other = fitting_separator(row)) {
      return fmt::format("{} is separated by {}, but the file by {}", shown, shown_cell({&other, 1}),
                         shown_cell({&layout_.dialect.separator, 1}));
    }
    const char* const advice = row.cell_count < layout_.cell_count ? ""
                               : layout_.cell_count > 1            ? "; a cell that holds the separator needs quotes"
                                                                   : "; quote the cell, or state another `separator:`";
    return fmt::format("the row has {} cell{} instead of {}: {}{}", row.cell_count, row.cell_count == 1 ? "" : "s",
                       layout_.cell_count, shown, advice);
  }

  /// Reads from the start on one thread, so that the same value gives the proof every time.
  std::uint64_t seek_proof(FileConventions::Wants wants, const FileConventions::Proves& proves) const {
    std::vector<std::uint32_t> columns;
    for (const Field& field : schema_.fields()) {
      if (wants(field.type)) columns.push_back(layout_.columns[schema_.index_of(field)]);
    }
    CsvChunk chunk(file_, layout_.dialect);
    return layout_.find_row(chunk, workers_, [&](const CsvRow& row) {
      const auto holds_proof = [&](std::uint32_t column) { return proves(without_blanks(chunk.cell(row, column))); };
      return layout_.has_right_shape(row) && std::ranges::any_of(columns, holds_proof);
    });
  }

  const File& file_;
  const Schema& schema_;
  const Workers& workers_;
  RecordSink& sink_;
  const std::uint32_t chunk_size_;
  const CsvLayout layout_;
  const std::uint64_t data_end_;
  FileConventions conventions_;
  FileFaults faults_;
  std::vector<std::unique_ptr<Desk>> desks_;

  /// Guards the next two.
  Turnstile turnstile_;
  RowStart next_;
  std::size_t chunks_placed_ = 0;

  std::atomic<bool> is_over_ = false;
  std::atomic<std::size_t> rows_ = 0;
  std::atomic<std::size_t> skipped_lines_ = 0;
};

}  // namespace

ReadSummary read_csv(const std::filesystem::path& file, const FileOptions& options, const Reading& reading) {
  return read_csv(open_text_file(file, options.encoding, reading.workers), options, reading);
}

ReadSummary read_csv(const TextFile& text, const FileOptions& options, const Reading& reading,
                     std::uint32_t chunk_size) {
  return CsvReading(text, options, reading.schema, reading.workers, reading.sink, chunk_size).read(reading.progress);
}

std::vector<Column> csv_columns(const std::filesystem::path& file, const FileOptions& options, const Workers& workers) {
  std::vector<Column> columns;
  for (std::string& name : find_header(open_text_file(file, options.encoding, workers), options)) {
    columns.push_back({options.header ? std::move(name) : ""});
  }
  return columns;
}

}  // namespace bwchain
