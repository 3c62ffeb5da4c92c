#pragma once

#include <string>
#include <string_view>

#include "runtime/io/row_text.h"

/// Text as XML and workbooks spell it. Both write a character that has no place otherwise as `_x000D_`.
namespace bwchain {

constexpr std::string_view xml_declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// Whether XML can hold all of its characters.
bool fits_xml(std::string_view text);

/// Escapes a text that fits, for an element or an attribute in double quotes.
void append_xml_text(TextBuffer& out, std::string_view text);

/// With hex escapes for the characters that XML cannot hold, or that the name of an element cannot.
std::string hex_escaped_text(std::string_view text);
std::string hex_escaped_name(std::string_view name);

/// `text` itself, or a view of `scratch`.
std::string_view without_hex_escapes(std::string_view text, std::string& scratch);

}  // namespace bwchain
