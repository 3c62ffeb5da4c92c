#pragma once

#include "compiler/check/scope.h"

/// Which types go together, and the conversions that make them.
namespace bwchain::check {

/// Converts without asking whether a script may. A constant that fits is converted at once.
Node converted(Scope& scope, Node value, Type to);

/// Converts as assignment and passing do.
Node assigned(Scope& scope, Node value, Type to);
bool is_assignable(const Node& value, Type to);

/// Converts to a key field's type, where a value that does not fit is a miss.
Node as_key(Scope& scope, Node value, Type to);

/// A type that holds both values, if there is one.
std::optional<Type> common_type(const Node& left, const Node& right);

/// Gives all values one type. `what` is the operator or function that needs it.
void unify(Scope& scope, std::span<Node> values, std::string_view what);

/// The same, with text padded as `<` pads it.
void unify_for_ordering(Scope& scope, std::span<Node> values, std::string_view what);

/// `op` is one of == != < <= > >=.
Node comparison(Scope& scope, std::string_view op, Node left, Node right, Span span);

/// `op` is one of + - * / div mod.
Node arithmetic(Scope& scope, std::string_view op, Node left, Node right, Span span);

Node number_literal(Scope& scope, std::string_view digits, Span span);

/// The type of a variable that starts with such a value and may be given others.
Type widened(Type type);

}  // namespace bwchain::check
