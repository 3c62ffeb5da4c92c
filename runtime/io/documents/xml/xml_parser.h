#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/table/parallel.h"

namespace bwchain {

struct XmlAttribute {
  std::string_view name;
  std::string_view value;
  std::string_view space;  ///< The address of its namespace.
};

using XmlAttributes = std::span<const XmlAttribute>;

/// Empty if there is none of this name.
std::string_view attribute(XmlAttributes attributes, std::string_view name);

/// Is told a document as it goes by. Names come without their prefix, and all text as UTF-8.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;

  virtual void start(std::string_view name, XmlAttributes attributes) = 0;

  /// `text` is what has stood since the last tag.
  virtual void end(std::string_view name, std::string_view text) = 0;

  /// Set to hear no more.
  bool has_enough = false;
};

/// Fills the start of a block and says how much that is, which is zero at the end.
using ReadBytes = std::function<std::size_t(std::span<char> block)>;

/// Opens nothing that the document refers to, and refuses one that declares entities. Faults throw a `ProcessError`
/// that starts with `name`.
void parse_xml(const ReadBytes& read, const std::string& name, XmlHandler& handler, const Workers& workers);

}  // namespace bwchain
