#pragma once

#include <array>
#include <type_traits>
#include <utility>
#include <vector>

#include "compiler/program/builtins.h"
#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/outcome.h"

// Makes entries of the built-in table from plain C++ functions.

namespace bwchain {

std::vector<Builtin> text_builtins();
std::vector<Builtin> number_builtins();
std::vector<Builtin> calendar_builtins();
std::vector<Builtin> any_type_builtins();
std::vector<Builtin> conversion_builtins();
std::vector<Builtin> run_builtins();
std::vector<Builtin> table_builtins();

struct Help {
  std::string_view summary;
  std::string_view example;
  std::string_view answer;
};

struct ParameterName {
  ParameterName(const char* name, std::optional<std::string_view> default_value = std::nullopt)
      : name(name), default_value(default_value) {}

  std::string_view name;
  std::optional<std::string_view> default_value;
};

/// The script's type for a C++ type.
template <typename T>
constexpr Type type_of = Type{};
template <>
inline constexpr Type type_of<bool> = bool_type;
template <>
inline constexpr Type type_of<std::int64_t> = int_type;
template <>
inline constexpr Type type_of<Decimal> = decimal_type;
template <>
inline constexpr Type type_of<double> = float_type;
template <>
inline constexpr Type type_of<std::string_view> = string_type;
template <>
inline constexpr Type type_of<Date> = date_type;
template <>
inline constexpr Type type_of<Time> = time_type;
template <>
inline constexpr Type type_of<Timestamp> = timestamp_type;
template <typename T>
constexpr Type type_of<Outcome<T>> = type_of<T>;

template <typename T>
T from_datum(const Datum& datum) {
  if constexpr (type_of<T> == string_type) {
    return datum.text();
  } else if constexpr (type_of<T> == decimal_type) {
    return datum.decimal(decimal_type);
  } else if constexpr (type_of<T> == float_type) {
    return datum.real;
  } else {
    return static_cast<T>(datum.integer());
  }
}

template <typename T>
bool deliver(T value, Datum& result, std::string& /*cause*/) {
  if constexpr (type_of<T> == string_type) {
    result = Datum::of_text(value);
  } else if constexpr (type_of<T> == decimal_type) {
    result = Datum::of_decimal(value);
  } else if constexpr (type_of<T> == float_type) {
    result = Datum::of_real(value);
  } else {
    result = Datum::of_number(static_cast<std::int64_t>(value));
  }
  return true;
}

template <typename T>
bool deliver(Outcome<T> outcome, Datum& result, std::string& cause) {
  if (outcome) return deliver(*outcome, result, cause);
  cause = std::move(outcome.error());
  return false;
}

template <auto Body, typename Result, typename... Parameters>
struct NativeCall {
  static_assert(type_of<Result> != Type{} && ((type_of<Parameters> != Type{}) && ...));

  static constexpr Type result = type_of<Result>;
  static constexpr std::array parameters{type_of<Parameters>...};

  static bool call(NativeContext* context, Datum* arguments) {
    return deliver(invoke(*context->scratch, arguments, std::index_sequence_for<Parameters...>()), arguments[0],
                   *context->cause);
  }

  template <std::size_t... Places>
  static Result invoke(Arena& arena, const Datum* arguments, std::index_sequence<Places...>) {
    if constexpr (std::is_invocable_v<decltype(Body), Arena&, Parameters...>) {
      return Body(arena, from_datum<Parameters>(arguments[Places])...);
    } else {
      return Body(from_datum<Parameters>(arguments[Places])...);
    }
  }
};

template <auto Body, typename Result, typename... Parameters>
NativeCall<Body, Result, Parameters...> native_call(Result (*)(Parameters...));
template <auto Body, typename Result, typename... Parameters>
NativeCall<Body, Result, Parameters...> native_call(Result (*)(Arena&, Parameters...));

Builtin native_entry(std::string_view name, std::span<const ParameterName> names, std::span<const Type> types,
                     Type result, Native call, const Help& help);

/// `Body` may take an `Arena&` first, and may return its result as an `Outcome`.
template <auto Body, typename Call = decltype(native_call<Body>(Body))>
Builtin native(std::string_view name, const std::array<ParameterName, Call::parameters.size()>& names,
               const Help& help) {
  return native_entry(name, names, Call::parameters, Call::result, Call::call, help);
}

}  // namespace bwchain
