#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/program/builtins.h"
#include "compiler/program/record.h"

/// The typed IR. Rules, routines, functions, filters and selects all lower to it, and it is all that gets compiled.
/// Operands have the types that their operation needs: every change of type is a `convert` node.
namespace bwchain::ir {

enum class Op : std::uint8_t {
  // Values
  constant,
  variable,     ///< Variable `index`, be it a value, a row or a table.
  input,        ///< Script variable `index`.
  now,          ///< The run's timestamp, or its local date.
  field,        ///< Field `index` of the row in[0].
  convert,      ///< A fault if in[0] does not fit.
  convert_key,  ///< The same, and also if it would be rounded.
  add,
  subtract,
  multiply,  ///< Fixed operands keep their own scales, here and in `divide`.
  divide,
  whole_quotient,
  remainder,
  equal,
  less,
  negation,
  call,     ///< `function` with the arguments `in`.
  native,   ///< `native` likewise.
  attempt,  ///< in[0], or in[1] if that has a fault.

  // Control. A sequence and a choice are values if they have a type.
  sequence,
  choice,     ///< If in[0] then in[1] else in[2].
  let,        ///< Binds variable `index` to in[0], once.
  assign,     ///< Sets the changeable variable `index` to in[0].
  block,      ///< Runs in[0], under the label `index`.
  leave,      ///< Goes on after the block with the label `index`.
  loop,       ///< Repeats in[0] until it leaves a block.
  temporary,  ///< Runs in[0] and frees the text that it made.
  rule,       ///< in[0], as the rule for the field named `constant`.
  guard,      ///< Runs in[1]; a fault in it makes the origin of the row in[0] faulty, and no more.
  fail,       ///< These three have their message as in[0].
  abort,
  warn,

  // Rows. A row that a lookup misses has initial values.
  find,        ///< By `access`, with the key `in`; a date to look at comes last.
  find_local,  ///< In the table in[0], with the key in[1...].
  no_row,
  exists,
  source_of,  ///< The source record of the package row in[0].
  row_at,     ///< Row in[1] of the table in[0].
  set_field,  ///< Field `index` of in[0], a variable that walks a table, becomes in[1].
  drop,       ///< Marks in[0], a variable that walks a table, for `sweep`.

  // Local tables. The table is in[0].
  new_table,  ///< Empties variable `index`.
  count,      ///< Of a local table or, with no operand, of `access`.
  for_rows,   ///< Runs in[3] with variable `index` on each row from in[1] up to in[2].
  append,     ///< A row of the values in[2...], one for each field, made from the row in[1]; `index` is its origin.
  upsert,     ///< Runs in[1] with variable `index` on the row that has the key of the values in[2...], or adds them.
  sweep,
  truncate,  ///< To at most in[1] rows.
  sort,
  dedupe,
  regroup,       ///< Brings the rows of each semantic group together.
  group_end,     ///< Of the group that starts at row in[1].
  read_piece,    ///< Fills the table with piece in[1] of `access`; false if there is none.
  read_matches,  ///< Fills it with the rows of `access`, or of the local table in[1], that have the key in[2...].

  // ABAP
  abap,         ///< The routine in[0], then the `let`s of its results. In a rule, variable `index` is the source row.
  overwrite,    ///< Like `assign`, for a text that stays where it is until the routine ends.
  bookkeeping,  ///< Runs in[0], which keeps line numbers right and decides no result.
  reversed,     ///< in[0], negated if the row in[1] is a before or reverse image.
  keep_table,   ///< Binds variable `index` to the table numbered `constant`, which lives for a request.

  // Its tables count their lines from 1, and may change while they are walked. The table is in[0].
  scan,          ///< Runs in[2] with variable `index` on the line number in[1], until that is 0.
  has_line,      ///< These five have the line number as in[1].
  line,          ///< A row.
  with_line,     ///< Runs in[2] with variable `index` on it.
  insert_line,   ///< Puts a row of the values in[2...] before it.
  replace_line,  ///< Likewise, in its place.
  remove_line,
  search,  ///< For the key in[2...] of `access`, from line in[1] on; `index` is a `Search`.
};

/// A search gives the first line that it finds. A miss is 0, or for a binary one minus the line where the key belongs.
enum class Search : std::uint8_t {
  linear,
  binary,
  roughly_binary,  ///< Its miss only tells whether the key belongs behind the last line.
};

struct SortField {
  std::uint32_t field = 0;
  bool descending = false;
};

struct Function;

}  // namespace bwchain::ir

namespace bwchain {

struct Table;

/// A way into a table. Equal ones are shared, so that a process prepares each once.
struct Access {
  enum class Method : std::uint8_t {
    scan,
    by_key,     ///< The table's own key.
    by_fields,  ///< All rows with given values of `fields`; a lookup takes the last.
    by_date,    ///< Of those, the newest whose `date_field` is not after a date.
  };

  std::uint32_t id = 0;
  Method method = Method::scan;
  const Table* table = nullptr;  ///< Null for a local table.
  std::vector<std::uint32_t> fields;
  std::uint32_t date_field = 0;
  Schema key;  ///< One key field for each of `fields`, with the type in which they are compared.
};

namespace ir {

struct Node {
  Op op = Op::sequence;
  Type type;
  Span span;
  std::vector<Node> in;
  std::uint32_t index = 0;
  Datum constant;
  const Schema* schema = nullptr;  ///< Of a row or a table.
  const Access* access = nullptr;
  const Function* function = nullptr;
  const Builtin* native = nullptr;
  std::vector<SortField> order;

  /// The field that a `field` or `set_field` node names.
  const Field& field() const { return (*in[0].schema)[index]; }
};

struct Variable {
  enum class Role : std::uint8_t { value, changeable, row, table };

  Role role = Role::value;
  Type type;
  const Schema* schema = nullptr;
};

/// A kernel works on two tables and has no parameters. A function has parameters and leaves those two unused.
constexpr std::uint32_t package_variable = 0;
constexpr std::uint32_t result_variable = 1;
constexpr std::uint32_t first_parameter = 2;

struct Function {
  std::string name;
  Span span;
  std::vector<Variable> variables{{Variable::Role::table}, {Variable::Role::table}};
  std::uint32_t parameter_count = 0;
  std::uint32_t label_count = 0;
  Node body;

  /// A kernel that only gives one value, known at check time, need not be compiled.
  std::optional<Datum> constant;

  const Schema* package_schema() const { return variables[package_variable].schema; }
  const Schema* result_schema() const { return variables[result_variable].schema; }
};

/// Whether `test` holds for the node or one below it. It does not follow calls.
template <typename Test>
bool contains(const Node& node, const Test& test) {
  if (test(node)) return true;
  for (const Node& operand : node.in) {
    if (contains(operand, test)) return true;
  }
  return false;
}

template <typename Visit>
void walk(const Node& node, const Visit& visit) {
  visit(node);
  for (const Node& operand : node.in) walk(operand, visit);
}

/// Whether the node is `in[0] and in[1]`.
inline bool is_conjunction(const Node& node) {
  return node.op == Op::choice && node.type == bool_type && node.in[2].op == Op::constant &&
         !node.in[2].constant.number;
}

inline bool is_variable(const Node& node, std::uint32_t index) {
  return node.op == Op::variable && node.index == index;
}

}  // namespace ir
}  // namespace bwchain
