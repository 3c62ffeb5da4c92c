#include "compiler/check/abap/functions.h"

#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/expressions.h"
#include "compiler/check/typing.h"
#include "compiler/program/operations.h"
#include "stdlib/primitives/abap_text.h"

namespace bwchain::abap {
namespace {

/// The arguments of one call. One that no function has asked for is refused at the end.
class Call {
 public:
  Call(Lowering& lowering, const Term& term) : lowering(lowering), term_(term) {}

  const std::string& name() const { return term_.text; }
  bool has(std::string_view parameter) const { return term_.argument(parameter) != nullptr; }

  /// The first parameter needs no name.
  const Term& term(std::string_view parameter = "val") {
    const bool is_unnamed = asked_.empty() && term_.parts.size() == 1 && term_.parts.front().kind != Term::Kind::pair;
    const Term* const given = is_unnamed ? &term_.parts.front() : term_.argument(parameter);
    if (!given || given->kind == Term::Kind::keyword)
      lowering.refuse(term_.span, "`{}` needs `{} = ...`", name(), parameter);
    asked_.emplace(parameter);
    return *given;
  }

  Value value(std::string_view parameter = "val") { return lowering.now(value_of(lowering, term(parameter))); }
  Node text(std::string_view parameter = "val") { return lowering.now(text_of(lowering, value(parameter))); }
  Node text(std::string_view parameter, std::string_view otherwise) {
    return has(parameter) ? text(parameter) : lowering.text(otherwise);
  }
  Node number(std::string_view parameter) { return lowering.now(integer_of(lowering, value(parameter))); }
  Node number(std::string_view parameter, int otherwise) {
    return has(parameter) ? number(parameter) : integer(otherwise);
  }
  Node run(std::string_view function, std::vector<Node> arguments, std::string_view exception = "cx_sy_strg_par_val") {
    return lowering.now(lowering.raising(exception, invoke(lowering, function, std::move(arguments))));
  }

  /// `sub`, `regex` or `pcre`, and the flags that say how it is meant.
  std::pair<Node, Node> wanted() {
    const char* const parameter = has("regex") ? "regex" : has("pcre") ? "pcre" : "sub";
    const int flags = has("regex") ? as_posix : has("pcre") ? as_pcre : as_written;
    Node sought = checked_pattern(lowering, text(parameter), flags);
    return {std::move(sought),
            has("case") ? choice(is_zero(text("case")), integer(flags | in_any_case), integer(flags)) : integer(flags)};
  }

  void finish() {
    for (const Term& part : term_.parts) {
      if (part.kind == Term::Kind::pair ? !asked_.contains(part.text) : term_.parts.size() > 1)
        lowering.refuse_construct(part.span, fmt::format("this argument of `{}`", name()),
                                  "docs/abap.md lists the functions and their parameters");
    }
  }

  Lowering& lowering;

