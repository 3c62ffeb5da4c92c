#pragma once

#include <string>

#include "compiler/syntax/parse.h"

namespace bwchain {

/// A text, parsed, with all that its tree points into.
struct Parsed {
  explicit Parsed(std::string text) : file("a.chain", ".", std::move(text)), script(parse(file, diagnostics)) {}

  SourceFile file;
  Diagnostics diagnostics;
  std::optional<ast::Script> script;
};

/// An expression in prefix form, such as `(+ a (* b 2))`.
std::string shape(const ast::Expression& expression);

/// The top-level statements of `text` in the same style, joined by "; "; or its diagnostics.
std::string statements(const std::string& text);

/// The shape of the expression `text`.
std::string value(const std::string& text);

/// The diagnostics of `text` as `line:id`, joined by blanks.
std::string mistakes(const std::string& text);

}  // namespace bwchain
