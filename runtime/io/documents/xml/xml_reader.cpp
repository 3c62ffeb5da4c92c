#include "runtime/io/documents/xml/xml_reader.h"

#include "runtime/io/documents/xml/xml_outline.h"
#include "runtime/io/documents/xml/xml_records.h"
#include "runtime/io/text_file.h"

namespace bwchain {
namespace {

class XmlFile {
 public:
  XmlFile(TextFile text, const FileOptions& options, const Schema& schema, const Workers& workers)
      : text_(std::move(text)), schema_(schema), workers_(workers), record_(options.record) {
    refuse_other_format(text_.file, "xml");
    if (record_.empty()) record_ = likely_record();
  }

  const std::string& name() const { return text_.file.name(); }

  /// Gives `finish` the records once they have all gone by.
  template <typename Finish>
  void scan(const TakeRow& take, const Progress& progress, Finish finish) const {
    XmlRecords records(record_, schema_, name(), take);
    if (!record_.empty()) parse(records, progress);
    if (records.count() == 0 && !record_.empty()) require_no_data();
    finish(records);
  }

 private:
  void parse(XmlHandler& handler, const Progress& progress) const {
    std::uint64_t offset = 0;
    const auto read = [&](std::span<char> block) {
      const std::size_t size = text_.file.read(offset, block.data(), block.size());
      offset += size;
      if (progress && size > 0) progress(static_cast<double>(offset) / static_cast<double>(text_.file.size()));
      return size;
    };
    parse_xml(read, name(), handler, workers_);
  }

  std::string likely_record() const {
    XmlOutline outline(name());
    parse(outline, {});
    return outline.choose_records(schema_);
  }

  /// Tells an empty table from a misspelt name.
  void require_no_data() const {
    const std::string likely = likely_record();
    if (likely.empty()) return;
    throw ProcessError("{} has no element {}; its records may be {}", name(), shown_cell(record_),
                       shown_cell(likely, 200));
  }

  TextFile text_;
  const Schema& schema_;
  const Workers& workers_;
  std::string record_;
};

}  // namespace

ReadSummary read_xml(const std::filesystem::path& file, const FileOptions& options, const Reading& reading) {
  return read_xml(open_text_file(file, "", reading.workers), options, reading);
}

ReadSummary read_xml(TextFile text, const FileOptions& options, const Reading& reading) {
  const XmlFile xml(std::move(text), options, reading.schema, reading.workers);
  const auto scan_again = [&](const TakeRow& take) { xml.scan(take, {}, [](const XmlRecords&) {}); };
  RowConversion conversion({.name = xml.name(), .unit = "record", .presumes_point = true, .scan = scan_again}, options,
                           reading);
  conversion.convert(0, [&](const TakeRow& take) {
    xml.scan(take, reading.progress, [](const XmlRecords& records) {
      if (!records.has_enough) records.cells().require_columns();
    });
  });
  return {conversion.finish()};
}

std::vector<Column> xml_columns(const std::filesystem::path& file, const FileOptions& options, const Workers& workers) {
  const Schema none;
  std::vector<Column> columns;
  XmlFile(open_text_file(file, "", workers), options, none, workers)
      .scan([](CellRow&, std::uint64_t) { return true; }, {},
            [&](const XmlRecords& records) { columns = records.cells().columns(); });
  return columns;
}

}  // namespace bwchain
