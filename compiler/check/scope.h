#pragma once

#include <functional>

#include "compiler/check/nodes.h"
#include "compiler/check/script.h"

namespace bwchain::check {

struct Grouping;
struct PackageRoutine;

/// Something that a name stands for inside a function or kernel.
struct Local {
  enum class Kind {
    variable,  ///< A value, a row or a table.
    input,     ///< A script variable; with a schema, a row of them.
    groups,    ///< The semantic groups of the package.
    group,     ///< A source record of it is in `index`, and its rows are within `bounds`.
    results,   ///< `result` in a rule.
    alias,     ///< A name that `as` has given to `column`.
    poisoned,  ///< Its declaration has a mistake.
  };

  std::string name;
  Kind kind = Kind::variable;
  std::uint32_t index = 0;
  Type type;
  const Schema* schema = nullptr;
  const Object* characteristic = nullptr;
  std::optional<std::uint32_t> walks;      ///< The table that a row variable walks.
  bool opens_fields = false;               ///< Its fields need no qualifier.
  std::optional<std::uint32_t> of_select;  ///< The same for the tables of one select.
  const Node* column = nullptr;
  /// For a row that may change, the first of the variables that keep its fields as they were.
  std::optional<std::uint32_t> first_copy;
  std::pair<std::uint32_t, std::uint32_t> bounds;

  /// The variable or input that has its value, or that of its first field.
  std::optional<std::uint32_t> first_value() const { return !schema || kind == Kind::input ? index : first_copy; }
};

/// What the statements around a place allow there.
struct Surroundings {
  struct Loop {
    std::uint32_t break_label;
    std::uint32_t continue_label;
  };
  struct Exit {
    std::uint32_t label;
    std::optional<std::uint32_t> value;
  };

  bool in_library = false;
  bool repeats = false;  ///< The code runs for many records, so work that depends on none is best done once.
  std::optional<Loop> loop;
  std::optional<Exit> exit;
  std::function<Node()> skip;
  PackageRoutine* routine = nullptr;
  std::optional<std::uint32_t> package_row;
  std::optional<std::uint32_t> group_row;
  Grouping* grouping = nullptr;  ///< That aggregates here belong to.
  std::vector<const Grouping*> enclosing_groupings;
  /// By target field, the variables of the rules above.
  const std::vector<std::optional<std::uint32_t>>* results = nullptr;
};

/// The names in reach at one place of a function, which it adds variables and labels to.
class Scope {
 public:
  Scope(Script& script, ir::Function& function) : script(script), function(function) {}

  Scope nested() const;
  /// For a kernel of its own, which still sees the script variables.
  Scope within(ir::Function& kernel) const;

  void declare(Local local);
  /// Refuses a name that a script has given to another local in reach.
  void declare(const ast::Name& name, Local local);

  const Local* find(std::string_view name) const;
  /// These two give the innermost first. The second has only rows that are walked or open their fields, and the locals
  /// of one name, so its time does not grow with the number of variables.
  std::vector<const Local*> in_reach() const;
  std::vector<const Local*> rows_in_reach(std::string_view also_named = {}) const;
  /// The local that stands for a variable or input, or that keeps one of its fields in it.
  const Local* holder_of(Local::Kind kind, std::uint32_t index) const;

  std::uint32_t new_variable(ir::Variable::Role role, Type type = {}, const Schema* schema = nullptr);
  std::uint32_t new_row(const Schema* schema) { return new_variable(ir::Variable::Role::row, {}, schema); }
  std::uint32_t new_table(const Schema* schema) { return new_variable(ir::Variable::Role::table, {}, schema); }
  std::uint32_t new_label() { return function.label_count++; }
  Node variable(std::uint32_t index, Span span = {}) const;

  /// Binds a value or row to a new variable, by a statement added to `steps`.
  Node bind(Node value, std::vector<Node>& steps);
  /// The same, unless it is as cheap to evaluate it again.
  Node share(Node value, std::vector<Node>& steps);
  /// A changeable variable that starts as `value`.
  Node counter(Node value, std::vector<Node>& steps);

  /// For code that the script spells out once and that is lowered again. Such copies multiply when they nest.
  void count_as_repeated(const Node& code, Span span) const;

  Node text(std::string_view value, Span span = {}) const;

  Script& script;
  ir::Function& function;
  Surroundings around;

 private:
  const Scope* parent_ = nullptr;
  std::vector<Local> locals_;
  /// Places in `locals_`.
  std::multimap<std::string, std::size_t, std::less<>> by_name_;
  std::map<std::pair<Local::Kind, std::uint32_t>, std::size_t> by_first_value_;
  std::vector<std::size_t> rows_;
};

}  // namespace bwchain::check
