#include "compiler/syntax/abap/additions.h"

#include <algorithm>
#include <set>

#include "compiler/syntax/abap/terms.h"

namespace bwchain::abap {
namespace {

using Kind = Term::Kind;

constexpr std::string_view only_once[] = {"appending", "assigning", "binary", "count", "decimals",    "entries",
                                          "from",      "index",     "into",   "key",   "length",      "offset",
                                          "order",     "places",    "up",     "where", "transporting"};

struct Clash {
  std::string_view verb;
  std::string_view first;
  std::string_view second;
};

constexpr Clash clashes[] = {
    {"read", "into", "assigning"},    {"read", "assigning", "transporting"}, {"read", "index", "binary"},
    {"loop", "into", "assigning"},    {"loop", "transporting", "into"},      {"loop", "transporting", "assigning"},
    {"modify", "table", "index"},     {"modify", "table", "where"},          {"modify", "index", "where"},
    {"append", "lines", "assigning"}, {"insert", "lines", "assigning"},      {"shift", "left", "right"},
    {"select", "into", "appending"},  {"select", "single", "distinct"},      {"types", "type", "value"},
    {"types", "type", "header"}};

struct Fault {
  Span span;
  std::string message;
};

std::optional<Fault> fault_of_keywords(const Statement& statement) {
  std::set<std::string_view> seen;
  for (const Term& word : statement.words) {
    if (word.kind != Kind::keyword) continue;
    if (!seen.insert(word.text).second && std::ranges::contains(only_once, word.text))
      return Fault{word.span, fmt::format("the statement has {} twice", in_capitals(word.text))};
    for (const auto& [verb, first, second] : clashes) {
      if (verb == statement.verb && seen.contains(first) && seen.contains(second))
        return Fault{word.span, fmt::format("{} does not go with {}", in_capitals(first), in_capitals(second))};
    }
    if (statement.verb == "sort" && !seen.contains("by") && seen.contains("ascending") && seen.contains("descending"))
      return Fault{word.span, "ASCENDING does not go with DESCENDING"};
  }
  const Term* const target = statement.terms().from("corresponding").after("of");
  if (target && target->kind == Kind::list) return Fault{target->span, "CORRESPONDING FIELDS needs a structure"};
  return std::nullopt;
}

std::optional<Fault> fault_of_declaration(const Statement& statement) {
  constexpr std::string_view verbs[] = {"data",       "types",         "constants", "statics",
                                        "class-data", "field-symbols", "ranges"};
  if (!std::ranges::contains(verbs, statement.verb)) return std::nullopt;
  const Terms terms = statement.terms();
  const Term& name = terms.subject();
  const bool is_frame = terms.has("begin") || terms.has("end");
  const bool takes_length = !is_frame && !terms.has("of") && !terms.has("ref") && statement.verb != "ranges" &&
                            statement.verb != "field-symbols";
  if (!takes_length && (terms.has("length") || terms.has("decimals")))
    return Fault{statement.span, "this type takes no LENGTH or DECIMALS; give them to a type of their own with TYPES"};
  if (name.argument("offset") || (name.argument("length") && (!takes_length || terms.has("length"))))
    return Fault{name.span, "this name takes no offset or length"};
  if (statement.verb == "constants" && !is_frame && !terms.has("value"))
    return Fault{name.span, "a constant needs a VALUE"};
  return std::nullopt;
}

std::optional<Fault> fault_of_escapes(const Term& whole) {
  for (const Term& part : whole.parts) {
    const std::string_view text = part.kind == Kind::string ? part.span.text() : "";
    for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
      if (!std::string_view("\\|{}nrt").contains(text[at + 1]))
        return Fault{part.span, R"(in a template, a backslash stands before one of \ | { } n r t)"};
    }
  }
  return std::nullopt;
}

/// A VALUE may set a component anew for the rows that follow.
std::optional<Fault> fault_of_terms(std::span<const Term> terms) {
  std::set<std::string_view> seen;
  for (const Term& term : terms) {
    if (term.kind == Kind::name) continue;
    if (term.kind != Kind::pair) {
      seen.clear();
    } else if (!pair_name(term).parts.empty()) {
      return Fault{term.span,
                   "a name before `=` takes no offset or length here; give that part a component of its own"};
    } else if (!seen.insert(term.text).second) {
      return Fault{term.span, fmt::format("`{}` is given twice", term.text)};
    }
    if (auto fault = term.kind == Kind::template_ ? fault_of_escapes(term) : std::nullopt) return fault;
    if (auto fault = fault_of_terms(term.parts)) return fault;
  }
  return std::nullopt;
}

}  // namespace

bool has_sound_additions(const Statement& statement, syntax::SyntaxErrors& errors) {
  const std::optional<Fault> fault =
      fault_of_keywords(statement).or_else([&] { return fault_of_declaration(statement); }).or_else([&] {
        return fault_of_terms(statement.words);
      });
  if (fault) errors.report(fault->span, bad_syntax, fault->message);
  return !fault;
}

}  // namespace bwchain::abap
