#include "compiler/check/abap/conditions.h"

#include <ranges>

#include "compiler/check/abap/arithmetic.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/field_symbols.h"
#include "compiler/check/abap/functions.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/program/operations.h"
#include "stdlib/primitives/abap_text.h"

namespace bwchain::abap {
namespace {

constexpr std::string_view orderings[] = {"=", "<>", "<", "<=", ">", ">="};
constexpr std::string_view text_tests[] = {"co", "cn", "ca", "na", "cs", "ns", "cp", "np"};

bool is_connective(const Term& term) {
  return term.kind == Term::Kind::operation && (term.text == "and" || term.text == "or" || term.text == "not");
}

/// A database names a column `table~column`.
std::string_view component_name(const Term& name) {
  return std::string_view(name.text).substr(name.text.find('~') + 1);
}

Node pattern_test(Lowering& lowering, const Value& value, Node pattern, bool is_sql) {
  if (is_sql) return native(operations::like, {}, text_of(lowering, value), std::move(pattern));
  return less(integer(-1), invoke(lowering, "pattern_offset", {full_text_of(lowering, value), std::move(pattern)}));
}

/// SQL's `%` and `_` as `*` and `+`.
Node like_pattern(Lowering& lowering, Node text) {
  for (const auto& [old, fresh] : {std::pair("#", "##"), {"*", "#*"}, {"+", "#+"}, {"%", "*"}, {"_", "+"}})
    text = invoke(lowering, "replace", {std::move(text), lowering.text(old), lowering.text(fresh)});
  return text;
}

/// A part of a c field whose length varies is held as a string, which lacks the blanks that a search in it must see.
Value with_blanks_of_part(Lowering& lowering, const Term& term, Value value) {
  if (term.kind != Term::Kind::name || term.parts.empty() || value.scalar != string_scalar) return value;
  const Scalar whole = value_of(lowering, Term{Term::Kind::name, term.text, term.span}).scalar;
  if (whole.letter != Letter::c) return value;
  const auto bound = [&](std::string_view which) -> std::optional<Node> {
    const Term* const given = term.argument(which);
    if (!given || given->text == "*") return std::nullopt;
    return integer_of(lowering, value_of(lowering, *given));
  };
  Node length = bound("length").value_or(minus(integer(whole.length), bound("offset").value_or(integer(0))));
  return string_value(invoke(lowering, "padded", {std::move(value.node), std::move(length)}));
}

Node text_test(Lowering& lowering, std::string_view test, const Value& left, const Value& right) {
  const Node text = lowering.now(full_text_of(lowering, left));
  Node offset;
  if (test == "cs" || test == "ns") {
    offset = invoke(lowering, "find",
                    {invoke(lowering, "upper", {text}), invoke(lowering, "upper", {text_of(lowering, right)})});
  } else if (test == "cp" || test == "np") {
    offset = invoke(lowering, "pattern_offset", {text, text_of(lowering, right)});
  } else {
    offset = invoke(lowering, test == "co" || test == "cn" ? "first_not_among" : "first_among",
                    {text, full_text_of(lowering, right)});
  }
  offset = lowering.now(std::move(offset));
  const Node is_missing = less(offset, integer(0));
  lowering.set_system_field(
      "fdpos", choice(is_missing,
                      left.scalar.has_fixed_length() ? integer(left.scalar.length) : invoke(lowering, "length", {text}),
                      offset));
  return test == "co" || test.starts_with('n') ? is_missing : negation(is_missing);
}

}  // namespace

class Condition {
 public:
  Condition(Lowering& lowering, const Where* where, const Data* line)
      : lowering_(lowering), where_(where), line_(line) {}

  Node of(const Term& term) {
    Node node = lowering_.captured([&] { return is_connective(term) ? connected(term) : test(term); });
    node.span = term.span;
    return node;
  }

 private:
  Node connected(const Term& term) {
    std::vector<Node> parts;
    parts.reserve(term.parts.size());
    for (const Term& part : term.parts) parts.push_back(of(part));
    return term.text == "not" ? negation(std::move(parts.front()))
                              : paired_up(std::move(parts), term.text == "and" ? both : either);
  }

  Data subject(const Term& term) {
    if (!where_) return data_of(lowering_, term);
    if (term.kind != Term::Kind::name) lowering_.refuse(term.span, "in a WHERE, a comparison starts with a component");
    return with_bounds(lowering_, component_of(lowering_, *line_, component_name(term), term.span), term);
  }

  Value other(const Term& term, const Value& left) {
    if (!where_) return lowering_.now(value_of(lowering_, term));
    // A database converts a value to the type of its column.
    const Value& value = where_->values_.at(&term);
    return where_->is_sql_ && !left.scalar.is_numeric() && left.scalar.letter != Letter::c
               ? moved(lowering_, value, left.scalar)
               : value;
  }

