#include <algorithm>

#include "compiler/source/characters.h"
#include "compiler/syntax/abap/sentences.h"

namespace bwchain::abap {
namespace {

constexpr Mistake outside_subset{"abap-outside-subset", "{} is outside the ABAP that bwchain runs"};

struct Construct {
  std::vector<std::string_view> words;  ///< Any of these tells it.
  std::string_view name;
  std::string_view way_round;
};

constexpr std::string_view as_function = "write it as a `function` of the script, and call that with CALL FUNCTION";
constexpr std::string_view as_view = "declare a `view` in the script that does this, and select from the view";

const std::vector<Construct> by_first_word{
    {{"class", "interface", "methods", "class-methods", "create"}, "a class or object of your own", as_function},
    {{"perform"},
     "PERFORM",
     "put the statements of the subroutine here, or write it as a `function` of the script and use CALL FUNCTION"},
    {{"define"}, "a macro", "put its statements where it is used"},
    {{"include"}, "an include program", "paste its text here"},
    {{"tables"}, "a table work area", "declare it with DATA, and name it after INTO"},
    {{"write"}, "WRITE", "it depends on the user's settings; use a string template, UNPACK or an assignment"},
    {{"message"}, "MESSAGE", "append to MONITOR, and to end the load raise CX_RSROUT_ABORT"},
    {{"update", "commit", "rollback", "exec", "export", "import", "open", "submit"},
     "access to anything but the warehouse",
     "a routine only reads stores; load the data with a DataSource, or write it with a DTP"},
    {{"sum"}, "SUM", "add up in the loop, or use COLLECT"},
    {{"search"}, "SEARCH", "use FIND or CS"},
    {{"on"}, "ON CHANGE OF", "compare with a variable that keeps the previous value"},
    {{"get"}, "GET", "use sy-datum and sy-uzeit for the time, and a field symbol for a reference"},
    {{"cleanup"}, "CLEANUP", "put its statements in the CATCH block"}};

const std::vector<Construct> by_any_word{
    {{"join"}, "a join", as_view},
    {{"group", "having"}, "GROUP BY", "use COLLECT or AT END OF, or for a SELECT a `view` of the script"},
    {{"exists", "union"}, "a subquery or union", as_view},
    {{"new", "cast", "ref", "?="}, "an object or data reference", as_function},
    {{"reference"}, "a data reference", "use ASSIGNING with a field symbol"},
    {{"reduce", "filter", "let"}, "REDUCE, FILTER or LET", "write it as a LOOP, or with a variable"},
    {{"components"}, "a secondary key", "leave it out: repeated searches by any fields are hashed"},
    {{"package"}, "PACKAGE SIZE", "select all rows at once"},
    {{"client", "bypassing", "connection"}, "an addition for the database", "leave it out"},
    {{"byte"}, "byte processing", "work on characters; CL_ABAP_CHAR_UTILITIES has the usual control characters"},
    {{"tables", "changing"},
     "a TABLES or CHANGING parameter",
     "a `function` of the script takes values and gives one"}};

const Construct* known_construct(const Sentence& sentence, std::size_t token) {
  for (const Construct& construct : by_first_word) {
    if (std::ranges::contains(construct.words, sentence.word(0))) return &construct;
  }
  for (const Construct& construct : by_any_word) {
    for (std::size_t at = token - std::min<std::size_t>(token, 2); at < sentence.tokens.size(); ++at) {
      if (std::ranges::contains(construct.words, sentence.word(at))) return &construct;
    }
  }
  return nullptr;
}

bool is_dynamic(const Sentence& sentence) {
  for (std::size_t at = 1; at + 2 < sentence.tokens.size(); ++at) {
    const auto touches_next = [&](std::size_t i) {
      return sentence.tokens[i].span.end == sentence.tokens[i + 1].span.begin;
    };
    if (sentence.word(at) == "(" && sentence.word(at + 2) == ")" && touches_next(at) && touches_next(at + 1))
      return true;
  }
  return sentence.word(0) == "call" && sentence.word(1) == "function" && !sentence.word(2).starts_with('\'');
}

}  // namespace

void report_outside_subset(const Sentence& sentence, std::size_t token, syntax::SyntaxErrors& errors) {
  if (token >= sentence.tokens.size() && sentence.tokens.size() > 1 && !known_construct(sentence, 0)) {
    errors.report(sentence.tokens.back().span, bad_syntax, "the statement cannot end here");
    return;
  }
  const Span span = sentence.tokens[std::min(token, sentence.tokens.size() - 1)].span;
  const std::string_view text = span.text();
  if (text == "'" || text == "`" || text == "|") {
    errors.report(span, bad_syntax, "this text does not end on its line");
  } else if (static_cast<unsigned char>(text.front()) >= 0x80) {
    const Character character = first_character(span.file->text().substr(span.begin));
    errors
        .report({span.file, span.begin, span.begin + static_cast<std::uint32_t>(character.size)}, bad_syntax,
                fmt::format("the character U+{:04X} cannot stand here", static_cast<std::uint32_t>(character.code)))
        .cure("a word processor or web page may have put it in place of a blank, quote or hyphen");
  } else if (is_dynamic(sentence)) {
    errors.report(span, outside_subset, "dynamic access")
        .cure("name the table, field or function itself, with CASE if it varies");
  } else if (const Construct* construct = known_construct(sentence, token)) {
    errors.report(span, outside_subset, construct->name).cure(std::string(construct->way_round));
  } else {
    const std::string_view first = sentence.tokens.front().span.text();
    errors
        .report(span, outside_subset,
                token == 0 ? fmt::format("`{}`", text) : fmt::format("`{}` after `{}`", text, first))
        .cure("look for a slip or a missing period; docs/abap.md lists the statements and their additions");
  }
}

}  // namespace bwchain::abap
