#pragma once

#include <string_view>

/// Where one entry at a prompt ends and the next begins.
namespace bwchain {

/// Whether a script would take `line` as more of the text's last statement, as it does an `else` or a `where`.
bool goes_on_with(std::string_view text, std::string_view line);

bool starts_declaration(std::string_view text);

}  // namespace bwchain
