#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/source/source_file.h"

/// An ABAP file as written. Names and keywords are in lower case.
namespace bwchain::abap {

struct Term;

/// Keywords and operands, in their order.
class Terms {
 public:
  Terms(std::span<const Term> all);
  Terms(const std::vector<Term>& all);

  bool has(std::string_view keyword) const;
  /// All that follows the first such keyword; nothing if there is none.
  Terms from(std::string_view keyword) const;
  /// The operands at the front, up to the next keyword.
  std::span<const Term> operands() const;
  /// The operand directly behind a keyword, or null.
  const Term* after(std::string_view keyword) const;
  /// The first operand, which is there.
  const Term& subject() const;

  std::span<const Term> all() const;

 private:
  const Term* first_;
  std::size_t count_;
};

struct Term {
  enum class Kind : std::uint8_t {
    keyword,
    name,         ///< With its components, as in `row-amount`. An offset and a length are `pair`s of those names.
    table_body,   ///< name[]
    declaration,  ///< DATA(name) or FIELD-SYMBOL(<name>)
    number,
    text,         ///< 'value'
    string,       ///< `value`, or a literal part of a template.
    template_,    ///< Its parts are strings and `embedded`s.
    embedded,     ///< A value, and its options as `pair`s.
    pair,         ///< text = parts[0]
    list,         ///< (a, b), or a row of a VALUE.
    call,         ///< text( parts )
    constructor,  ///< `text` is VALUE or its like, parts[0] names the type, and the rest is as written.
    line,         ///< parts[0][ the others ], and `text` is the components behind that.
    operation,    ///< `text` is the operator. Comparisons are = <> < <= > >=, and the sign is "negative".
  };

  Kind kind = Kind::keyword;
  std::string text;
  Span span;
  std::vector<Term> parts;
  bool is_bracketed = false;
  bool is_escaped = false;  ///< With `@`.

  Terms terms() const { return parts; }
  /// The value of the `pair` of that name among its parts, or null.
  const Term* argument(std::string_view name) const;
};

struct Statement {
  std::string verb;  ///< Its first keyword, or the sign of an assignment; "call" for a call of a method.
  Span span;
  std::vector<Term> words;  ///< All but the verb.
  std::vector<Statement> body;
  /// The ELSEIF, ELSE, WHEN and CATCH parts of a block, each with its body.
  std::vector<Statement> branches;

  Terms terms() const { return words; }
};

struct Routine {
  std::string name;  ///< Of its METHOD or FORM; empty if it has no frame.
  Span span;
  std::vector<Statement> body;
};

struct File {
  std::vector<Statement> globals;
  std::vector<Routine> routines;
};

/// As messages show a keyword.
std::string in_capitals(std::string_view word);

template <typename Visit>
void walk(const Term& term, const Visit& visit) {
  visit(term);
  for (const Term& part : term.parts) walk(part, visit);
}

/// Visits each statement before those inside it.
template <typename Visit>
void walk(std::span<const Statement> block, const Visit& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    walk(std::span(statement.body), visit);
    walk(std::span(statement.branches), visit);
  }
}

}  // namespace bwchain::abap
