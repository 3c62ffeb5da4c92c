#pragma once

#include "compiler/assist/landmarks.h"
#include "compiler/syntax/token.h"

namespace bwchain::assist {

/// Tells where each line starts, as the tokens of a script that parses are written one by one.
class Indentation {
 public:
  /// `tokens` have been through `apply_layout`.
  Indentation(std::vector<syntax::Token> tokens, const Landmarks& landmarks);

  /// For a line that starts with the next token, and for a comment line above that.
  std::size_t of_line() const;
  std::size_t of_comment() const;

  /// Whether the next token is the first of a statement.
  bool starts_statement() const;

  /// The next token, which is no line end, has been written at `column` of a line that starts at `indent`.
  void pass(std::size_t indent, std::size_t column, bool ends_line);

 private:
  struct Level {
    bool is_block = true;
    std::size_t inner = 0;
    std::size_t closer = 0;
    std::size_t statement = 0;  ///< The indent of the line on which the current one starts.
    bool in_select = false;
  };

  bool closes() const;
  void skip_line_ends();

  std::vector<syntax::Token> tokens_;
  std::vector<bool> in_header_;  ///< By token: whether its statement goes on to open a block.
  const Landmarks& landmarks_;
  std::size_t next_ = 0;
  std::vector<Level> levels_{1};
};

}  // namespace bwchain::assist
