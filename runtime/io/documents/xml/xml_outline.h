#pragma once

#include <deque>
#include <map>

#include "runtime/io/documents/table_choice.h"
#include "runtime/io/documents/xml/xml_parser.h"

namespace bwchain {

/// Whether an attribute holds data, unlike `xsi:nil` and `xsi:type`.
bool is_data(const XmlAttribute& attribute);

bool is_white_space(std::string_view text);

/// The kinds of element that a document has, to tell which of them are its records.
class XmlOutline : public XmlHandler {
 public:
  explicit XmlOutline(std::string file) : file_(std::move(file)) {}

  void start(std::string_view name, XmlAttributes attributes) override;
  void end(std::string_view name, std::string_view text) override;

  /// The path from the root of those that have the fields, or of those with most values if the schema has none. It is
  /// empty if the document holds no data.
  std::string choose_records(const Schema& schema) const;

 private:
  /// All elements or attributes with one path.
  struct Kind {
    std::string name;
    Kind* parent = nullptr;
    std::map<std::string, Kind*, std::less<>> children;
    std::size_t count = 0;
    std::size_t last_parent = 0;  ///< Which of the parents had the latest.
    bool repeats = false;
    bool has_elements = false;
    bool has_text = false;
  };

  Kind& meet(std::string_view name);
  static std::string path_of(const Kind& kind);
  static void add_columns(const Kind& kind, const std::string& prefix, std::vector<std::string>& columns);

  std::string file_;
  std::deque<Kind> kinds_{Kind{.count = 1}};
  Kind* open_ = &kinds_.front();
  bool has_data_ = false;
};

}  // namespace bwchain
