#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// Rows to read: a table of the warehouse, or a local one that `fill` may have to fill first.
struct Relation {
  const Schema* schema = nullptr;
  const Table* table = nullptr;
  std::uint32_t variable = 0;
  Node fill;
};

/// A local table, else an object's table, or a select.
Relation check_relation(Scope& scope, const ast::Expression& expression);

/// The variable of the local table that `expression` names, if it names one.
std::optional<std::uint32_t> local_table(Scope& scope, const ast::Expression& expression);

/// The program's access that equals `wanted`. Its key takes the fields' own types unless `key_types` has others.
const Access* access(Scope& scope, Access wanted, const std::vector<Type>& key_types = {});

/// `table[keys]`, or `table[keys at date]` if there is one key more than that needs.
Node lookup(Scope& scope, const Table& table, std::vector<Node> keys, bool by_date, Span span);
/// `see_key` gets the value of each key as it is written, and returns the one to use.
Node check_lookup(Scope& scope, const ast::Expression& lookup,
                  const std::function<Node(Node)>& see_key = std::identity());

/// The characteristic of the field or variable that `value` reads, or null.
const Object* characteristic_of(const Scope& scope, const Node& value);

/// `value.attribute`
Node check_attribute(Scope& scope, Node value, const ast::Expression& member);

}  // namespace bwchain::check
