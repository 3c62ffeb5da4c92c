#include "compiler/check/abap/operands.h"

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/field_symbols.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/typing.h"
#include "compiler/syntax/abap/terms.h"

namespace bwchain::abap {
namespace {

const std::map<std::string_view, std::string_view> text_constants{{"space", " "},
                                                                  {"abap_true", "X"},
                                                                  {"abap_false", " "},
                                                                  {"rs_c_true", "X"},
                                                                  {"rs_c_false", " "},
                                                                  {"rs_c_objvers-active", "A"},
                                                                  {"rs_c_range_sign-including", "I"},
                                                                  {"rs_c_range_sign-excluding", "E"},
                                                                  {"rs_c_range_opt-equal", "EQ"},
                                                                  {"rs_c_range_opt-between", "BT"},
                                                                  {"cl_abap_char_utilities=>horizontal_tab", "\t"},
                                                                  {"cl_abap_char_utilities=>vertical_tab", "\v"},
                                                                  {"cl_abap_char_utilities=>newline", "\n"},
                                                                  {"cl_abap_char_utilities=>cr_lf", "\r\n"},
                                                                  {"cl_abap_char_utilities=>form_feed", "\f"},
                                                                  {"cl_abap_char_utilities=>backspace", "\b"},
                                                                  {"sy-abcde", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
                                                                  {"sy-batch", "X"},
                                                                  {"sy-langu", "E"},
                                                                  {"sy-uname", "BWCHAIN"}};

constexpr std::string_view counters[] = {"sy-subrc", "sy-tabix", "sy-index", "sy-fdpos", "sy-dbcnt", "sy-tfill"};

std::optional<Data> system_data(Lowering& lowering, const std::string& name) {
  if (const auto text = text_constants.find(name); text != text_constants.end())
    return data_of(lowering, text_literal(lowering, text->second));
  if (name == "sy-datum" || name == "sy-datlo")
    return data_of(lowering, {make(Op::now, date_type, lowering.place), date_scalar});
  if (name == "sy-uzeit" || name == "sy-timlo")
    return data_of(lowering,
                   {converted(lowering.scope, make(Op::now, timestamp_type, lowering.place), time_type), time_scalar});
  if (!std::ranges::contains(counters, name)) return std::nullopt;
  // Until a loop's body searches, it is the loop's own line, and not where a missing key would belong.
  const bool is_of_loop =
      !lowering.loops.empty() && lowering.loops.back().statement && !lowering.loops.back().has_searched;
  lowering.hindsight.reads_tabix |= name == "sy-tabix" && !is_of_loop;
  const DataType* const type = lowering.elementary(integer_scalar);
  Node field = lowering.system_field(name.substr(3));
  return Data{.type = type,
              .leaves = type->leaves,
              .read = [field](std::size_t) { return field; },
              .write = [&lowering, field](Writes writes) { lowering.set(field, std::move(writes.front().second)); }};
}

[[noreturn]] void refuse_unknown(Lowering& lowering, const Term& name, const std::string& root) {
  if (root == "sy")
    lowering.refuse_construct(name.span, fmt::format("`{}`", name.text),
                              "there is no SAP system behind it; write its value, or select it from a store");
  if (name.text.contains("->") || name.text.contains("=>"))
    lowering.refuse_construct(name.span, "an attribute of a class or object",
                              "use a constant, or a `function` of the script with CALL FUNCTION");
  std::vector<std::string> known = names_of(lowering.data);
  std::ranges::move(names_of(lowering.field_symbols), std::back_inserter(known));
  throw Refusal(lowering.script.report(name.span, mistakes::abap_wrong, fmt::format("`{}` is not declared", root))
                    .suggest(root, known));
}

Data whole_data(Lowering& lowering, const Term& name, bool wants_body) {
  const std::string path = name.text.substr(name.text.starts_with("me->") ? 4 : 0);
  const std::string root = path.substr(0, path.find('-'));
  if (path.contains("->")) refuse_unknown(lowering, name, root);
  if (!is_known(lowering, root)) {
    if (std::optional<Data> system = system_data(lowering, path)) return component_of(lowering, *system, "", name.span);
    refuse_unknown(lowering, name, root);
  }
  const auto header = lowering.header_lines.find(root);
  const Data whole = lowering.field_symbols.contains(root)                  ? pointed_to(lowering, root, name.span)
                     : header != lowering.header_lines.end() && !wants_body ? header->second
                                                                            : lowering.data.at(root);
  if (whole.type->shape == DataType::Shape::exception)
    lowering.refuse_construct(name.span, "reading an exception object", "give the CATCH block a text of its own");
  return component_of(lowering, whole, std::string_view(path).substr(root.size()), name.span);
}

/// Some digits of a date or an n field, with no way through text.
Node digits_within(Lowering& lowering, Value whole, int offset, int length) {
  const int behind = whole.scalar.length - offset - length;
  Node number = whole.node.type == date_type ? invoke(lowering, "date_digits", {whole.node})
                                             : converted(lowering.scope, std::move(whole.node), int_type);
  const auto apply = [&](Op op, int digits) {
    number = make(op, int_type, {}, std::move(number), integer(static_cast<std::int64_t>(powers_of_ten[digits])));
  };
  if (behind > 0) apply(Op::whole_quotient, behind);
  if (offset > 0) apply(Op::remainder, length);
  return converted(lowering.scope, std::move(number), Type::numc(length));
}

}  // namespace

bool is_known(Lowering& lowering, const std::string& name) {
  const auto is_declared = [&] { return lowering.data.contains(name) || lowering.field_symbols.contains(name); };
  if (!is_declared()) lowering.predeclare(name);
  return is_declared();
}

Scalar system_scalar(Lowering& lowering, const Term& name) {
  const bool reads_tabix = lowering.hindsight.reads_tabix;
  Scalar scalar;
  lowering.block([&] { scalar = whole_data(lowering, name, false).leaves.front().scalar; });
  lowering.hindsight.reads_tabix = reads_tabix;
  return scalar;
}

Data with_bounds(Lowering& lowering, Data data, const Term& name) {
  if (name.parts.empty()) return data;
  const Value whole = value_of(lowering, data);
  const Scalar scalar = whole.scalar;
  if (scalar.is_numeric())
    lowering.refuse(name.span, "a number has no offset or length; assign it to a c or n field first");
  const auto bound = [&](std::string_view which) -> std::optional<Node> {
    const Term* const given = name.argument(which);
    if (!given || given->text == "*") return std::nullopt;
    return lowering.now(integer_of(lowering, value_of(lowering, *given)));
  };
  const Node size = integer(scalar.has_fixed_length() ? scalar.length : -1);
  const Node offset = bound("offset").value_or(integer(0));
  const Node length = lowering.now(
      bound("length")
          .or_else([&] {
            return std::optional(minus(
                scalar.has_fixed_length() ? size : invoke(lowering, "length", {text_of(lowering, whole)}), offset));
          })
          .value());
  const bool is_static = length.op == Op::constant && scalar.has_fixed_length();
  if (is_static && (length.constant.number < 1 ||
                    length.constant.number + (offset.op == Op::constant ? offset.constant.number : 0) > scalar.length))
    lowering.refuse(name.span, "this lies outside the field, which has {} characters", scalar.length);

  // A part of a date is digits, unless the date holds something else.
  const int count = is_static ? static_cast<int>(length.constant.number) : scalar.length;
  const bool is_digits = is_static && scalar.letter != Letter::c;
  const Scalar own = is_digits ? Scalar{Letter::n, count} : is_static ? Scalar{Letter::c, count} : string_scalar;
  const DataType* const type = lowering.elementary(own);
  Data part{.type = type, .leaves = type->leaves, .span = name.span};
  part.read = [=, &lowering](std::size_t) {
    const bool is_number = whole.node.type == date_type || (scalar.letter == Letter::n && scalar.length < int_digits);
    if (is_digits && is_number && offset.op == Op::constant && offset.constant.number >= 0)
      return digits_within(lowering, whole, static_cast<int>(offset.constant.number), count);
    Node text =
        lowering.raising(out_of_bounds, invoke(lowering, "part", {text_of(lowering, whole), size, offset, length}));
    return is_digits ? moved(lowering, string_value(std::move(text)), own).node
                     : converted(lowering.scope, std::move(text), own.plain());
  };
  if (!data.write || !scalar.has_fixed_length()) return part;
  part.write = [=, &lowering](Writes writes) {
    // On its way to a valid value, the field may hold any.
    if (data.is_elementary() && scalar.letter != Letter::n && data.leaves.front().held != scalar.plain())
      lowering.hindsight.plain_leaves.insert(data.leaves.front().id);
    if (!is_static && scalar.letter != Letter::c)
      lowering.refuse_construct(name.span, "writing to a part of varying length of an n, d or t field",
                                "put the characters together in a c field");
    Node content = text_of(lowering, {std::move(writes.front().second), own});
    Node text = lowering.raising(
        out_of_bounds,
        invoke(lowering, "spliced", {text_of(lowering, whole), size, offset, length, std::move(content)}));
    store(lowering, data, {std::move(text), {Letter::c, scalar.length}});
  };
  return part;
}

Data named_data(Lowering& lowering, const Term& name) {
  if (name.kind == Term::Kind::table_body) return table_data(lines_of(lowering, name), name.span);
  return with_bounds(lowering, whole_data(lowering, name, false), name);
}

Lines lines_of(Lowering& lowering, const Term& table) {
  const bool is_name = (table.kind == Term::Kind::name && table.parts.empty()) || table.kind == Term::Kind::table_body;
  const Data data = is_name ? whole_data(lowering, table, true) : data_of(lowering, table);
  if (!data.lines) lowering.refuse(table.span, "`{}` is not an internal table", table.span.text());
  return *data.lines;
}

Data header_line(Lowering& lowering, const Term& table) {
  const auto header = lowering.header_lines.find(table.text);
  if (header == lowering.header_lines.end())
    lowering.refuse(table.span, "`{}` has no header line, so the statement needs a work area", table.span.text());
  return component_of(lowering, header->second, "", table.span);
}

Key written_key(Lowering& lowering, const Lines& lines, std::span<const Term> pairs) {
  Key key;
  for (const Term& pair : pairs) {
    const std::vector<std::uint32_t> leaves = leaves_named(lowering, lines.line(), pair_name(pair));
    const DataType* const wanted =
        leaves.size() == 1 ? lowering.elementary(lines.line().leaves[leaves.front()].scalar) : nullptr;
    const Data value = data_of(lowering, pair.parts.front(), wanted);
    if (leaves.size() == 1) {
      key.emplace_back(leaves.front(), lowering.now(value_of(lowering, value)));
      continue;
    }
    if (value.leaves.size() < leaves.size()) lowering.refuse(pair.span, "the two sides have different types");
    for (std::size_t i = 0; i < leaves.size(); ++i) key.emplace_back(leaves[i], lowering.now(value.value(i)));
  }
  return key;
}

Node line_number_in(Lowering& lowering, const Term& expression) {
  const Lines lines = lines_of(lowering, expression.parts.front());
  const std::span<const Term> key = std::span(expression.parts).subspan(1);
  if (key.front().kind != Term::Kind::pair)
    return lowering.now(integer_of(lowering, value_of(lowering, key.front(), integer_scalar)));
  return lowering.now(search(lowering, lines, written_key(lowering, lines, key)));
}

Data line_in(Lowering& lowering, const Term& expression, const Node& number) {
  return component_of(lowering, line_at(lowering, lines_of(lowering, expression.parts.front()), number),
                      expression.text, expression.span);
}

Data target_of(Lowering& lowering, const Term& target, const Data* like) {
  if (target.kind != Term::Kind::declaration) return data_of(lowering, target);
  if (!like || target.text.starts_with('<'))
    lowering.refuse(target.span, "this cannot be declared here; declare it with DATA");
  return declare_data(lowering, target, type_like(lowering, like->type, like->leaves, target.span));
}

Data target_of(Lowering& lowering, const Term& target, Scalar scalar) {
  const DataType* const type = lowering.elementary(scalar);
  const Data like{.type = type, .leaves = type->leaves};
  return target_of(lowering, target, &like);
}

}  // namespace bwchain::abap
