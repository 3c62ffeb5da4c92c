#include "compiler/syntax/abap/outside_subset.h"

#include <algorithm>
#include <ranges>

namespace bwchain::abap {
namespace {

constexpr Mistake outside_subset{"abap-outside-subset", "{} is outside the ABAP that bwchain runs"};

struct Construct {
  std::vector<std::string_view> phrases;  ///< Any of these tells it. A `?` is any word.
  std::string_view name;
  std::string_view way_round;
};

constexpr std::string_view as_function = "write it as a `function` of the script, and call that with CALL FUNCTION";
constexpr std::string_view as_view = "declare a `view` in the script that does this, and select from the view";
constexpr std::string_view elsewhere = "access to anything but the warehouse";
constexpr std::string_view by_processes =
    "a routine only reads stores; load the data with a DataSource, or write it with a DTP";

const std::vector<Construct> at_the_start{
    {{"method ? by"}, "an AMDP routine in SQLScript", "write it as a routine of the script, which has `select`"},
    {{"class", "interface", "methods", "class-methods", "create"}, "a class or object of your own", as_function},
    {{"call method"}, "a call of a method", as_function},
    {{"perform"},
     "PERFORM",
     "put the statements of the subroutine here, or write it as a `function` of the script and use CALL FUNCTION"},
    {{"define"}, "a macro", "put its statements where it is used"},
    {{"include"}, "an include program", "paste its text here"},
    {{"report", "start-of-selection", "parameters", "select-options"},
     "a report",
     "keep only the routine, and take values from a store with SELECT"},
    {{"tables"}, "a table work area", "declare it with DATA, and name it after INTO"},
    {{"write"}, "WRITE", "it depends on the user's settings; use a string template, UNPACK or an assignment"},
    {{"message"}, "MESSAGE", "append to MONITOR, and to end the load raise CX_RSROUT_ABORT"},
    {{"insert ? from", "insert into", "modify ? from table", "delete from", "delete ? from table"},
     "changing a database table",
     by_processes},
    {{"update", "commit", "rollback", "exec", "export", "import", "open", "submit", "authority-check", "call badi",
      "get badi", "call transaction", "call function ? destination"},
     elsewhere,
     by_processes},
    {{"sum"}, "SUM", "add up in the loop, or use COLLECT"},
    {{"search"}, "SEARCH", "use FIND or CS"},
    {{"overlay"}, "OVERLAY", "use TRANSLATE ... USING, or assign to the parts of the field"},
    {{"clear ? with"}, "CLEAR with a value", "assign `repeat( val = ... occ = ... )`"},
    {{"convert"}, "CONVERT", as_function},
    {{"on change"}, "ON CHANGE OF", "compare with a variable that keeps the previous value"},
    {{"get"}, "GET", "use sy-datum and sy-uzeit for the time, and a field symbol for a reference"},
    {{"wait"}, "WAIT", "leave it out: a routine sees the stores as they were when its request began"},
    {{"raise"},
     "an exception with attributes or without a class",
     "append the message to MONITOR, and then RAISE EXCEPTION TYPE CX_RSROUT_ABORT"},
    {{"catch system-exceptions"}, "CATCH SYSTEM-EXCEPTIONS", "use TRY, and catch a CX_SY_ class"},
    {{"cleanup"}, "CLEANUP", "put its statements in the CATCH block"}};

/// These are looked for from just before the word at which the grammar gives up.
const std::vector<Construct> further_on{
    {{"join"}, "a join", as_view},
    {{"group by", "having"}, "GROUP BY", "use COLLECT or AT END OF, or for a SELECT a `view` of the script"},
    {{"exists", "union", "( select"}, "a subquery or union", as_view},
    {{"from ? as"}, "an alias for a table", "leave it out, here and before the columns"},
    {{"is null", "is not null"}, "NULL", "a store has none; use IS INITIAL"},
    {{"count( distinct", "sum( distinct"},
     "DISTINCT in an aggregate",
     "use SELECT DISTINCT into a table, and work on its lines"},
    {{"new", "cast", "ref", "is bound", "is not bound"}, "an object or data reference", as_function},
    {{"reference into"}, "a data reference", "use ASSIGNING with a field symbol"},
    {{"casting"}, "CASTING", "assign the value to a field of the other type"},
    {{"reduce", "filter", "let"}, "REDUCE, FILTER or LET", "write it as a LOOP, or with a variable"},
    {{"throw"}, "THROW", "use IF with RAISE EXCEPTION"},
    {{"exact"}, "EXACT", "assign the value, and compare the result with it"},
    {{"components", "using key"}, "a secondary key", "leave it out: repeated searches by any fields are hashed"},
    {{"comparing"}, "COMPARING in a READ", "read the line, and compare its components with IF"},
    {{"sorted by"}, "SORTED BY", "append the lines, and then use SORT"},
    {{"results"}, "RESULTS", "use MATCH OFFSET and MATCH LENGTH, or SUBMATCHES"},
    {{"replacement"}, "REPLACEMENT OFFSET or LENGTH", "use FIND before the REPLACE"},
    {{"in table", "section"}, "searching a table or a section", "use a LOOP, or a field with an offset and a length"},
    {{"package size"}, "PACKAGE SIZE", "select all rows at once"},
    {{"client", "bypassing", "connection"}, "an addition for the database", "leave it out"},
    {{"tables", "changing"},
     "a TABLES or CHANGING parameter",
     "a `function` of the script takes values and gives one"}};

const Construct dynamic_access{
    {}, "dynamic access", "name the table, field or condition itself, with CASE if it varies"};

const std::vector<Construct> like_names{
    {{"as text"}, "AS TEXT", "leave it out: text is sorted by its code points"},
    {{"in byte mode"},
     "byte processing",
     "work on characters; CL_ABAP_CHAR_UTILITIES has the usual control characters"}};

bool has_phrase(const Sentence& sentence, std::size_t at, std::string_view phrase) {
  return std::ranges::all_of(phrase | std::views::split(' '), [&](const auto& part) {
    const std::string_view word(part);
    const std::size_t place = at++;
    return word == "?" || (place < sentence.tokens.size() && sentence.tokens[place].span.text().size() == word.size() &&
                           sentence.word(place) == word);
  });
}

const Construct* construct_at(const Sentence& sentence, std::size_t at, std::span<const Construct> constructs) {
  const auto found = std::ranges::find_if(constructs, [&](const Construct& construct) {
    return std::ranges::any_of(construct.phrases,
                               [&](std::string_view phrase) { return has_phrase(sentence, at, phrase); });
  });
  return found == constructs.end() ? nullptr : &*found;
}

const Construct* known_construct(const Sentence& sentence, std::size_t token) {
  const Construct* first = sentence.word(1) == "=" ? nullptr : construct_at(sentence, 0, at_the_start);
  if (first) return first;
  // The grammar takes much of a join for columns.
  const std::size_t start = sentence.word(0) == "select" ? 0 : token - std::min<std::size_t>(token, 3);
  for (std::size_t at = start; at < sentence.tokens.size(); ++at) {
    const Construct* const found = construct_at(sentence, at, further_on);
    if (found && (!first || found < first)) first = found;
  }
  return first;
}

/// `(name)`, with blanks around it and none inside.
bool is_dynamic_at(const Sentence& sentence, std::size_t at) {
  const auto touches_next = [&](std::size_t i) {
    return sentence.tokens[i].span.end == sentence.tokens[i + 1].span.begin;
  };
  return has_phrase(sentence, at, "( ? )") && !touches_next(at - 1) && touches_next(at) && touches_next(at + 1);
}

bool is_dynamic(const Sentence& sentence) {
  for (std::size_t at = 1; at < sentence.tokens.size(); ++at) {
    const bool is_list = sentence.word(at - 1) == "in" || sentence.word(at - 1) == "into";
    if (!is_list && is_dynamic_at(sentence, at)) return true;
  }
  return has_phrase(sentence, 0, "call function") && !sentence.word(2).starts_with('\'');
}

void report(Span span, std::string_view construct, std::string_view way_round, syntax::SyntaxErrors& errors) {
  errors.report(span, outside_subset, construct).cure(std::string(way_round));
}

}  // namespace

bool reports_words_like_names(const Sentence& sentence, syntax::SyntaxErrors& errors) {
  for (std::size_t at = 0; at < sentence.tokens.size(); ++at) {
    if (has_phrase(sentence, at, "where") && is_dynamic_at(sentence, at + 1)) {
      report(sentence.tokens[at + 1].span, dynamic_access.name, dynamic_access.way_round, errors);
      return true;
    }
    const Construct* const construct = construct_at(sentence, at, like_names);
    if (construct && sentence.word(0) != "select") {
      report(sentence.tokens[at].span, construct->name, construct->way_round, errors);
      return true;
    }
  }
  if (!sentence.word(0).starts_with("final(")) return false;
  report(sentence.tokens.front().span, "FINAL", "use DATA( )", errors);
  return true;
}

bool starts_foreign_text(const Sentence& sentence) {
  constexpr std::string_view phrases[] = {"class", "interface", "define", "exec sql", "method ? by"};
  return sentence.word(1) != "=" &&
         std::ranges::any_of(phrases, [&](std::string_view phrase) { return has_phrase(sentence, 0, phrase); });
}

void report_outside_subset(const Sentence& sentence, std::size_t token, syntax::SyntaxErrors& errors) {
  const Span first = sentence.tokens.front().span;
  const Span span = sentence.tokens[std::min(token, sentence.tokens.size() - 1)].span;
  const std::string_view text = span.text();
  if (text == "'" || text == "`" || text == "|") {
    errors.report(span, bad_syntax, "this text does not end on its line");
  } else if (first.text().starts_with('*')) {
    errors.report(first, bad_syntax, "a `*` starts a comment only in the first column")
        .cure("move it there, or use `\"`");
  } else if (is_dynamic(sentence)) {
    report(span, dynamic_access.name, dynamic_access.way_round, errors);
  } else if (const Construct* construct = known_construct(sentence, token)) {
    report(span, construct->name, construct->way_round, errors);
  } else if (token >= sentence.tokens.size() && sentence.tokens.size() > 1) {
    errors.report(span, bad_syntax, "the statement cannot end here");
  } else {
    report(span,
           span.begin == first.begin ? fmt::format("`{}`", text) : fmt::format("`{}` after `{}`", text, first.text()),
           "look for a slip or a missing period; docs/abap.md lists the statements and their additions", errors);
  }
}

}  // namespace bwchain::abap
