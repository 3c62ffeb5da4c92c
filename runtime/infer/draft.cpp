#include "runtime/infer/draft.h"

#include <algorithm>

#include "compiler/source/characters.h"
#include "compiler/syntax/parse.h"
#include "stdlib/primitives/cells.h"

namespace bwchain::inference {
namespace {

constexpr std::size_t most_fields = 5'000;

/// In backticks if it is a reserved word.
std::string written_name(const std::string& name) {
  const SourceFile trial("", {}, fmt::format("const {} = 0", name));
  Diagnostics mistakes;
  return parse(trial, mistakes) ? name : fmt::format("`{}`", name);
}

std::string comment_text(std::string_view text) {
  std::string comment = "# ";
  append_visibly(comment, text);
  return comment;
}

std::string field_text(const Field& field) {
  std::string text = fmt::format("{}{}: {}", field.is_key() ? "key " : "", written_name(field.name), field.type);
  if (!field.column.empty()) text += " column " + quoted_text(field.column);
  return text;
}

}  // namespace

std::string Names::take(std::string_view text, std::string_view noun) {
  constexpr std::size_t longest = 60;
  std::string stem;
  while (!text.empty() && stem.size() < longest) {
    const Character next = first_character(text);
    if (next.fits_in_name() && next.printable()) {
      stem += lower_case(text.substr(0, next.size));
    } else if (!stem.empty() && !stem.ends_with('_')) {
      stem += '_';
    }
    text.remove_prefix(next.size);
  }
  while (stem.ends_with('_')) stem.pop_back();
  if (std::ranges::all_of(stem, is_cell_digit)) stem = fmt::format("{}{}{}", noun, stem.empty() ? "" : "_", stem);
  std::string name = stem;
  for (int number = 2; !taken_.insert(name).second; ++number) name = fmt::format("{}_{}", stem, number);
  return name;
}

Names data_source_field_names() { return Names({"request", "record"}); }
Names store_field_names() { return Names({"request", "record", "recordmode"}); }

std::string quoted_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (const std::size_t escape = std::string_view("\n\r\t\\\"").find(c); escape != std::string_view::npos) {
      quoted += {'\\', R"(nrt\")"[escape]};
    } else {
      quoted.append(c == '{' || c == '}' ? 2 : 1, c);
    }
  }
  return quoted + '"';
}

std::string Draft::text() const {
  if (fields.empty()) throw ProcessError("there is no field to declare for {}", name);
  if (fields.size() > most_fields) {
    throw ProcessError("{} would have {} fields, and a table may have {}", name, fields.size(), most_fields);
  }
  std::string text;
  for (const std::string& comment : comments) text += comment_text(comment) + '\n';
  text += fmt::format("{} {} {{\n", kind, written_name(name));
  for (const std::string& setting : settings) text += fmt::format("  {}\n", setting);
  if (!settings.empty()) text += '\n';
  for (const auto& [field, comment, measure] : fields) {
    text += "  " + field_text(field);
    if (!field.measured_in.empty()) text += fmt::format(" {} {}", measure, written_name(field.measured_in));
    if (!comment.empty()) text += "  " + comment_text(comment);
    text += '\n';
  }
  return text + "}\n";
}

}  // namespace bwchain::inference
