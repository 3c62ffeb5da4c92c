#include "runtime/io/documents/xlsx/xlsx_writer.h"

#include "runtime/io/documents/xlsx/sheet_writer.h"
#include "runtime/io/documents/xlsx/zip_archive.h"
#include "runtime/io/documents/xml/xml_text.h"
#include "stdlib/primitives/text.h"

namespace bwchain {
namespace {

constexpr std::string_view package = "http://schemas.openxmlformats.org/package/2006";
constexpr std::string_view relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

std::string content_types() {
  return fmt::format(
      R"({0}<Types xmlns="{1}/content-types"><Default Extension="rels" ContentType="{2}-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)"
      R"(<Override PartName="/xl/workbook.xml" ContentType="{2}-{3}.sheet.main+xml"/>)"
      R"(<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{2}-{3}.worksheet+xml"/>)"
      R"(<Override PartName="/xl/styles.xml" ContentType="{2}-{3}.styles+xml"/></Types>)",
      xml_declaration, package, "application/vnd.openxmlformats", "officedocument.spreadsheetml");
}

/// The type of a relationship serves as its id.
std::string relationship(std::string_view type, std::string_view target) {
  return fmt::format(R"(<Relationship Id="{0}" Type="{1}/{0}" Target="{2}"/>)", type, relationships, target);
}

std::string relationship_list(std::string_view entries) {
  return fmt::format(R"({}<Relationships xmlns="{}/relationships">{}</Relationships>)", xml_declaration, package,
                     entries);
}

std::string workbook(std::string_view sheet, const std::string& file) {
  constexpr std::size_t longest_name = 31;
  if (character_count(sheet) > longest_name || sheet.find_first_of("[]:*?/\\\t\r\n") != std::string_view::npos ||
      sheet.starts_with('\'') || sheet.ends_with('\'')) {
    throw ProcessError(R"(cannot write {}: {} is no name for a sheet, which has at most {} characters, none of )"
                       R"([ ] : * ? / \ and no apostrophe at an end)",
                       file, shown_cell(sheet), longest_name);
  }
  TextBuffer name;
  append_xml_text(name, hex_escaped_text(sheet));
  return fmt::format(R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews><sheets>)"
                     R"(<sheet name="{}" sheetId="1" r:id="worksheet"/></sheets></workbook>)",
                     xml_declaration, sheet_namespace, relationships, fmt::to_string(name));
}

}  // namespace

void write_xlsx(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
                PendingFile& out) {
  std::vector<ZipPart> parts{
      {"[Content_Types].xml", content_types()},
      {"_rels/.rels", relationship_list(relationship("officeDocument", "xl/workbook.xml"))},
      {"xl/workbook.xml", workbook(options.sheet.empty() ? "Sheet1" : options.sheet, out.name())},
      {"xl/_rels/workbook.xml.rels",
       relationship_list(relationship("worksheet", "worksheets/sheet1.xml") + relationship("styles", "styles.xml"))}};
  File sheet = File::scratch(out.name());
  const auto append = [&](std::string_view text) { sheet.append(text); };
  parts.emplace_back("xl/styles.xml", write_sheet(schema, table, out.name(), workers, append));
  parts.emplace_back("xl/worksheets/sheet1.xml", "", &sheet);
  write_zip(parts, workers, out);
}

}  // namespace bwchain
