#include "runtime/io/text_body.h"

#include "runtime/io/csv/csv_reader.h"
#include "runtime/io/documents/json/json_reader.h"
#include "runtime/io/documents/xml/xml_reader.h"

namespace bwchain {
namespace {

/// The text is UTF-8 by now, whatever its first line says.
void blank_declared_encoding(const TextFile& xml) {
  constexpr std::size_t longest_declaration = 256;
  std::string start = xml.file.read(xml.start, longest_declaration);
  if (!start.starts_with("<?xml")) return;
  start = start.substr(0, start.find("?>"));
  const std::size_t name = start.find("encoding");
  const std::size_t opening = start.find_first_of("\"'", name);
  if (opening == std::string::npos) return;
  const std::size_t closing = start.find(start[opening], opening + 1);
  if (closing != std::string::npos) xml.file.write(xml.start + name, std::string(closing + 1 - name, ' '));
}

}  // namespace

ReadSummary read_text_body(TextBody body, const Reading& reading) {
  const FileOptions& options = body.options;
  TextFile text = as_text(std::move(body.file), options.encoding, body.most_unpacked, reading.workers);
  if (body.format == Endpoint::Format::csv) return read_csv(text, options, reading);
  if (body.format == Endpoint::Format::json) return read_json(text, body.is_json_lines, options, reading);
  if (!options.encoding.empty()) blank_declared_encoding(text);
  return read_xml(std::move(text), options, reading);
}

}  // namespace bwchain