  Node tables_equal(const Lines& left, const Lines& right) {
    const Node are_equal = lowering_.variable(bool_type);
    lowering_.set(are_equal, equal(line_count(left, lowering_.place), line_count(right, lowering_.place)));
    for_each_line(lowering_, left, [&](const Data& line) {
      lowering_.when(are_equal, [&] {
        lowering_.set(are_equal, wholes_equal(line, line_at(lowering_, right, line.line_number)));
      });
    });
    return lowering_.now(are_equal);
  }

  Node calculations_compared(std::string_view sign, const Term& first, const Term& second) {
    return lowering_.captured([&] {
      auto [left, right] = calculated_together(lowering_, first, second);
      return compared(lowering_, sign, std::move(left), std::move(right));
    });
  }

  Node wholes_equal(const Data& left, const Data& right) {
    if (left.lines && right.lines) return tables_equal(*left.lines, *right.lines);
    if (left.lines || right.lines || left.leaves.size() != right.leaves.size())
      lowering_.refuse(left.span, "the two sides have different types");
    std::vector<Node> differences;
    for (std::size_t i = 0; i < left.leaves.size(); ++i) {
      if (!left.leaves[i].hidden)
        differences.push_back(
            lowering_.captured([&] { return compared(lowering_, "<>", left.value(i), right.value(i)); }));
    }
    return negation(any_of(std::move(differences)));
  }

  Node ordering(const Term& term) {
    const Term& first = term.parts.front();
    const Term& second = term.parts.back();
    if (!where_ && (is_calculation(first) || is_calculation(second)))
      return calculations_compared(term.text, first, second);
    const Data left = subject(first);
    if (!where_ && !left.is_elementary() && (term.text == "=" || term.text == "<>")) {
      const Data right = data_of(lowering_, second, left.type);
      if (!right.is_elementary())
        return term.text == "=" ? wholes_equal(left, right) : negation(wholes_equal(left, right));
    }
    const Value value = lowering_.now(value_of(lowering_, left));
    return compared(lowering_, term.text, value, other(second, value));
  }

  Node test(const Term& term) {
    if (term.kind == Term::Kind::call && !where_) {
      if (std::optional<Node> holds = predicate(lowering_, term)) return std::move(*holds);
      return negation(is_initial(lowering_, data_of(lowering_, term)));
    }
    if (term.kind != Term::Kind::operation || is_calculation(term) || term.text == "&&")
      lowering_.refuse(term.span, "a condition is needed here");
    const std::string& sign = term.text;
    const bool is_sql = where_ && where_->is_sql_;
    if (sign == "assigned") return is_assigned(lowering_, term.parts.front());
    if (sign == "initial") return is_initial(lowering_, subject(term.parts.front()));
    if (std::ranges::contains(orderings, sign)) return ordering(term);
    if (sign == "between" && !where_ && is_calculation(term.parts[0]))
      return both(calculations_compared(">=", term.parts[0], term.parts[1]),
                  calculations_compared("<=", term.parts[0], term.parts[2]));

    const Value left = lowering_.now(value_of(lowering_, subject(term.parts.front())));
    const Term& right = term.parts[1];
    const auto compared_with = [&](std::string_view how, const Term& value) {
      return lowering_.captured([&] { return compared(lowering_, how, left, other(value, left)); });
    };
    if (sign == "between") return both(compared_with(">=", right), compared_with("<=", term.parts[2]));
    if (sign == "in" && right.kind != Term::Kind::list)
      return is_in_range(lowering_, left, lines_of(lowering_, right), is_sql);
    if (is_sql == std::ranges::contains(text_tests, sign))
      lowering_.refuse(term.span, "this comparison is {} the WHERE of a SELECT", is_sql ? "not for" : "only for");
    if (sign == "like")
      return pattern_test(lowering_, left, like_pattern(lowering_, text_of(lowering_, where_->values_.at(&right))),
                          true);
    if (sign != "in")
      return text_test(lowering_, sign, where_ ? left : with_blanks_of_part(lowering_, term.parts.front(), left),
                       other(right, left));
    std::vector<Node> cases;
    cases.reserve(right.parts.size());
    for (const Term& value : right.parts) cases.push_back(compared_with("=", value));
    return any_of(std::move(cases));
  }

