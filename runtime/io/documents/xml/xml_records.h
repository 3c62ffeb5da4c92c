#pragma once

#include "runtime/io/documents/named_cells.h"
#include "runtime/io/documents/xml/xml_parser.h"

namespace bwchain {

/// Makes a row of each record element. A column is the path from there to an attribute or an element without children,
/// such as `price/currency` or `../header/number`.
class XmlRecords : public XmlHandler {
 public:
  /// `record` is the end of the path of those elements, or all of it if it starts with a slash. They must all have one
  /// path, unless it starts with `*/`.
  XmlRecords(std::string_view record, const Schema& schema, const std::string& file, TakeRow take);

  void start(std::string_view name, XmlAttributes attributes) override;
  void end(std::string_view name, std::string_view text) override;

  std::uint64_t count() const { return count_; }
  const NamedCells& cells() const { return cells_; }

 private:
  /// A column that lies outside the record, below one of the elements around it.
  struct Outer {
    std::string column;
    std::size_t levels_up = 0;
    std::size_t levels_down = 0;
    /// By the depth of the open element below which it stood, as long as that is open.
    std::multimap<std::size_t, std::string> values;
  };

  void enter(std::string_view name);
  void leave();
  bool is_record() const;
  void start_record();
  void take_value(std::string_view text);
  void take_outer_value(std::string_view text);
  void set(std::string_view column, std::string_view text);

  const Schema& schema_;
  std::string file_;
  TakeRow take_;
  NamedCells cells_;
  std::string wanted_path_;
  bool is_from_root_ = false;
  bool takes_any_path_ = false;
  std::vector<Outer> outers_;

  std::string path_;
  std::string scratch_;
  struct Level {
    std::size_t start;           ///< Of its name in the path, at the slash.
    std::uint64_t count_before;  ///< Of the records.
  };
  std::vector<Level> levels_;
  bool is_leaf_ = false;
  std::string record_path_;
  std::size_t record_depth_ = 0;
  bool is_in_record_ = false;
  std::uint64_t count_ = 0;
};

}  // namespace bwchain
