#include "compiler/check/abap/statement_shapes.h"

namespace bwchain::abap {

Assignment assignment_in(const Statement& statement) {
  if (statement.verb == "move") return {&statement.words.back(), &statement.words.front()};
  if (statement.verb == "=" || statement.verb == "compute") return {&statement.words.front(), &statement.words.back()};
  return {};
}

const Term* filled_table(const Statement& statement) {
  const Terms terms = statement.terms();
  if (statement.verb == "select") return terms.after("table");
  if (statement.verb != "append" && statement.verb != "insert" && statement.verb != "collect") return nullptr;
  std::span<const Term> words = terms.all();
  for (const std::string_view addition : {"assigning", "index"}) {
    if (Terms(words).has(addition)) words = words.first(words.size() - 2);
  }
  return &words.back();
}

std::string own_name(const Term& name) { return name.text.substr(name.text.starts_with("me->") ? 4 : 0); }

}  // namespace bwchain::abap
