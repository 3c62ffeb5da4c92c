#include "stdlib/primitives/abap_pattern.h"

#include <algorithm>
#include <utility>

namespace bwchain::abap {
namespace {

using Text = std::string_view;

/// Each with what stands for it inside brackets.
constexpr std::pair<Text, Text> posix_classes[] = {
    {"[:alnum:]", R"(\pL\p{Nd})"},
    {"[:alpha:]", R"(\pL)"},
    {"[:blank:]", R"(\t\p{Zs})"},
    {"[:cntrl:]", R"(\p{Cc})"},
    {"[:graph:]", R"(\pL\pM\pN\pP\pS)"},
    {"[:lower:]", R"(\p{Ll})"},
    {"[:print:]", R"(\P{Cc})"},
    {"[:punct:]", R"([:punct:]\pP)"},
    {"[:space:]", R"([:space:]\pZ)"},
    {"[:unicode:]", R"(\x{100}-\x{10FFFF})"},
    {"[:upper:]", R"(\p{Lu})"},
    {"[:word:]", R"(\pL\p{Nd}_)"},
    {R"(\C)", R"(\x00-\x{10FFFF})"},
    {R"(\l)", R"(\p{Ll})"},
    {R"(\L)", R"(\P{Ll})"},
    {R"(\u)", R"(\p{Lu})"},
    {R"(\U)", R"(\P{Lu})"},
    {R"(\w)", R"(\pL\p{Nd}_)"},
    {R"(\W)", R"(\pC\pM\pS\pZ\p{Nl}\p{No}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po})"}};

/// Cuts a pattern into bytes, escapes, quotations and names of classes.
class Pieces {
 public:
  explicit Pieces(Text pattern) : rest(pattern) {}

  Text take() {
    std::size_t size = 1;
    if (rest.starts_with(R"(\Q)")) {
      size = through(R"(\E)");
    } else if (rest.starts_with('\\')) {
      size = 2;
    } else if (is_in_set && rest.starts_with("[:") && rest.contains(":]")) {
      size = through(":]");
    } else if (!is_in_set && rest.starts_with('[')) {
      size += rest.substr(size).starts_with('^') ? 1 : 0;
      size += rest.substr(size).starts_with(']') ? 1 : 0;
      is_in_set = true;
    } else if (rest.starts_with(']')) {
      is_in_set = false;
    }
    const Text piece = rest.substr(0, size);
    rest.remove_prefix(piece.size());
    return piece;
  }

  std::size_t through(Text end) const { return rest.contains(end) ? rest.find(end) + end.size() : rest.size(); }

  Text rest;
  bool is_in_set = false;
};

}  // namespace

Outcome<std::string> from_posix(Text pattern) {
  std::string out = "(?ms)";
  for (Pieces pieces(pattern); !pieces.rest.empty();) {
    const Text piece = pieces.take();
    // RE2 knows only the edges of ASCII words, and would find one in the middle of `Größe`.
    if (!pieces.is_in_set && piece.size() == 2 && piece[0] == '\\' && Text("<>bB").contains(piece[1]))
      return fault(R"(`{}` in `{}` is outside the ABAP that bwchain runs; match the neighbour, as in `(^|\W)`)", piece,
                   pattern);
    const auto* const known = std::ranges::find(posix_classes, piece, &std::pair<Text, Text>::first);
    if (known == std::end(posix_classes)) {
      out += piece;
    } else {
      out += pieces.is_in_set ? std::string(known->second) : fmt::format("[{}]", known->second);
    }
  }
  return out;
}

std::string from_pcre(Text pattern) {
  std::string out;
  bool is_extended = true;
  for (Pieces pieces(pattern); !pieces.rest.empty();) {
    const bool is_outside = !pieces.is_in_set;
    if (is_outside && (pieces.rest.starts_with("(?x)") || pieces.rest.starts_with("(?-x)"))) {
      is_extended = pieces.rest.starts_with("(?x)");
      pieces.rest.remove_prefix(pieces.through(")"));
    } else if (is_outside && is_extended && pieces.rest.starts_with('#')) {
      pieces.rest.remove_prefix(pieces.through("\n"));
    } else if (const Text piece = pieces.take(); !is_outside || !is_extended || !Text(" \t\n\r").contains(piece)) {
      out += piece;
    }
  }
  return out;
}

}  // namespace bwchain::abap