 private:
  const Term& term_;
  std::set<std::string, std::less<>> asked_;
};

Value flag(Call& call, Node condition, Scalar scalar) {
  Lowering& lowering = call.lowering;
  return {choice(std::move(condition), lowering.text("X"), lowering.text(scalar == string_scalar ? " " : "")), scalar};
}

Value extreme(Call& call) {
  Value best = call.value("val1");
  for (int number = 2; number == 2 || call.has(fmt::format("val{}", number)); ++number) {
    Scope& scope = call.lowering.scope;
    Value other = call.value(fmt::format("val{}", number));
    const bool are_whole = best.scalar.letter == Letter::i && other.scalar.letter == Letter::i;
    std::array both{number_of(call.lowering, best), number_of(call.lowering, other)};
    unify(scope, both, call.name());
    for (Node& each : both) each = call.lowering.now(std::move(each));
    Node picked = choice(comparison(scope, call.name() == "nmin" ? "<" : ">", both[1], both[0], {}), both[1], both[0]);
    const Scalar scalar = are_whole ? integer_scalar : scalar_of(picked.type);
    best = call.lowering.now(Value{std::move(picked), scalar});
  }
  return best;
}

Value rounded(Call& call) {
  const std::map<std::string_view, std::string_view> modes{{"cl_abap_math=>round_half_up", "round"},
                                                           {"cl_abap_math=>round_down", "trunc"},
                                                           {"cl_abap_math=>round_floor", "floor"},
                                                           {"cl_abap_math=>round_ceiling", "ceil"}};
  Node number = converted(call.lowering.scope, number_of(call.lowering, call.value()), decimal_type);
  const Term* const mode = call.has("mode") ? &call.term("mode") : nullptr;
  if (mode && !modes.contains(mode->text))
    call.lowering.refuse_construct(mode->span, "this mode of rounding",
                                   "use ROUND_HALF_UP, ROUND_DOWN, ROUND_FLOOR or ROUND_CEILING of CL_ABAP_MATH");
  return {call.run(mode ? modes.at(mode->text) : "round", {std::move(number), call.number("dec")}), {Letter::decfloat}};
}

Value real_function(Call& call) {
  Node argument = number_of(call.lowering, call.lowering.now(value_of(call.lowering, call.term(), float_scalar)), true);
  return {call.run(call.name(), {std::move(argument)}, "cx_sy_arg_out_of_domain"), float_scalar};
}

Value power(Call& call) {
  const Value base = call.value("base");
  Node exact = converted(call.lowering.scope, number_of(call.lowering, base), decimal_type);
  const Value result{call.run("pow", {std::move(exact), call.number("exp")}, arithmetic_overflow), {Letter::decfloat}};
  return base.scalar.letter == Letter::i || base.scalar.letter == Letter::int8
             ? moved(call.lowering, result, base.scalar)
             : result;
}

Value substring(Call& call) {
  const Node text = call.text();
  const Node offset = call.number("off", 0);
  Node length = call.has("len") ? call.number("len") : minus(call.run("length", {text}), offset);
  return string_value(call.run("part", {text, integer(-1), offset, std::move(length)}, out_of_bounds));
}

Node joined(Call& call, std::vector<Node> texts) {
  return concatenation(call.lowering.scope, std::move(texts), call.lowering.place);
}

/// The offset of the match that `occ` names, or -1. Below 0 it counts from the end. A `regex` takes no `occ`.
Node occurrence(Call& call, const Node& text, const Node& wanted, const Node& how) {
  if (!call.has("occ") || !call.has("sub")) return call.run("match_offset", {text, wanted, how});
  Lowering& lowering = call.lowering;
  const Node count = call.number("occ");
  lowering.require(negation(either(is_zero(count), is_zero(wanted))), "cx_sy_strg_par_val",
                   "`occ` is 0, or `sub` is empty");
  const Node is_backward = less(count, integer(0));
  const auto turned = [&](const Node& own) {
    return lowering.now(choice(is_backward, invoke(lowering, "reversed", {own}), own));
  };
  const Node sought = turned(wanted);
  const Node size = call.run("length", {wanted});
  const Node rest = lowering.variable(string_type);
  const Node missing = lowering.variable(int_type);
  lowering.set(rest, turned(text));
  lowering.set(missing, invoke(lowering, "abs", {count}));
  const Node leave = statement(Op::leave, lowering.scope.new_label());
  Node step = lowering.block([&] {
    const Node offset = call.run("match_offset", {rest, sought, how});
    lowering.emit(when(either(is_zero(missing), less(offset, integer(0))), leave));
    lowering.set(rest, invoke(lowering, "substring", {rest, plus(offset, size)}));
    lowering.set(missing, minus(missing, integer(1)));
  });
  lowering.emit(statement(Op::block, leave.index, statement(Op::loop, 0, std::move(step))));
  const Node beyond = call.run("length", {rest});
  Node offset = choice(is_backward, beyond, minus(minus(call.run("length", {text}), beyond), size));
  return lowering.now(choice(is_zero(missing), std::move(offset), integer(-1)));
}

/// As a regular expression or its replacement must have that text.
Node escaped(Call& call, Node text) {
  return call.run("replaced", {std::move(text), call.lowering.text("[[:punct:]]"), integer(as_regex),
                               call.lowering.text(R"(\\$0)"), integer(0)});
}

Node without_pattern(Call& call, const Node& text, std::vector<Node> pattern, Node replacement) {
  return invoke(call.lowering, "replaced",
                {text, joined(call, std::move(pattern)), integer(as_regex), std::move(replacement), integer(0)});
}

Value condensed(Call& call) {
  Lowering& lowering = call.lowering;
  Node text = call.text();
  if (!call.has("del") && !call.has("from") && !call.has("to")) return string_value(call.run("condense", {text}));
  const Node ends = call.text("del", " ");
  text = call.run("without_trailing", {call.run("without_leading", {text, ends}), ends});
  const Node gap = escaped(call, call.text("from", " "));
  Node filler = escaped(call, call.run("left", {call.text("to", " "), integer(1)}));
  return string_value(
      choice(is_zero(gap), text,
             without_pattern(call, text, {lowering.text("["), gap, lowering.text("]+")}, std::move(filler))));
}

Value segment(Call& call) {
  Lowering& lowering = call.lowering;
  const Node text = call.text();
  const Node separator = call.text("sep", " ");
  const Node index = call.number("index");
  const Node count = lowering.now(plus(call.run("match_count", {text, separator, integer(as_written)}), integer(1)));
  const Node place = lowering.now(choice(less(index, integer(0)), plus(plus(count, index), integer(1)), index));
  lowering.require(negation(any_of({is_zero(separator), less(place, integer(1)), less(count, place)})),
                   "cx_sy_strg_par_val", "the text has no such segment");
  return string_value(call.run("split", {text, separator, minus(place, integer(1))}));
}

/// With `content` in place of `length` characters at `off`.
Value spliced_in(Call& call, const Node& text, const Node& length, Node content) {
  const Node offset = call.number("off", 0);
  const Node end = call.lowering.now(plus(offset, length));
  call.lowering.require(
      negation(any_of({less(offset, integer(0)), less(length, integer(0)), less(call.run("length", {text}), end)})),
      out_of_bounds, "this part lies outside the text");
  return string_value(
      joined(call, {call.run("left", {text, offset}), std::move(content), call.run("substring", {text, end})}));
}

/// `substring_before`, `_after`, `_from` and `_to`
Value substring_by_match(Call& call) {
  const Node text = call.text();
  const auto [wanted, how] = call.wanted();
  const Node start = occurrence(call, text, wanted, how);
  const bool takes_end = call.name().ends_with("after") || call.name().ends_with("to");
  Node place = takes_end ? plus(start, call.run("match_length", {text, wanted, how})) : start;
  Node piece =
      invoke(call.lowering, call.name().ends_with("after") || call.name().ends_with("from") ? "substring" : "left",
             {text, std::move(place)});
  return string_value(choice(less(start, integer(0)), call.lowering.text(""), std::move(piece)));
}

Value found(Call& call) {
  const Node text = call.text();
  const auto [wanted, how] = call.wanted();
  if (call.name() == "count") return integer_value(call.run("match_count", {text, wanted, how}));
  if (!call.has("off")) return integer_value(occurrence(call, text, wanted, how));
  const Node offset = call.number("off");
  const Node place =
      call.run("match_offset",
               {call.run("part", {text, integer(-1), offset, minus(call.run("length", {text}), offset)}, out_of_bounds),
                wanted, how});
  return integer_value(choice(less(place, integer(0)), place, plus(place, offset)));
}

Value with_replacement(Call& call) {
  const Node text = call.text();
  if (call.has("off") || call.has("len")) return spliced_in(call, text, call.number("len", 0), call.text("with"));
  const auto [wanted, how] = call.wanted();
  return string_value(call.run("replaced", {text, wanted, how, call.text("with"), call.number("occ", 1)}));
}

Value shifted(Call& call) {
  const Node text = call.text();
  const bool is_left = call.name() == "shift_left";
  if (call.has("sub")) {
    Lowering& lowering = call.lowering;
    const Node piece = escaped(call, call.text("sub"));
    return string_value(without_pattern(
        call, text, {lowering.text(is_left ? "^(?:" : "(?:"), piece, lowering.text(is_left ? ")+" : ")+$")},
        lowering.text("")));
  }
  if (!call.has("places")) return string_value(call.run(is_left ? "trim_left" : "trim_right", {text}));
  const Node places = call.number("places");
  return string_value(
      call.run("part", {text, integer(-1), is_left ? places : integer(0), minus(call.run("length", {text}), places)},
               out_of_bounds));
}

Value line_index(Call& call) {
  const Term& expression = call.term();
  if (expression.kind != Term::Kind::line) call.lowering.refuse(expression.span, "a table expression is needed here");
  const Node number = line_number_in(call.lowering, expression);
  return integer_value(choice(has_line(lines_of(call.lowering, expression.parts.front()), number), number, integer(0)));
}

Value of_text(Call& call, std::string_view function) { return string_value(call.run(function, {call.text()})); }

const std::map<std::string_view, Value (*)(Call&)> functions{
    {"strlen", [](Call& call) { return integer_value(call.run("length", {call.text()})); }},
    {"numofchar",
     [](Call& call) { return integer_value(call.run("length", {call.run("trim_right", {call.text()})})); }},
    {"lines",
     [](Call& call) { return integer_value(line_count(lines_of(call.lowering, call.term()), call.lowering.place)); }},
    {"line_index", line_index},
    {"boolc", [](Call& call) { return flag(call, condition(call.lowering, call.term()), string_scalar); }},
    {"xsdbool", [](Call& call) { return flag(call, condition(call.lowering, call.term()), flag_scalar); }},
    {"nmin", extreme},
    {"nmax", extreme},
    {"round", rounded},
    {"ipow", power},
    {"sqrt", real_function},
    {"exp", real_function},
    {"log", real_function},
    {"log10", real_function},
    {"sin", real_function},
    {"cos", real_function},
    {"tan", real_function},
    {"to_upper", [](Call& call) { return of_text(call, "upper"); }},
    {"to_lower", [](Call& call) { return of_text(call, "lower"); }},
    {"condense", condensed},
    {"segment", segment},
    {"insert",
     [](Call& call) {
       const Node text = call.text();
       return spliced_in(call, text, integer(0), call.text("sub"));
     }},
    {"reverse", [](Call& call) { return of_text(call, "reversed"); }},
    {"repeat", [](Call& call) { return string_value(call.run("repeated", {call.text(), call.number("occ")})); }},
    {"shift_left", shifted},
    {"shift_right", shifted},
    {"substring", substring},
    {"substring_before", substring_by_match},
    {"substring_after", substring_by_match},
    {"substring_from", substring_by_match},
    {"substring_to", substring_by_match},
    {"find", found},
    {"count", found},
    {"replace", with_replacement},
    {"concat_lines_of", [](Call& call) {
       const Lines lines = lines_of(call.lowering, call.term("table"));
       return string_value(concatenated_lines(call.lowering, lines, call.text("sep", ""), false));
     }}};

Node contains(Call& call) {
  const Node text = call.text();
  if (call.name() == "matches") {
    const auto [wanted, how] = call.wanted();
    Node whole =
        concatenation(call.lowering.scope, {call.lowering.text(R"(\A(?:)"), wanted, call.lowering.text(R"()\z)")}, {});
    return is_zero(call.run("match_offset", {text, std::move(whole), how}));
  }
  if (call.has("start")) return call.run("starts_with", {text, call.text("start")});
  if (call.has("end")) return call.run("ends_with", {text, call.text("end")});
  const auto [wanted, how] = call.wanted();
  return less(integer(-1), call.run("match_offset", {text, wanted, how}));
}

}  // namespace

void refuse_method(Lowering& lowering, Span span, std::string_view name) {
  const bool is_method = name.contains("->") || name.contains("=>");
  lowering.refuse_construct(span, fmt::format("the {} `{}`", is_method ? "method" : "function", name),
                            "write it as a `function` of the script, and call that with CALL FUNCTION");
}

Value function_value(Lowering& lowering, const Term& term) {
  const auto known = functions.find(term.text);
  if (known == functions.end()) refuse_method(lowering, term.span, term.text);
  Call call(lowering, term);
  Value value = known->second(call);
  call.finish();
  return value;
}

std::optional<Node> predicate(Lowering& lowering, const Term& term) {
  if (term.text != "line_exists" && term.text != "contains" && term.text != "matches") return std::nullopt;
  Call call(lowering, term);
  Node holds = term.text == "line_exists" ? negation(is_zero(line_index(call).node)) : contains(call);
  call.finish();
  return holds;
}

Node concatenated_lines(Lowering& lowering, const Lines& lines, const Node& separator, bool keeps_blanks) {
  const Node whole = lowering.variable(string_type);
  const Node before = lowering.variable(string_type);
  lowering.set(whole, lowering.text(""));
  lowering.set(before, lowering.text(""));
  for_each_line(lowering, lines, [&](const Data& line) {
    Node text = lowering.now((keeps_blanks ? full_text_of : text_of)(lowering, value_of(lowering, line)));
    lowering.set(whole, native(operations::join, {}, native(operations::join, {}, whole, before), std::move(text)));
    lowering.set(before, separator);
  });
  return lowering.now(whole);
}

}  // namespace bwchain::abap
