#include "runtime/io/documents/json/json_reader.h"

#include "runtime/io/documents/json/json_cursor.h"
#include "runtime/io/documents/json/json_layout.h"
#include "runtime/io/documents/json/json_record.h"

namespace bwchain {
namespace {

using Form = JsonLayout::Form;

constexpr std::size_t batch_size = 512 << 10;

/// The texts of some records that follow each other.
struct Batch {
  std::string text;
  std::vector<std::size_t> ends;
  std::uint64_t first_place = 0;

  /// False if `take` has had enough.
  bool scan(JsonRecordParser& parser, const TakeRow& take) const {
    for (std::size_t number = 0, start = 0; number < ends.size(); start = ends[number++]) {
      const std::string_view record = std::string_view(text).substr(start, ends[number] - start);
      if (record.find_first_not_of(" \t\r\n") == std::string_view::npos) continue;
      if (!take(parser.parse(record, first_place + number), first_place + number)) return false;
    }
    return true;
  }

  /// A wrong encoding is a fault of the file, which `errors = keep` must not take for one of a record.
  void require_utf8(std::string_view file, std::string_view unit) const {
    const std::optional<BadBytes> bad = find_bad_bytes(text);
    if (!bad) return;
    const std::size_t number = std::ranges::upper_bound(ends, bad->offset) - ends.begin();
    throw ProcessError("{}, {} {}: {}", file, unit, first_place + number, bad->cause);
  }
};

/// Cuts a file into batches, which is quick next to parsing them.
class Splitter {
 public:
  Splitter(const File& file, JsonLayout layout, const Workers& workers)
      : file_(file), layout_(layout), cursor_(file, layout.start, workers) {}

  std::size_t batch_count() const { return (file_.size() - layout_.start) / batch_size + 1; }

  /// A batch has the records that start in its part of the file.
  void take_batch(Batch& batch) {
    batch.text.clear();
    batch.ends.clear();
    batch.first_place = records_ + 1;
    const std::uint64_t end = layout_.start + ++batches_ * batch_size;
    while (!is_over_ && cursor_.offset() < end) {
      is_over_ = true;  // As it stays after a fault.
      if (!take_record(batch.text)) break;
      is_over_ = false;
      batch.ends.push_back(batch.text.size());
      ++records_;
    }
    batch.text.append(JsonRecordParser::padding, ' ');
  }

 private:
  bool take_record(std::string& text) {
    if (layout_.form == Form::lines) {
      cursor_.take_line(&text);
      return cursor_.offset() > std::exchange(line_start_, cursor_.offset());
    }
    if (layout_.form == Form::sequence) {
      if (cursor_.peek() == JsonCursor::end_of_file) return false;
    } else if (cursor_.take(']')) {
      const bool is_last = layout_.form == Form::nested_list || cursor_.peek() == JsonCursor::end_of_file;
      if (!is_last) cursor_.refuse_next("the end of the file");
      return false;
    } else if (records_ > 0 && !cursor_.take(',')) {
      cursor_.refuse_next("`,` or `]`");
    }
    cursor_.take_value(&text);
    return true;
  }

  const File& file_;
  JsonLayout layout_;
  JsonCursor cursor_;
  std::uint64_t line_start_ = layout_.start;
  std::uint64_t records_ = 0;
  std::size_t batches_ = 0;
  bool is_over_ = false;
};

void scan_in_order(Splitter splitter, JsonRecordParser& parser, const TakeRow& take) {
  Batch batch;
  for (std::size_t left = splitter.batch_count(); left > 0; --left) {
    splitter.take_batch(batch);
    if (!batch.scan(parser, take)) return;
  }
}

std::string_view unit_of(JsonLayout layout) { return layout.form == Form::lines ? "line" : "record"; }

struct Desk {
  Desk(const Schema& schema, const std::string& file) : parser(schema, file) {}

  JsonRecordParser parser;
  Batch batch;
};

}  // namespace

ReadSummary read_json(const std::filesystem::path& file, const FileOptions& options, const Reading& reading) {
  const TextFile text = open_text_file(file, options.encoding, reading.workers);
  return read_json(text, is_named_json_lines(file), options, reading);
}

ReadSummary read_json(const TextFile& text, bool is_lines, const FileOptions& options, const Reading& reading) {
  const Workers& workers = reading.workers;
  const std::string& name = text.file.name();
  const JsonLayout layout = find_json_layout(text, is_lines, options.record, reading.schema, workers);
  const auto scan_all = [&](const TakeRow& take) {
    JsonRecordParser parser(reading.schema, name);
    scan_in_order({text.file, layout, workers}, parser, take);
  };
  RowConversion conversion({.name = name, .unit = unit_of(layout), .presumes_point = true, .scan = scan_all}, options,
                           reading);

  Splitter splitter(text.file, layout, workers);
  Turnstile turnstile;
  std::vector<std::unique_ptr<Desk>> desks(workers.count());
  std::atomic<std::size_t> done = 0;
  workers.run(splitter.batch_count(), [&](std::size_t task, unsigned worker) {
    Turnstile::Turn turn(turnstile, task);
    if (!desks[worker]) desks[worker] = std::make_unique<Desk>(reading.schema, name);
    Desk& desk = *desks[worker];
    turn.enter();
    splitter.take_batch(desk.batch);
    turn.leave();
    if (!conversion.is_open_at(desk.batch.first_place)) return;
    if (reading.schema.fault_field()) desk.batch.require_utf8(name, unit_of(layout));
    conversion.convert(task, [&](const TakeRow& take) { desk.batch.scan(desk.parser, take); });
    if (reading.progress) reading.progress(static_cast<double>(++done) / static_cast<double>(splitter.batch_count()));
  });

  const std::size_t rows = conversion.finish();
  NamedCells all(reading.schema, name);
  for (const auto& desk : desks) {
    if (desk) all.merge(desk->parser.cells());
  }
  all.require_columns();
  return {rows};
}

std::vector<Column> json_columns(const std::filesystem::path& file, const FileOptions& options,
                                 const Workers& workers) {
  const TextFile text = open_text_file(file, options.encoding, workers);
  const Schema none;
  const JsonLayout layout = find_json_layout(text, is_named_json_lines(file), options.record, none, workers);
  JsonRecordParser parser(none, text.file.name());
  scan_in_order({text.file, layout, workers}, parser, [&](const CellRow& row, std::uint64_t place) {
    if (row.fault.empty()) return true;
    throw ProcessError("{}, {} {}: {}", text.file.name(), unit_of(layout), place, row.fault);
  });
  return parser.cells().columns();
}

}  // namespace bwchain
