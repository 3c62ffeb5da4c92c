#pragma once

#include <memory>

#include "runtime/io/documents/named_cells.h"

namespace bwchain {

/// Parses records into cells, for one thread. The values of a nested object are the columns `outer.inner`.
class JsonRecordParser {
 public:
  /// A schema without fields lets it list all columns.
  JsonRecordParser(const Schema& schema, const std::string& file);
  ~JsonRecordParser();

  /// `text` has `padding` bytes behind it. If it is no JSON object, the row has a fault.
  CellRow& parse(std::string_view text, std::uint64_t place);
  static constexpr std::size_t padding = 64;

  const NamedCells& cells() const;

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

/// The text of a JSON string in its quotes, or nothing if it is none.
std::optional<std::string> parse_json_string(std::string_view quoted);

}  // namespace bwchain
