#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/functions.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/expressions.h"
#include "compiler/check/typing.h"
#include "stdlib/primitives/abap_text.h"

namespace bwchain::abap {
namespace {

Value characters(Lowering& lowering, const Data& data) {
  const Value value = lowering.now(value_of(lowering, data));
  if (value.scalar.is_numeric())
    lowering.refuse(data.span, "`{}` is a number; assign it to a c field or a string first", data.span.text());
  return value;
}

Node text_in(Lowering& lowering, const Term& term, bool keeps_blanks = false) {
  return lowering.now((keeps_blanks ? full_text_of : text_of)(lowering, characters(lowering, data_of(lowering, term))));
}

Node joined(Lowering& lowering, std::vector<Node> texts) {
  return concatenation(lowering.scope, std::move(texts), lowering.place);
}
Node length_of(Lowering& lowering, Node text) { return invoke(lowering, "length", {std::move(text)}); }

/// These statements fill a field from the left, whatever its type. Gives whether the text was too long for it.
Node put_text(Lowering& lowering, const Data& to, Node value) {
  const Scalar scalar = characters(lowering, to).scalar;
  const Node text = lowering.now(std::move(value));
  if (!scalar.has_fixed_length()) {
    store(lowering, to, string_value(text));
    return boolean(false);
  }
  const Node kept = lowering.now(invoke(lowering, "cut", {text, integer(scalar.length)}));
  // Blanks behind its digits would make an n field invalid.
  if (scalar.letter == Letter::n) {
    lowering.require(both(equal(length_of(lowering, kept), integer(scalar.length)),
                          less(invoke(lowering, "first_not_among", {kept, lowering.text("0123456789")}), integer(0))),
                     "convt_no_number", "this would leave an n field with something other than digits");
  }
  store(lowering, to, {kept, {Letter::c, scalar.length}});
  return negation(equal(kept, invoke(lowering, "trim_right", {text})));
}

void set_code_if(Lowering& lowering, Node condition, int code) {
  lowering.set_system_field("subrc", choice(std::move(condition), integer(code), integer(0)));
}

/// Where n fields fill another one exactly, as the parts of a period do, it takes no way through text.
bool concatenate_digits(Lowering& lowering, const Terms& terms) {
  const Term& into = *terms.after("into");
  if (terms.has("by") || terms.has("lines") || into.kind != Term::Kind::name) return false;
  const auto digit_count = [&](const Term& term) {
    Scalar scalar;
    lowering.block([&] { scalar = characters(lowering, data_of(lowering, term)).scalar; });
    return scalar.letter == Letter::n ? scalar.length : int_digits;
  };
  int length = 0;
  for (const Term& part : terms.operands()) length = std::min(length + digit_count(part), int_digits);
  if (length >= int_digits || length != digit_count(into)) return false;
  Node number = integer(0);
  for (const Term& part : terms.operands()) {
    Value digits = value_of(lowering, part);
    Node shift = integer(static_cast<std::int64_t>(powers_of_ten[digits.scalar.length]));
    number = plus(make(Op::multiply, int_type, {}, std::move(number), std::move(shift)),
                  converted(lowering.scope, std::move(digits.node), int_type));
  }
  store(lowering, target_of(lowering, into),
        {converted(lowering.scope, std::move(number), Type::numc(length)), {Letter::n, length}});
  lowering.set_system_field("subrc", integer(0));
  return true;
}

void lower_concatenate(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  if (concatenate_digits(lowering, terms)) return;
  const bool keeps_blanks = terms.has("respecting");
  const Node separator = terms.has("by") ? text_in(lowering, *terms.after("by"), true) : lowering.text("");
  std::vector<Node> texts;
  if (terms.has("lines"))
    texts.push_back(concatenated_lines(lowering, lines_of(lowering, terms.subject()), separator, keeps_blanks));
  for (const Term& part : terms.operands()) {
    if (!texts.empty() && terms.has("by")) texts.push_back(separator);
    texts.push_back(text_in(lowering, part, keeps_blanks));
  }
  set_code_if(
      lowering,
      put_text(lowering, target_of(lowering, *terms.after("into"), string_scalar), joined(lowering, std::move(texts))),
      4);
}

void lower_split(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Node rest = lowering.variable(string_type);
  lowering.set(rest, text_in(lowering, terms.subject()));
  const Node separator = text_in(lowering, *terms.after("at"), true);
  const auto take_piece = [&] {
    Node piece = lowering.now(invoke(lowering, "before", {rest, separator}));
    lowering.set(rest, invoke(lowering, "behind", {rest, separator}));
    return piece;
  };
  std::vector<Node> too_long;
  const std::span<const Term> targets = terms.from("into").operands();
  for (const Term& target : targets)
    too_long.push_back(put_text(lowering, target_of(lowering, target, string_scalar),
                                &target == &targets.back() ? rest : take_piece()));
  set_code_if(lowering, any_of(std::move(too_long)), 4);
  if (!terms.has("table")) return;

  const Term& name = *terms.after("table");
  const Data strings{.type = lowering.table_of(lowering.elementary(string_scalar))};
  const Lines lines =
      name.kind == Term::Kind::declaration ? *target_of(lowering, name, &strings).lines : lines_of(lowering, name);
  remove_all_lines(lowering, lines);
  const std::uint32_t done = lowering.scope.new_label();
  Node each = lowering.block([&] {
    lowering.emit(when(is_zero(rest), check::statement(Op::leave, done)));
    append_line(lowering, lines, data_of(lowering, string_value(take_piece())));
  });
  lowering.emit(check::statement(Op::block, done, check::statement(Op::loop, 0, std::move(each))));
  restore_order(lowering, lines);
}

/// `edited` is given the text, with its trailing blanks if asked for.
void edit(Lowering& lowering, const Term& field, bool keeps_blanks,
          const std::function<Node(const Node&, Scalar)>& edited) {
  const Data data = target_of(lowering, field);
  const Value value = characters(lowering, data);
  put_text(lowering, data,
           edited(lowering.now((keeps_blanks ? full_text_of : text_of)(lowering, value)), value.scalar));
}

void lower_condense(Lowering& lowering, const Statement& statement) {
  edit(lowering, statement.words.front(), false, [&](const Node& text, Scalar) {
    return invoke(lowering, statement.terms().has("no-gaps") ? "no_gaps" : "condense", {text});
  });
}

void lower_translate(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  edit(lowering, terms.subject(), terms.has("using"), [&](const Node& text, Scalar) {
    if (terms.has("using"))
      return invoke(lowering, "translated", {text, text_in(lowering, *terms.after("using"), true)});
    return invoke(lowering, terms.has("upper") ? "upper" : "lower", {text});
  });
}

Node shifted(Lowering& lowering, const Terms& terms, const Node& text, Scalar scalar) {
  const Node blank = lowering.text(" ");
  if (terms.has("leading"))
    return invoke(lowering, "without_leading", {text, text_in(lowering, *terms.after("leading"), true)});
  const Node length = lowering.now(length_of(lowering, text));
  if (terms.has("trailing"))
    return invoke(lowering, "pad_left",
                  {invoke(lowering, "without_trailing", {text, text_in(lowering, *terms.after("trailing"), true)}),
                   length, blank});
  Node places =
      terms.has("by") ? lowering.now(integer_of(lowering, value_of(lowering, *terms.after("by")))) : integer(1);
  places = lowering.now(choice(less(places, integer(0)), integer(0), places));
  if (terms.has("circular")) {
    Node turn = make(Op::remainder, int_type, {}, terms.has("right") ? minus(integer(0), places) : places,
                     choice(is_zero(length), integer(1), length));
    turn = lowering.now(std::move(turn));
    return joined(lowering, {invoke(lowering, "substring", {text, turn}), invoke(lowering, "left", {text, turn})});
  }
  if (!terms.has("right")) return invoke(lowering, "substring", {text, places});
  return invoke(lowering, "shift_right",
                {text, scalar.has_fixed_length() ? choice(less(places, length), places, length) : places});
}

void lower_shift(Lowering& lowering, const Statement& statement) {
  if (const Term* const wanted = statement.terms().after("to")) {
    return edit(lowering, statement.words.front(), true, [&](const Node& text, Scalar) {
      const Node offset =
          lowering.now(invoke(lowering, "match_offset", {text, text_in(lowering, *wanted, true), integer(as_written)}));
      const Node is_missing = less(offset, integer(0));
      set_code_if(lowering, is_missing, 4);
      return invoke(lowering, "substring", {text, choice(is_missing, integer(0), offset)});
    });
  }
  edit(lowering, statement.words.front(), true,
       [&](const Node& text, Scalar scalar) { return shifted(lowering, statement.terms(), text, scalar); });
}

struct Search {
  Node wanted;
  Node how;
  const Term& field;
};

Search search_of(Lowering& lowering, const Terms& terms) {
  const int flags = (terms.has("regex")  ? as_posix
                     : terms.has("pcre") ? as_pcre
                                         : as_written) |
                    (terms.has("ignoring") ? in_any_case : as_written);
  return {checked_pattern(lowering, text_in(lowering, terms.subject()), flags), integer(flags), *terms.after("in")};
}

void lower_replace(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  // The old form respects trailing blanks.
  const bool is_old = terms.has("into");
  const Search search =
      is_old ? Search{text_in(lowering, terms.subject(), true), integer(as_written), *terms.after("into")}
             : search_of(lowering, terms);
  const Node replacement = text_in(lowering, *terms.after("with"), is_old);
  const Data data = target_of(lowering, search.field);
  const Node text = lowering.now(full_text_of(lowering, characters(lowering, data)));
  const Node offset =
      lowering.raising("cx_sy_regex", invoke(lowering, "match_offset", {text, search.wanted, search.how}));
  if (const Term* const count = terms.after("count")) {
    Node matches = lowering.now(
        lowering.raising("cx_sy_regex", invoke(lowering, "match_count", {text, search.wanted, search.how})));
    if (!terms.has("all")) matches = choice(is_zero(matches), integer(0), integer(1));
    store(lowering, target_of(lowering, *count, integer_scalar), integer_value(std::move(matches)));
  }
  lowering.choose(
      less(offset, integer(0)), [&] { lowering.set_system_field("subrc", integer(4)); },
      [&] {
        Node edited = invoke(lowering, "replaced",
                             {text, search.wanted, search.how, replacement, integer(terms.has("all") ? 0 : 1)});
        set_code_if(lowering,
                    put_text(lowering, data, lowering.raising("cx_sy_replace_infinite_loop", std::move(edited))),
                    is_old ? 0 : 2);
      });
}

/// Each is cut out of the text in which its group has replaced the first match.
void store_submatches(Lowering& lowering, std::span<const Term> targets, const Node& text, const Search& search,
                      const Node& offset) {
  constexpr std::size_t most_groups = 9;
  lowering.script.require_at_most(most_groups, targets.size(), lowering.place, "submatches");
  if (targets.empty()) return;
  const Node around = lowering.now(
      minus(length_of(lowering, text), invoke(lowering, "match_length", {text, search.wanted, search.how})));
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Node edited = lowering.now(invoke(
        lowering, "replaced", {text, search.wanted, search.how, lowering.text(fmt::format("${}", i + 1)), integer(1)}));
    Node group = invoke(lowering, "part", {edited, integer(-1), offset, minus(length_of(lowering, edited), around)});
    store(lowering, target_of(lowering, targets[i], string_scalar), string_value(lowering.now(std::move(group))));
  }
}

void lower_find(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  if (terms.has("submatches") && !terms.has("regex") && !terms.has("pcre"))
    lowering.refuse(statement.span, "SUBMATCHES needs a REGEX");
  if (terms.has("all") && (terms.has("offset") || terms.has("length") || terms.has("submatches")))
    lowering.refuse_construct(statement.span, "MATCH OFFSET, MATCH LENGTH or SUBMATCHES for all occurrences",
                              "find them one after the other");
  const Search search = search_of(lowering, terms);
  const Node text = text_in(lowering, search.field, true);
  const auto ask = [&](std::string_view function) {
    return lowering.now(lowering.raising("cx_sy_regex", invoke(lowering, function, {text, search.wanted, search.how})));
  };
  const auto tell = [&](std::string_view what, const std::function<Node()>& number) {
    if (const Term* const target = terms.after(what))
      store(lowering, target_of(lowering, *target, integer_scalar), integer_value(number()));
  };
  Node offset = ask("match_offset");
  const Node is_found = less(integer(-1), offset);
  tell("count", [&] { return terms.has("all") ? ask("match_count") : choice(is_found, integer(1), integer(0)); });
  lowering.succeed_if(is_found, [&] {
    tell("offset", [&] { return offset; });
    tell("length", [&] { return ask("match_length"); });
    store_submatches(lowering, terms.from("submatches").operands(), text, search, offset);
  });
}

}  // namespace

Verbs text_statements() {
  return {{"concatenate", lower_concatenate},
          {"split", lower_split},
          {"condense", lower_condense},
          {"translate", lower_translate},
          {"shift", lower_shift},
          {"replace", lower_replace},
          {"find", lower_find}};
}

}  // namespace bwchain::abap
