#include "runtime/io/documents/json/json_record.h"

#include <simdjson.h>

#include "runtime/io/documents/json/odata_values.h"
#include "runtime/io/text_file.h"

namespace bwchain {

namespace json = simdjson::ondemand;

static_assert(JsonRecordParser::padding >= simdjson::SIMDJSON_PADDING);

namespace {

/// The parser's own test would refuse numbers that no double holds.
bool is_json_number(std::string_view text) {
  skip_prefix(text, "-");
  const std::string_view whole = take_digits(text);
  if (whole.empty() || (whole.size() > 1 && whole.front() == '0')) return false;
  if (text.empty()) return true;
  if (skip_prefix(text, ".") && take_digits(text).empty()) return false;
  if (!skip_prefix(text, "e")) return text.empty();
  if (!skip_prefix(text, "+")) skip_prefix(text, "-");
  return !take_digits(text).empty() && text.empty();
}

}  // namespace

class JsonRecordParser::Parser {
 public:
  Parser(const Schema& schema, const std::string& file) : cells(schema, file), schema_(schema) {
    const auto is_path = [](const Field& field) { return field.column.contains('.') || field.name.contains('.'); };
    wants_nested_ = schema.size() == 0 || std::ranges::any_of(schema.fields(), is_path);
  }

  /// Gives the fault of the record as a whole, if it has one.
  std::string parse(std::string_view text) {
    path_.clear();
    try {
      json::document record = parser_.iterate(text.data(), text.size(), text.size() + padding);
      if (record.type() == json::json_type::object) {
        take_members(record.get_object(), 1);
        if (record.at_end()) return {};
        return fmt::format("more follows the record in {}", shown(text));
      }
    } catch (const simdjson::simdjson_error& error) {
      if (const std::optional<BadBytes> bad = find_bad_bytes(text)) return bad->cause;
      return fmt::format("{} is not JSON: {}", shown(text), cause_of(error.error()));
    }
    return fmt::format("{} is no record, which is an object in braces", shown(text));
  }

  NamedCells cells;

 private:
  static std::string shown(std::string_view text) {
    return shown_cell(text.substr(0, text.find_last_not_of("\r\n") + 1), 160);
  }

  static std::string cause_of(simdjson::error_code error) {
    switch (error) {
      case simdjson::UNCLOSED_STRING: return "a quote is never closed";
      case simdjson::UNESCAPED_CHARS: return "a text holds a line break or tab that is not escaped";
      case simdjson::STRING_ERROR: return "a text has a wrong escape";
      case simdjson::DEPTH_ERROR: return fmt::format("values are nested more than {} deep", max_nesting);
      case simdjson::NUMBER_ERROR:
      case simdjson::INCORRECT_TYPE: return "a value is no number, text, `true`, `false` or `null`";
      default: return "a comma, colon, quote or bracket is missing or misplaced";
    }
  }

  void take_members(json::object object, std::size_t depth) {
    if (depth > max_nesting) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    const std::size_t outer = path_.size();
    for (json::field member : object) {
      std::string_view key = member.escaped_key();
      if (key.contains('\\')) key = member.unescaped_key();
      if (outer > 0) key = path_.replace(outer, std::string::npos, key);
      take_value(cells.find(key), member.value(), depth);
    }
    path_.resize(outer);
  }

  void take_value(NamedCells::Name& name, json::value value, std::size_t depth) {
    switch (const json::json_type type = value.type()) {
      case json::json_type::string:
        if (!name.fields.empty()) take_text(name, value.get_string());
        return;
      case json::json_type::number: {
        std::string_view digits = value.raw_json_token();
        while (static_cast<unsigned char>(digits.back()) <= ' ') digits.remove_suffix(1);
        if (!is_json_number(digits)) break;
        return cells.set(name, CellKind::typed, digits);
      }
      case json::json_type::boolean:
        return cells.set(name, CellKind::typed, value.get_bool().value() ? "true" : "false");
      case json::json_type::null:
        if (!value.is_null().value()) break;
        return cells.set(name, CellKind::typed, "");
      case json::json_type::array:
      case json::json_type::object: return take_nested(name, value, type == json::json_type::object, depth);
      default: break;
    }
    throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  }

  void take_nested(NamedCells::Name& name, json::value value, bool is_object, std::size_t depth) {
    name.is_nested = true;
    if (!name.fields.empty()) {
      cells.set(name, CellKind::fault,
                is_object
                    ? fmt::format("it is an object; name one of its values, as in `column \"{}.name\"`", name.text)
                    : "it is a list, where one value belongs");
    }
    if (!is_object || !wants_nested_) return;
    const std::size_t outer = path_.size();
    path_.assign(name.text).push_back('.');
    take_members(value.get_object(), depth + 1);
    path_.resize(outer);
  }

  void take_text(const NamedCells::Name& name, std::string_view text) {
    if (text.starts_with("/Date(") || text.starts_with("PT")) [[unlikely]] {
      const auto holds_text = [&](std::uint32_t field) { return schema_[field].type.is_text(); };
      const std::optional<std::string> iso = odata_as_iso(text);
      if (iso && std::ranges::none_of(name.fields, holds_text)) return cells.set(name, CellKind::typed, *iso);
    }
    cells.set(name, CellKind::text, text);
  }

  const Schema& schema_;
  bool wants_nested_ = false;
  json::parser parser_;
  std::string path_;  ///< Of the object that is being read, with a dot at its end.
};

JsonRecordParser::JsonRecordParser(const Schema& schema, const std::string& file)
    : parser_(std::make_unique<Parser>(schema, file)) {}

JsonRecordParser::~JsonRecordParser() = default;

CellRow& JsonRecordParser::parse(std::string_view text, std::uint64_t place) {
  parser_->cells.start_record(place);
  CellRow& row = parser_->cells.row();
  if (std::string fault = parser_->parse(text); !fault.empty()) {
    row.clear();
    row.fault = std::move(fault);
  }
  return row;
}

const NamedCells& JsonRecordParser::cells() const { return parser_->cells; }

std::optional<std::string> parse_json_string(std::string_view quoted) {
  const simdjson::padded_string padded(quoted);
  json::parser parser;
  json::document document;
  std::string_view text;
  if (parser.iterate(padded).get(document) || document.get_string().get(text)) return std::nullopt;
  return std::string(text);
}

}  // namespace bwchain
