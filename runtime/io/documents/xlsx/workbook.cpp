#include "runtime/io/documents/xlsx/workbook.h"

#include <charconv>
#include <map>

#include "runtime/io/documents/table_choice.h"
#include "runtime/io/documents/xml/xml_text.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

constexpr std::uint32_t letters = 26;

using Start = std::function<void(std::string_view name, XmlAttributes attributes)>;
using End = std::function<void(std::string_view name, std::string_view text)>;

void parse_part(const ZipArchive& archive, const std::string& part, Start start, End end = {}) {
  struct Handler : XmlHandler {
    void start(std::string_view name, XmlAttributes attributes) override { on_start(name, attributes); }
    void end(std::string_view name, std::string_view text) override {
      if (on_end) on_end(name, text);
    }

    Start on_start;
    End on_end;
  } handler;
  handler.on_start = std::move(start);
  handler.on_end = std::move(end);
  archive.parse(part, handler);
}

bool is_true(std::string_view flag) { return flag == "1" || flag == "true"; }

File open_zip(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  constexpr std::size_t directory_is_within = 1 << 20;
  File file = File::open(path);
  if (file.size() == 0) throw ProcessError("{} is empty", file.name());
  refuse_other_format(file, "xlsx");
  const std::string magic = file.read(0, 4);
  if (magic.starts_with("PK")) return file;
  if (magic != "\xD0\xCF\x11\xE0") {
    throw ProcessError("{} is not an xlsx workbook; if it is text under that name, see `csv(...)`", file.name());
  }
  const std::string ends = file.read(0, directory_is_within) +
                           file.read(file.size() - std::min(file.size(), directory_is_within), directory_is_within);
  if (ends.contains("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"sv)) {
    throw ProcessError("{} is encrypted; save it without a password", file.name());
  }
  throw ProcessError("{} is in the old .xls format; save it as .xlsx", file.name());
}

struct Relationship {
  std::string type;  ///< The last word of its address, which the strict and the usual form of the format share.
  std::string part;
};

/// By their ids.
std::map<std::string, Relationship> relationships_of(const ZipArchive& archive, const std::filesystem::path& part) {
  const std::string list = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
  std::map<std::string, Relationship> relationships;
  if (!archive.has(list)) return relationships;
  parse_part(archive, list, [&](std::string_view name, XmlAttributes attributes) {
    if (name != "Relationship") return;
    const std::string_view type = attribute(attributes, "Type");
    const std::filesystem::path target = part.parent_path() / attribute(attributes, "Target");
    relationships[std::string(attribute(attributes, "Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                               target.lexically_normal().relative_path()};
  });
  return relationships;
}

std::string main_part(const ZipArchive& archive) {
  for (const auto& [id, related] : relationships_of(archive, "")) {
    if (related.type != "officeDocument") continue;
    if (!related.part.ends_with(".bin")) return related.part;
    throw ProcessError("{} is in the binary .xlsb format; save it as .xlsx", archive.name());
  }
  if (archive.has("content.xml")) throw ProcessError("{} is an OpenDocument file; save it as .xlsx", archive.name());
  throw ProcessError("{} is a zip archive, but not a workbook", archive.name());
}

std::vector<CellStyle> read_styles(const ZipArchive& archive, const std::string& part) {
  std::map<std::uint32_t, NumberFormat> formats;
  std::vector<CellStyle> styles;
  std::string list;
  const auto is_list = [](std::string_view name) { return name == "numFmts" || name == "cellXfs"; };
  const auto start = [&](std::string_view name, XmlAttributes attributes) {
    const std::uint32_t id = parse_index(attribute(attributes, "numFmtId")).value_or(0);
    if (is_list(name)) list = name;
    if (name == "numFmt" && list == "numFmts") formats[id] = NumberFormat::of_code(attribute(attributes, "formatCode"));
    if (name == "xf" && list == "cellXfs") {
      styles.emplace_back(formats.contains(id) ? formats[id] : NumberFormat::built_in(id),
                          is_true(attribute(attributes, "quotePrefix")));
    }
  };
  parse_part(archive, part, start, [&](std::string_view name, std::string_view) {
    if (is_list(name)) list.clear();
  });
  return styles;
}

void read_texts(Workbook& book, const std::string& part) {
  RichText rich;
  const auto end = [&](std::string_view name, std::string_view text) {
    rich.end(name, text);
    if (name != "si") return;
    book.texts.push_back(book.text_bytes.copy(rich.text()));
    rich.clear();
  };
  parse_part(book.archive, part, [&](std::string_view name, XmlAttributes) { rich.start(name); }, end);
}

}  // namespace

Workbook::Workbook(const std::filesystem::path& path, const Workers& workers) : archive(open_zip(path), workers) {
  const std::string part = main_part(archive);
  std::map<std::string, Relationship> related = relationships_of(archive, part);
  parse_part(archive, part, [&](std::string_view name, XmlAttributes attributes) {
    if (name == "workbookPr") counts_from_1904 |= is_true(attribute(attributes, "date1904"));
    if (name != "sheet") return;
    const Relationship& sheet = related[std::string(attribute(attributes, "id"))];
    const std::string_view state = attribute(attributes, "state");
    std::string scratch;
    if (sheet.type != "worksheet") return;
    sheets.emplace_back(std::string(without_hex_escapes(attribute(attributes, "name"), scratch)), sheet.part,
                        state == "hidden" || state == "veryHidden");
  });
  if (sheets.empty()) throw ProcessError("{} is not a workbook with a sheet of cells", archive.name());
  for (const auto& [id, other] : related) {
    if (other.type == "styles") styles = read_styles(archive, other.part);
    if (other.type == "sharedStrings" && archive.has(other.part)) read_texts(*this, other.part);
  }
}

void RichText::end(std::string_view element, std::string_view text) {
  if (element == "t" && !is_phonetic_) text_ += without_hex_escapes(text, scratch_);
  if (element == "rPh") is_phonetic_ = false;
}

std::optional<std::uint32_t> parse_index(std::string_view text) {
  std::uint32_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  return error == std::errc() && end == text.end() ? std::optional(index) : std::nullopt;
}

std::string column_letters(std::uint32_t column) {
  return (column < letters ? "" : column_letters(column / letters - 1)) + static_cast<char>('A' + column % letters);
}

std::uint32_t take_column(std::string_view& reference) {
  std::uint32_t column = 0;
  while (!reference.empty() && reference.front() >= 'A' && reference.front() <= 'Z' && column <= max_sheet_columns) {
    column = column * letters + (reference.front() - 'A' + 1);
    reference.remove_prefix(1);
  }
  return column;
}

}  // namespace bwchain
