#include "compiler/program/operations.h"

#include <bit>
#include <charconv>
#include <cstdlib>

#include "compiler/program/builtins_entry.h"
#include "compiler/program/values.h"
#include "stdlib/primitives/text.h"
#include "stdlib/primitives/text_edit.h"

namespace bwchain::operations {
namespace {

template <auto Body, typename Call = decltype(native_call<Body>(Body))>
Builtin operation(std::string_view name) {
  return {.name = name, .result = Call::result, .native = Call::call};
}

Type type_in(const Datum& word) { return std::bit_cast<Type>(word.integer()); }

bool hand_over(Outcome<Datum> outcome, NativeContext* context, Datum* arguments) {
  if (outcome) {
    arguments[0] = *outcome;
  } else {
    *context->cause = std::move(outcome.error());
  }
  return outcome.has_value();
}

bool convert_value(NativeContext* context, Datum* arguments) {
  if (type_in(arguments[1]) == int_type && type_in(arguments[2]) == string_type) {
    constexpr std::size_t longest = 20;
    char* const start = context->scratch->allocate(longest);
    char* const end = std::to_chars(start, start + longest, arguments[0].integer()).ptr;
    context->scratch->shrink_to(end);
    arguments[0].bytes = {start, static_cast<std::size_t>(end - start)};
    return true;
  }
  return hand_over(bwchain::convert(arguments[0], type_in(arguments[1]), type_in(arguments[2]), *context->scratch),
                   context, arguments);
}

bool convert_exactly(NativeContext* context, Datum* arguments) {
  const Datum original = arguments[0];
  const Type from = type_in(arguments[1]);
  if (!convert_value(context, arguments)) return false;
  const Outcome<Datum> back = bwchain::convert(arguments[0], type_in(arguments[2]), from, *context->scratch);
  return back && compare(*back, original, from) == 0;
}

bool rescale_decimal(NativeContext* context, Datum* arguments) {
  const Outcome<Int128> coefficient =
      bwchain::rescale(arguments[0].decimal(decimal_type), static_cast<int>(arguments[1].number));
  return hand_over(coefficient.transform(Datum::of_number), context, arguments);
}

bool fit(NativeContext* context, Datum* arguments) {
  const Type to = type_in(arguments[1]);
  if (const auto padded = short_alpha_in(*context->scratch, arguments[0].text(), to.alpha)) {
    arguments[0].bytes = {padded->begin(), padded->size()};
    return true;
  }
  return hand_over(bwchain::fit_text(arguments[0].text(), to, *context->scratch).transform(Datum::of_text), context,
                   arguments);
}

std::int64_t order_of_decimals(Decimal left, Decimal right) { return compare(left, right); }
std::int64_t order_of_texts(std::string_view left, std::string_view right) { return left.compare(right); }
std::string_view join_texts(Arena& arena, std::string_view head, std::string_view tail) {
  return arena.join(head, tail);
}
std::string_view quote_text(Arena& arena, std::string_view text) { return arena.copy(quoted(text)); }

std::string_view copy_text(Arena& arena, std::string_view text) {
  const bool is_there_already = text.data() + text.size() == arena.window().cursor;
  return is_there_already ? text : arena.copy(text);
}

Outcome<std::string_view> read_environment(Arena& arena, std::string_view name) {
  const char* const value = std::getenv(std::string(name).c_str());
  if (!value) return fault("the environment variable {} is not set", name);
  return arena.copy(value);
}

Outcome<bool> is_characteristic_value(std::string_view text, bool lowercase_allowed) {
  return check_characteristic_value(text, lowercase_allowed).transform([] { return true; });
}

Outcome<bool> fail_with(std::string_view cause) { return fault("{}", cause); }

}  // namespace

const Builtin convert{.name = "convert", .native = convert_value};
const Builtin convert_key{.name = "convert_key", .native = convert_exactly};
const Builtin fit_text{.name = "fit_text", .native = fit};
const Builtin rescale{.name = "rescale", .result = Type::fixed(max_digits, 0), .native = rescale_decimal};

const Builtin add = operation<bwchain::add>("add");
const Builtin subtract = operation<bwchain::subtract>("subtract");
const Builtin multiply = operation<bwchain::multiply>("multiply");
const Builtin divide = operation<bwchain::divide>("divide");
const Builtin whole_quotient = operation<bwchain::whole_quotient>("whole_quotient");
const Builtin remainder = operation<bwchain::remainder>("remainder");
const Builtin compare_decimals = operation<order_of_decimals>("compare_decimals");
const Builtin normalize = operation<without_trailing_zeros>("normalize");

const Builtin compare_texts = operation<order_of_texts>("compare_texts");
const Builtin join = operation<join_texts>("join");
const Builtin copy = operation<copy_text>("copy");
const Builtin like = operation<is_like>("like");
const Builtin quote = operation<quote_text>("quote");

const Builtin environment_variable = operation<read_environment>("environment_variable");
const Builtin check_characteristic = operation<is_characteristic_value>("check_characteristic");
const Builtin fail = operation<fail_with>("fail");

std::string quoted(std::string_view text) {
  static constexpr std::string_view special = "\"\\\n\r\t{}";
  static constexpr std::string_view escapes[] = {"\\\"", "\\\\", "\\n", "\\r", "\\t", "{{", "}}"};
  std::string literal = "\"";
  for (const char character : text) {
    const std::size_t place = special.find(character);
    literal += place == std::string_view::npos ? std::string_view(&character, 1) : escapes[place];
  }
  return literal + '"';
}

}  // namespace bwchain::operations
