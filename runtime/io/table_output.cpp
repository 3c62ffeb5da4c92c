#include "runtime/io/table_output.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

#include "compiler/program/values.h"
#include "runtime/io/csv/csv_writer.h"
#include "runtime/io/file_options.h"
#include "runtime/io/literal_cells.h"
#include "runtime/io/row_text.h"
#include "stdlib/primitives/table_line.h"
#include "stdlib/primitives/text.h"

namespace bwchain {
namespace {

void print_literal(const Schema& schema, const ReadableTable& table, const Workers& workers, const TextSink& out) {
  const std::vector<const Field*> fields = visible_fields(schema);
  const auto heading = [&](std::size_t column) { return literal_text(fields[column]->name); };

  std::vector widths_by_worker(workers.count(), std::vector<std::size_t>(fields.size()));
  visit_rows(table, workers, [&](std::span<const Row> rows, unsigned worker) {
    for (const auto& [field, width] : std::views::zip(fields, widths_by_worker[worker])) {
      std::size_t widest = width;
      for (const Row& row : rows) widest = std::max(widest, character_count(literal_cell(*field, row)));
      width = widest;
    }
  });
  std::vector<std::size_t> widths(fields.size());
  for (std::size_t column = 0; column < fields.size(); ++column) {
    widths[column] = character_count(heading(column));
    for (const auto& found : widths_by_worker) widths[column] = std::max(widths[column], found[column]);
  }

  const auto append_line = [&](TextBuffer& text, auto cell_at) {
    append_table_line(text, widths, cell_at);
    text.push_back('\n');
  };
  TextBuffer header;
  append_line(header, heading);
  out({header.data(), header.size()});
  const auto format = [&](std::span<const Row> rows, TextBuffer& text) {
    for (const Row& row : rows)
      append_line(text, [&](std::size_t column) { return literal_cell(*fields[column], row); });
  };
  write_rows(table, workers, format, out);
}

std::string json_text(std::string_view text) {
  const auto needs_escape = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
  return std::ranges::any_of(text, needs_escape) ? nlohmann::json(text).dump() : '"' + std::string(text) + '"';
}

std::string json_value(Datum value, Type type) {
  if (type.is_text()) return json_text(value.text());
  if (type.is_number() || type.kind == Kind::boolean) return printed(value, type);
  if ((type.kind == Kind::date || type.kind == Kind::timestamp) && is_initial(value, type)) return "null";
  return '"' + printed(value, type) + '"';
}

void print_json(const Schema& schema, const ReadableTable& table, bool as_lines, const Workers& workers,
                const TextSink& out) {
  const std::vector<const Field*> fields = visible_fields(schema);
  std::vector<std::string> labels;
  labels.reserve(fields.size());
  for (const Field* field : fields) labels.push_back((labels.empty() ? "" : ", ") + json_text(field->name) + ": ");
  const auto format = [&](std::span<const Row> rows, TextBuffer& text) {
    for (const Row& row : rows) {
      text.append(std::string_view(as_lines ? "{" : ",\n  {"));
      for (const auto& [field, label] : std::views::zip(fields, labels)) {
        text.append(label);
        text.append(json_value(read_field(*field, row), field->type));
      }
      text.append(std::string_view(as_lines ? "}\n" : "}"));
    }
  };
  if (as_lines) return write_rows(table, workers, format, out);
  // Which piece has the first row shows only when they are written, so that row loses its comma here.
  bool has_rows = false;
  out("[");
  write_rows(table, workers, format,
             [&](std::string_view text) { out(text.substr(std::exchange(has_rows, true) ? 0 : 1)); });
  out(has_rows ? "\n]\n" : "]\n");
}

}  // namespace

void print_table(const Schema& schema, const ReadableTable& table, OutputFormat format, const Workers& workers,
                 const TextSink& out) {
  switch (format) {
    case OutputFormat::table: return print_literal(schema, table, workers, out);
    case OutputFormat::csv: return write_csv(schema, table, {}, workers, out);
    case OutputFormat::json: return print_json(schema, table, false, workers, out);
    case OutputFormat::json_lines: return print_json(schema, table, true, workers, out);
  }
}

}  // namespace bwchain
