#include "compiler/check/abap/templates.h"

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/expressions.h"
#include "compiler/check/typing.h"

namespace bwchain::abap {
namespace {

const std::map<std::string_view, std::vector<std::string_view>> options{
    {"width", {}},
    {"pad", {}},
    {"decimals", {}},
    {"align", {"left", "right", "center"}},
    {"case", {"raw", "upper", "lower"}},
    {"alpha", {"raw", "in", "out"}},
    {"date", {"raw", "iso"}},
    {"time", {"raw", "iso"}},
    {"number", {"raw"}},
    {"sign", {"left", "leftplus", "leftspace", "right", "rightplus", "rightspace"}}};

class Embedded {
 public:
  Embedded(Lowering& lowering, const Term& term) : lowering_(lowering), term_(term) {
    for (const Term& option : std::span(term.parts).subspan(1)) {
      const auto known = options.find(option.text);
      if (known == options.end() ||
          (!known->second.empty() && !std::ranges::contains(known->second, option.parts.front().text)))
        lowering.refuse_construct(option.span, "this format option", "put the text together from its parts");
    }
  }

  Node text(std::optional<Scalar> sole_target) {
    const Value value = lowering_.now(value_of(lowering_, term_.parts.front()));
    Node text = plain_text(value);
    if (term_.argument("sign")) text = with_sign(lowering_.now(std::move(text)));
    if (word("case") == "upper" || word("case") == "lower") text = invoke(lowering_, word("case"), {std::move(text)});
    if (word("alpha") == "in" || word("alpha") == "out") return converted_by_alpha(value, std::move(text), sole_target);
    return term_.argument("width") ? aligned(lowering_.now(std::move(text))) : text;
  }

 private:
  std::string word(std::string_view option) const { return term_.argument(option) ? term_.argument(option)->text : ""; }
  Node number(std::string_view option) {
    return lowering_.now(integer_of(lowering_, value_of(lowering_, *term_.argument(option))));
  }

  Node plain_text(const Value& value) {
    const Letter letter = value.scalar.letter;
    for (const auto& [option, applies] : {std::pair("decimals", value.scalar.is_numeric()),
                                          {"sign", value.scalar.is_numeric()},
                                          {"date", letter == Letter::d},
                                          {"time", letter == Letter::t}}) {
      if (term_.argument(option) && !applies)
        lowering_.refuse(term_.span, "{} is not for the type {}", in_capitals(option), value.scalar);
    }
    if (term_.argument("decimals")) {
      Node exact = converted(lowering_.scope, number_of(lowering_, value), decimal_type);
      return converted(lowering_.scope, invoke(lowering_, "round", {std::move(exact), number("decimals")}),
                       string_type);
    }
    Node text = embedded_text(lowering_, value);
    if (word("date") != "iso" && word("time") != "iso") return text;
    text = lowering_.now(std::move(text));
    const int first = value.scalar.length - 4;
    const auto piece = [&](int offset, int length) {
      return invoke(lowering_, "part", {text, integer(value.scalar.length), integer(offset), integer(length)});
    };
    const Node separator = lowering_.text(letter == Letter::d ? "-" : ":");
    return concatenation(lowering_.scope, {piece(0, first), separator, piece(first, 2), separator, piece(first + 2, 2)},
                         term_.span);
  }

  Node with_sign(const Node& number) {
    const std::string way = word("sign");
    const Node minus_sign = lowering_.text("-");
    Node sign = choice(invoke(lowering_, "starts_with", {number, minus_sign}), minus_sign,
                       lowering_.text(way.ends_with("plus")    ? "+"
                                      : way.ends_with("space") ? " "
                                                               : ""));
    std::vector<Node> parts{std::move(sign), invoke(lowering_, "without_leading", {number, minus_sign})};
    if (way.starts_with("right")) std::ranges::reverse(parts);
    return concatenation(lowering_.scope, std::move(parts), term_.span);
  }

  Node converted_by_alpha(const Value& value, Node text, std::optional<Scalar> sole_target) {
    if (term_.argument("align") || term_.argument("pad"))
      lowering_.refuse(term_.span, "ALPHA goes only with WIDTH and CASE");
    if (value.scalar.is_numeric()) lowering_.refuse(term_.span, "ALPHA is not for the type {}", value.scalar);
    text = lowering_.now(std::move(text));
    const Scalar sized = sole_target && sole_target->has_fixed_length() ? *sole_target : value.scalar;
    const Node width = term_.argument("width")    ? number("width")
                       : sized.has_fixed_length() ? integer(sized.length)
                                                  : lowering_.now(invoke(lowering_, "length", {text}));
    Node result =
        word("alpha") == "in" ? invoke(lowering_, "alpha_in", {text, width}) : invoke(lowering_, "alpha_out", {text});
    return invoke(lowering_, "pad_right", {std::move(result), width, lowering_.text(" ")});
  }

  Node aligned(const Node& text) {
    const Node width = number("width");
    Node pad =
        term_.argument("pad") ? text_of(lowering_, value_of(lowering_, *term_.argument("pad"))) : lowering_.text("");
    const Node fill = lowering_.now(
        invoke(lowering_, "padded", {invoke(lowering_, "cut", {std::move(pad), integer(1)}), integer(1)}));
    if (word("align") == "right") return invoke(lowering_, "pad_left", {text, width, fill});
    if (word("align") != "center") return invoke(lowering_, "pad_right", {text, width, fill});
    Node half = make(Op::whole_quotient, int_type, {}, plus(width, invoke(lowering_, "length", {text})), integer(2));
    return invoke(lowering_, "pad_right", {invoke(lowering_, "pad_left", {text, std::move(half), fill}), width, fill});
  }

  Lowering& lowering_;
  const Term& term_;
};

}  // namespace

Node embedded_text(Lowering& lowering, Value value) {
  if (!value.scalar.is_numeric()) return text_of(lowering, std::move(value));
  if (value.scalar.letter == Letter::f) return invoke(lowering, "template_text", {std::move(value.node)});
  const bool is_floating = value.scalar.letter == Letter::decfloat;
  Node number = number_of(lowering, std::move(value));
  return is_floating ? invoke(lowering, "floating_text", {std::move(number)})
                     : converted(lowering.scope, std::move(number), string_type);
}

Value template_value(Lowering& lowering, const Term& term, std::optional<Scalar> wanted) {
  const bool is_one_value = term.parts.size() == 3 && term.parts.front().text.empty() && term.parts.back().text.empty();
  std::vector<Node> texts;
  texts.reserve(term.parts.size());
  for (const Term& part : term.parts) {
    texts.push_back(part.kind == Term::Kind::string
                        ? lowering.text(part.text)
                        : lowering.now(Embedded(lowering, part).text(is_one_value ? wanted : std::nullopt)));
  }
  return string_value(concatenation(lowering.scope, std::move(texts), term.span));
}

}  // namespace bwchain::abap
