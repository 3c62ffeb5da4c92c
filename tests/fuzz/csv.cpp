// An input is a line of digits, which choose the options and the fields, and then the file.
// libFuzzer: -dict=tests/fuzz/csv.dict

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>

#include "compiler/program/values.h"
#include "runtime/io/csv/csv_layout.h"
#include "runtime/io/csv/csv_writer.h"
#include "runtime/io/transcoder.h"
#include "tests/fuzz/target.h"

namespace bwchain::fuzz {
namespace {

const std::atomic<bool> never = false;
const Workers one_worker(1, never);

class Choices {
 public:
  explicit Choices(std::string_view digits) : digits_(digits) {}

  template <typename Value>
  Value among(std::initializer_list<Value> values) {
    const auto digit = static_cast<unsigned char>(next_ < digits_.size() ? digits_[next_++] - '0' : 0);
    return values.begin()[digit % values.size()];
  }

 private:
  std::string_view digits_;
  std::size_t next_ = 0;
};

Schema choose_schema(Choices& choices) {
  std::vector<Field> fields;
  for (const char* name : {"a", "b", "c"}) {
    const Type type = choices.among({string_type, int_type, Type::fixed(9, 2), date_type, Type::chars(4),
                                     Type::chars(6, 6), Type::numc(4), float_type, timestamp_type, time_type, bool_type,
                                     record_mode_type, Type::fixed(31, 14), Type::fixed(18, 3), Type::numc(30)});
    fields.push_back({name, type});
  }
  fields.resize(choices.among({3, 2, 1}));
  fields.front().place = choices.among({Place::data, Place::key});
  fields.back().optional = choices.among({false, true});
  if (choices.among({false, true}))
    fields.push_back({.name = std::string(fault_field_name), .type = string_type, .hidden = true});
  return Schema(std::move(fields));
}

/// Short inputs reach the code for long rows this way.
std::string stretched(std::string_view bytes) {
  std::string file;
  for (const char c : bytes) file.append(c == '~' && file.size() < 20'000 ? 1'500 : 1, c);
  return file;
}

class Records : public RecordSink, public ReadableTable {
 public:
  void add(std::size_t task, std::string_view records) override {
    const std::scoped_lock lock(mutex_);
    tasks_[task] += records;
  }

  std::size_t piece_count() const override { return 1; }

  std::size_t rows_in(std::size_t /*piece*/) const override {
    std::size_t count = 0;
    for_each([&](const Row& /*row*/) { ++count; });
    return count;
  }

  void read(std::size_t /*piece*/, std::vector<Row>& rows, Arena& scratch) const override {
    for (const std::string& task : tasks_ | std::views::values) {
      const std::string_view records = scratch.copy(task);
      for (const char* at = records.begin(); at != records.end(); at += record_size(at)) rows.push_back({at});
    }
  }

 private:
  std::mutex mutex_;
  std::map<std::size_t, std::string> tasks_;
};

struct Reader {
  Schema schema;
  FileOptions options;

  TextFile open(std::string_view bytes) const {
    File file = File::scratch("data.csv");
    file.append(bytes);
    return as_text(std::move(file), options.encoding, 1 << 20, one_worker);
  }

  /// A line for each record, or the message that refuses the file.
  Outcome<std::string> read(std::string_view bytes, Records& records, std::uint32_t chunk_size = 1 << 20,
                            unsigned workers = 1) const {
    try {
      const ReadSummary summary =
          read_csv(open(bytes), options, {schema, Workers(workers, never), records}, chunk_size);
      require(summary.rows == records.row_count(), "the summary counts the records");
    } catch (const ProcessError& error) {
      require(std::string_view(error.what()).contains("data.csv"), "a refusal names the file", error.what());
      require(!find_bad_bytes(error.what()), "a refusal is UTF-8", error.what());
      return std::unexpected(error.what());
    }
    std::string lines;
    records.for_each([&](const Row& row) {
      for (const Field& field : schema.fields()) {
        const std::string cell = printed(read_field(field, row), field.type);
        lines += fmt::format("{}:{} ", cell.size(), cell);
      }
      lines += '\n';
    });
    require(!find_bad_bytes(lines), "all text in records is UTF-8", lines);
    return lines;
  }

  /// Which of several faults is named may differ.
  void require_same(const Outcome<std::string>& expected, std::string_view property, std::string_view bytes,
                    std::uint32_t chunk_size = 1 << 20, unsigned workers = 1) const {
    Records records;
    const Outcome<std::string> actual = read(bytes, records, chunk_size, workers);
    if (expected ? actual && *actual == *expected : !actual) return;
    const auto shown = [](const Outcome<std::string>& outcome) { return outcome ? *outcome : outcome.error(); };
    require(false, property, fmt::format("expected:\n{}\nactual:\n{}", shown(expected), shown(actual)));
  }
};

void guess_columns(const Reader& reader, std::string_view bytes) {
  try {
    require(!find_header(reader.open(bytes), reader.options).empty(), "a header has a column");
  } catch (const ProcessError& error) {
    require(std::string_view(error.what()).contains("data.csv"), "a refusal names the file", error.what());
  }
}

}  // namespace

bool try_input(std::string_view input) {
  const std::size_t line_end = input.find('\n');
  if (line_end == std::string_view::npos) return false;
  Choices choices(input.substr(0, line_end));
  const Reader reader{choose_schema(choices),
                      FileOptions{.separator = choices.among({"", ",", ";", "\t", "|", " ", ":"}),
                                  .decimal = choices.among({"", ".", ","}),
                                  .date = choices.among({"", "DD/MM/YYYY", "MM/DD/YYYY", "YYYYMMDD"}),
                                  .encoding = choices.among({"", "", "windows-1252", "UTF-16LE", "Shift_JIS"}),
                                  .header = choices.among({true, false})}};
  const std::string_view rest = input.substr(line_end + 1);
  const std::string bytes = choices.among({false, false, false, true}) ? stretched(rest) : std::string(rest);

  Records records;
  const Outcome<std::string> expected = reader.read(bytes, records);
  const auto chunk_size = std::max<std::uint32_t>(choices.among({7, 1, 2, 3, 16, 63, 64, 65, 200}), bytes.size() / 64);
  reader.require_same(expected, "chunks and threads do not show", bytes, chunk_size, choices.among({1, 1, 1, 1, 3}));
  if (choices.among({false, false, true})) guess_columns(reader, bytes);
  if (!expected || reader.schema.fault_field()) return true;

  Reader again = reader;
  again.options = {.separator = reader.options.separator, .decimal = reader.options.decimal == "," ? "," : "."};
  std::string exported;
  write_csv(again.schema, records, again.options, one_worker, [&](std::string_view text) { exported += text; });
  again.require_same(expected, "an export reads as it was written", exported);

  std::string wide = "\xFF\xFE";
  std::string_view narrow = exported;
  require(Transcoder(utf8_encoding, "UTF-16LE").convert(narrow, wide), "an export is UTF-8");
  again.require_same(expected, "UTF-16 reads like UTF-8", wide);
  return true;
}

}  // namespace bwchain::fuzz
