#include "runtime/io/documents/xml/xml_writer.h"

#include <ranges>

#include "compiler/program/values.h"
#include "runtime/io/documents/xml/xml_text.h"

namespace bwchain {
namespace {

struct Tags {
  explicit Tags(std::string_view name)
      : start(fmt::format("<{}>", hex_escaped_name(name))), end(fmt::format("</{}>", hex_escaped_name(name))) {}

  std::string start;
  std::string end;
};

/// The elements from the root down to the record.
std::vector<Tags> path_to_record(std::string_view record, const std::string& file) {
  std::vector<Tags> path;
  for (const auto part : std::views::split(record.empty() ? "record" : record, '/')) {
    const std::string_view name(part);
    if (name.empty() || hex_escaped_name(name) != name) {
      throw ProcessError(R"(cannot write {}: `record:` takes a name such as "item" or "items/item", not {})", file,
                         shown_cell(record));
    }
    path.emplace_back(name);
  }
  if (path.size() == 1) path.emplace(path.begin(), "table");
  return path;
}

}  // namespace

void write_xml(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
               PendingFile& out) {
  std::vector<Tags> around = path_to_record(options.record, out.name());
  const Tags record = around.back();
  around.pop_back();
  const std::vector<const Field*> fields = visible_fields(schema);
  const auto tags = fields | std::views::transform([](const Field* field) { return Tags(field->name); }) |
                    std::ranges::to<std::vector>();
  const auto format = [&](std::span<const Row> rows, TextBuffer& text) {
    std::string value;
    for (const Row& row : rows) {
      text.append(std::string_view("  "));
      text.append(record.start);
      for (const auto& [field, tag] : std::views::zip(fields, tags)) {
        value.clear();
        print_value(value, read_field(*field, row), field->type);
        if (!fits_xml(value)) {
          throw ProcessError("cannot write {}: XML has no way to spell the control character in {} of field {}",
                             out.name(), shown_cell(value), field->name);
        }
        text.append(tag.start);
        append_xml_text(text, value);
        text.append(tag.end);
      }
      text.append(record.end);
      text.push_back('\n');
    }
  };
  out.append(xml_declaration);
  for (const Tags& tag : around) out.append(tag.start + '\n');
  write_rows(table, workers, format, [&](std::string_view text) { out.append(text); });
  for (const Tags& tag : around | std::views::reverse) out.append(tag.end + '\n');
}

}  // namespace bwchain
