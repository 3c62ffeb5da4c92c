#pragma once

#include <ANTLRInputStream.h>

#include <algorithm>
#include <string_view>

namespace bwchain::syntax {

/// ANTLR's own stream decodes UTF-8, and would count characters where spans count bytes. The lexer caches
/// its steps only up to DEL, and takes DEL like any byte above it, so DEL stands in for them all.
class ByteStream : public antlr4::ANTLRInputStream {
 public:
  explicit ByteStream(std::string_view text) {
    _data.reserve(text.size());
    for (const unsigned char byte : text) _data.push_back(std::min<char32_t>(byte, 0x7F));
  }
};

}  // namespace bwchain::syntax
