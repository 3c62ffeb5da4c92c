#include "runtime/io/documents/json/json_layout.h"

#include <ranges>

#include "runtime/io/documents/json/json_cursor.h"
#include "runtime/io/documents/json/json_record.h"
#include "runtime/io/documents/table_choice.h"

namespace bwchain {
namespace {

using Form = JsonLayout::Form;

struct List {
  std::string path;
  std::uint64_t start = 0;
  std::uint64_t size = 0;
  bool is_empty = false;
};

/// The lists of objects that the first object of a file holds, itself or in other objects.
class LayoutSearch {
 public:
  LayoutSearch(const TextFile& text, const Schema& schema, const Workers& workers)
      : text_(text), schema_(schema), workers_(workers), cursor_(text.file, text.start, workers) {}

  JsonLayout find(const std::string& record) {
    if (cursor_.peek() == JsonCursor::end_of_file) throw ProcessError("{} is empty", name());
    if (cursor_.take('[')) {
      if (!record.empty()) throw ProcessError("{} is itself the list of records; leave out `record:`", name());
      return {Form::list, cursor_.offset()};
    }
    if (cursor_.peek() != '{') cursor_.refuse_next("`[` or `{`");
    const std::uint64_t start = cursor_.offset();
    survey_object("", 1);
    const std::uint64_t end = cursor_.offset();
    if (cursor_.peek() == JsonCursor::end_of_file) return record.empty() ? guessed() : named(record);
    if (!record.empty()) cursor_.refuse(cursor_.offset(), "with `record:`, a file holds one object, but more follows");
    const std::uint64_t line = cursor_.line_at(start);
    const bool has_own_line = cursor_.line_at(end) == line && cursor_.line_at(cursor_.offset()) > line;
    return {has_own_line ? Form::lines : Form::sequence, text_.start};
  }

 private:
  const std::string& name() const { return text_.file.name(); }

  void survey_object(const std::string& outer, std::size_t depth) {
    if (depth > max_nesting) {
      cursor_.refuse(cursor_.offset(), fmt::format("values are nested more than {} deep", max_nesting));
    }
    cursor_.expect('{');
    if (cursor_.take('}')) return;
    do {
      const std::string path = outer + take_key();
      if (paths_.size() == max_document_columns) {
        throw ProcessError("{} has more than {} columns", name(), max_document_columns);
      }
      paths_.push_back(path);
      if (cursor_.peek() == '{') {
        survey_object(path + '.', depth + 1);
      } else if (cursor_.take('[')) {
        survey_list(path);
      } else {
        cursor_.take_value(nullptr);
      }
    } while (cursor_.take(','));
    if (!cursor_.take('}')) cursor_.refuse_next("`,` or `}`");
  }

  std::string take_key() {
    if (cursor_.peek() != '"') cursor_.refuse_next("a name in double quotes");
    std::string quoted;
    cursor_.take_value(&quoted);
    if (const std::optional<BadBytes> bad = find_bad_bytes(quoted)) cursor_.refuse(cursor_.offset(), bad->cause);
    std::optional<std::string> key = parse_json_string(quoted);
    if (!key) cursor_.refuse(cursor_.offset(), fmt::format("{} is not a JSON text", shown_cell(quoted)));
    cursor_.expect(':');
    return *std::move(key);
  }

  void survey_list(const std::string& path) {
    const std::uint64_t start = cursor_.offset();
    const int first = cursor_.peek();
    if (first != ']') {
      do cursor_.take_value(nullptr);
      while (cursor_.take(','));
    }
    if (!cursor_.take(']')) cursor_.refuse_next("`,` or `]`");
    if (first == '{' || first == ']') lists_.emplace_back(path, start, cursor_.offset() - start, first == ']');
  }

  JsonLayout named(const std::string& record) const {
    const bool is_whole_path = std::ranges::contains(lists_, record, &List::path);
    std::vector<std::string> all;
    std::vector<const List*> found;
    for (const List& list : lists_) {
      all.push_back(list.path);
      if (is_whole_path ? list.path == record : list.path.ends_with('.' + record)) found.push_back(&list);
    }
    if (found.size() == 1) return {Form::nested_list, found.front()->start};
    throw ProcessError("{} has {} list of records named {}; it has {}", name(), found.empty() ? "no" : "more than one",
                       shown_cell(record), all.empty() ? "none at all" : shown_header(all));
  }

  JsonLayout guessed() const {
    std::vector<JsonLayout> layouts;
    std::vector<Candidate> candidates;
    const JsonLayout whole{Form::sequence, text_.start};
    if (lists_.empty() || HeaderMatcher(schema_).is_complete(paths_)) return whole;
    const List& largest = *std::ranges::max_element(lists_, {}, &List::size);
    if (schema_.size() == 0) return largest.is_empty ? whole : JsonLayout{Form::nested_list, largest.start};
    for (const List& list : lists_) {
      // Any other empty list may as well be a part of an error message.
      const bool is_odata = list.path == "value" || list.path == "d.results" || list.path == "d";
      if (list.is_empty && !is_odata) continue;
      layouts.emplace_back(Form::nested_list, list.start);
      candidates.emplace_back(list.path, columns_of(list));
    }
    layouts.push_back(whole);
    candidates.emplace_back("", paths_);
    return layouts[choose_table(candidates, schema_, name(), "record")];
  }

  std::vector<std::string> columns_of(const List& list) const {
    constexpr std::size_t records_to_judge = 100;
    JsonCursor cursor(text_.file, list.start, workers_);
    JsonRecordParser parser(schema_, name());
    for (std::size_t place = 1; place <= records_to_judge && cursor.peek() == '{'; ++place) {
      std::string record;
      cursor.take_value(&record);
      const std::size_t size = record.size();
      parser.parse({record.append(JsonRecordParser::padding, ' ').data(), size}, place);
      cursor.take(',');
    }
    return parser.cells().columns() | std::views::transform(&Column::name) | std::ranges::to<std::vector>();
  }

  const TextFile& text_;
  const Schema& schema_;
  const Workers& workers_;
  JsonCursor cursor_;
  std::vector<std::string> paths_;
  std::vector<List> lists_;
};

}  // namespace

bool is_named_json_lines(std::filesystem::path path) {
  const auto ends_in = [&](std::string_view wanted) {
    const std::string extension = path.extension();
    std::string_view rest = extension;
    return skip_prefix(rest, wanted) && rest.empty();
  };
  if (ends_in(".gz") || ends_in(".zst")) path.replace_extension();
  return ends_in(".jsonl") || ends_in(".ndjson");
}

JsonLayout find_json_layout(const TextFile& text, bool is_lines, const std::string& record, const Schema& schema,
                            const Workers& workers) {
  refuse_other_format(text.file, "json");
  const bool is_list = JsonCursor(text.file, text.start, workers).peek() == '[';
  if (record.empty() && !is_list && is_lines) return {Form::lines, text.start};
  return LayoutSearch(text, schema, workers).find(record);
}

}  // namespace bwchain