  Lowering& lowering_;
  const Where* where_;
  const Data* line_;
};

Node condition(Lowering& lowering, const Term& term) { return Condition(lowering, nullptr, nullptr).of(term); }

Node is_in_range(Lowering& lowering, const Value& value, const Lines& range, bool is_sql) {
  const std::array flags{lowering.variable(bool_type), lowering.variable(bool_type), lowering.variable(bool_type)};
  const auto& [has_inclusions, is_included, is_excluded] = flags;
  for (const Node& flag : flags) lowering.set(flag, boolean(false));
  for_each_line(lowering, range, [&](const Data& line) {
    const auto part = [&](std::string_view name) {
      return lowering.now(value_of(lowering, component_of(lowering, line, name, lowering.place)));
    };
    const Node option = text_of(lowering, part("option"));
    const Node sign = text_of(lowering, part("sign"));
    const auto is = [&](const Node& text, std::string_view word) { return equal(text, lowering.text(word)); };
    const auto against = [&](std::string_view how, std::string_view bound) {
      return lowering.captured([&] { return compared(lowering, how, value, part(bound)); });
    };
    const Node between = both(against(">=", "low"), against("<=", "high"));
    const Node pattern =
        lowering.captured([&] { return pattern_test(lowering, value, text_of(lowering, part("low")), is_sql); });
    Node holds = lowering.captured([&] {
      lowering.require(boolean(false), "itab_illegal_option",
                       "the OPTION of a range is none of EQ NE LT LE GT GE BT NB CP NP");
      return boolean(false);
    });
    for (const auto& [word, test] : {std::pair("NP", negation(pattern)),
                                     {"CP", pattern},
                                     {"NB", negation(between)},
                                     {"LT", against("<", "low")},
                                     {"LE", against("<=", "low")},
                                     {"GT", against(">", "low")},
                                     {"GE", against(">=", "low")},
                                     {"NE", against("<>", "low")},
                                     {"BT", between},
                                     {"EQ", against("=", "low")}}) {
      holds = choice(is(option, word), test, std::move(holds));
    }
    holds = lowering.now(std::move(holds));
    lowering.require(either(is(sign, "I"), is(sign, "E")), "itab_illegal_sign",
                     "the SIGN of a range is neither I nor E");
    lowering.choose(
        is(sign, "E"), [&] { lowering.set(is_excluded, either(is_excluded, holds)); },
        [&] {
          lowering.set(has_inclusions, boolean(true));
          lowering.set(is_included, either(is_included, holds));
        });
  });
  return lowering.now(both(either(is_included, negation(has_inclusions)), negation(is_excluded)));
}

Where::Where(Lowering& lowering, const Term* term, const DataType& line, bool is_sql)
    : lowering_(lowering), term_(term), line_(line), is_sql_(is_sql) {
  if (term) fix_values(*term);
}

void Where::fix_values(const Term& term) {
  if (is_connective(term)) return void(std::ranges::for_each(term.parts, [&](const Term& part) { fix_values(part); }));
  if (term.kind != Term::Kind::operation) return;
  std::span<const Term> values = std::span(term.parts).subspan(1);
  if (term.text == "in")
    values = values.front().kind == Term::Kind::list ? values.front().parts : std::span<const Term>();
  // The component has a part in the calculation type.
  const DataType::Component* const component = line_.component(component_name(term.parts.front()));
  const bool is_whole_field =
      component && component->type->shape == DataType::Shape::elementary && term.parts.front().parts.empty();
  for (const Term& value : values) {
    std::optional<Scalar> wanted;
    if (is_whole_field && is_calculation(value)) wanted = line_.leaves[component->first_leaf].scalar;
    values_.emplace(&value, lowering_.now(value_of(lowering_, value, wanted)));
  }
}

Node Where::holds_for(const Data& line) const {
  return term_ ? Condition(lowering_, this, &line).of(*term_) : boolean(true);
}

void Where::add_to_key(const Term& term, Key& key) const {
  if (term.kind != Term::Kind::operation) return;
  if (term.text == "and")
    return void(std::ranges::for_each(term.parts, [&](const Term& part) { add_to_key(part, key); }));
  const Term& left = term.parts.front();
  const DataType::Component* const component = term.text == "=" && left.kind == Term::Kind::name && left.parts.empty()
                                                   ? line_.component(component_name(left))
                                                   : nullptr;
  if (!component || component->type->shape != DataType::Shape::elementary) return;
  const auto leaf = static_cast<std::uint32_t>(component->first_leaf);
  const Scalar own = line_.leaves[leaf].scalar;
  const Value& value = values_.at(&term.parts.back());
  // Only where converting the value loses no line that the comparison would take, and has no fault.
  const bool is_safe = own.is_numeric() ? own == value.scalar
                       : own.letter == Letter::n
                           ? value.scalar.letter == Letter::n || (is_sql_ && !value.scalar.is_numeric())
                       : own.letter == Letter::c || own.letter == Letter::string
                           ? !value.scalar.is_numeric() && value.scalar.letter != Letter::n
                           : own == value.scalar || value.scalar.letter == Letter::c;
  const bool are_whole = own.letter == Letter::int8 && value.scalar.letter == Letter::i;
  if ((is_safe || are_whole) && !std::ranges::contains(key | std::views::keys, leaf)) key.emplace_back(leaf, value);
}

Key Where::key() const {
  Key key;
  if (term_) add_to_key(*term_, key);
  return key;
}

}  // namespace bwchain::abap
