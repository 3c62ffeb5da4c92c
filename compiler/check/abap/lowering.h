#pragma once

#include <deque>

#include "compiler/check/abap/data.h"
#include "compiler/check/scope.h"
#include "compiler/syntax/abap/tree.h"

namespace bwchain::abap {

using namespace check;

/// What is known only once all of a routine has been seen. It is lowered again until a pass adds nothing.
struct Hindsight {
  /// The leaves that get values which only their plain type can hold.
  std::set<std::string> plain_leaves;
  bool has_only_plain_leaves = false;
  std::map<std::string, std::set<Target>> targets;  ///< By field symbol.
  bool reads_tabix = false;
  bool copies_record = false;
  bool computes_record = false;

  bool operator==(const Hindsight&) const = default;
};

struct FieldSymbol {
  const DataType* type = nullptr;  ///< Null if it is generic.
  std::optional<Target> latest;
  Node which;  ///< The place of its target among those of the hindsight, from 1.
  Node line_number;
};

/// The state of one pass over a routine: its names, the block that statements are added to, and what lies around that.
class Lowering {
 public:
  Lowering(Scope& outside, Hindsight& hindsight);

  // Statements
  void emit(Node statement) { steps_->push_back(std::move(statement)); }
  /// What `body` emits, as one statement that has not been emitted.
  Node block(const std::function<void()>& body);
  /// The same, ending in a value.
  Node captured(const std::function<Node()>& body);
  void when(Node condition, const std::function<void()>& then);
  void choose(Node condition, const std::function<void()>& then, const std::function<void()>& otherwise);
  /// The same, and sets `sy-subrc` to 0 or to `failure`.
  void succeed_if(
      Node condition, const std::function<void()>& then, const std::function<void()>& otherwise = [] {},
      Node failure = integer(4));
  /// Starts the routine, whatever is being lowered.
  void at_start(const std::function<void()>& body);
  Node whole_routine(Node body);

  // Values
  /// As it is now.
  Node now(Node value);
  Value now(Value value) { return {now(std::move(value.node)), value.scalar, value.from}; }
  /// It is initial at the start of the routine.
  Node variable(Type type);
  void set(const Node& variable, Node value);
  Node system_field(std::string_view name);
  void set_system_field(std::string_view name, Node value) { set(system_field(name), std::move(value)); }
  Node text(std::string_view value) const { return scope.text(value); }

  // Exceptions
  /// Makes a fault of the node's own operation go to the CATCH for that class, if there is one.
  Node raising(std::string_view exception, Node operation);
  void require(Node condition, std::string_view exception, std::string_view cause);
  /// Of the innermost CATCH that takes it.
  std::optional<std::uint32_t> handler_of(std::string_view exception) const;

  // Types
  const DataType* keep(DataType type) { return &types_.emplace_back(std::move(type)); }
  /// With no id, it is held in its plain type.
  const DataType* elementary(Scalar scalar, std::string id = "");
  Type held_type(Scalar scalar, Type preferred, const std::string& id) const;
  const DataType* table_of(const DataType* line);
  const Schema* schema_of(const DataType& line);

  template <typename... Arguments>
  [[noreturn]] void refuse(Span span, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    script.refuse(span, mistakes::abap_wrong, fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  [[noreturn]] void refuse_construct(Span span, std::string_view construct, std::string way_round);

  Scope scope;
  Script& script;
  Hindsight& hindsight;
  Span place;  ///< Of the statement being lowered.

  std::map<std::string, Data, std::less<>> data;
  std::map<std::string, Data, std::less<>> header_lines;
  std::map<std::string, FieldSymbol, std::less<>> field_symbols;
  std::map<std::string, const DataType*, std::less<>> types;
  /// The names that a local declaration may hide.
  std::set<std::string> globals;
  /// Declares one of the names that BW's frame has, once the routine uses it.
  std::function<void(const std::string& name)> predeclare = [](const std::string&) {};
  /// The ids of the leaves that have been given values of their own.
  std::set<std::string> written;

  /// While global data is declared: gives the number of the kept table for a name.
  std::function<std::uint32_t(const std::string&)> keeps;
  std::function<std::uint32_t(const std::string&)> keeps_static;

  struct Loop {
    std::uint32_t exit_label = 0;
    std::uint32_t next_label = 0;
    // Of a LOOP
    std::optional<Lines> lines;
    Node cursor;   ///< The number of the line that it has reached.
    Node current;  ///< The same, or 0 once that line has been deleted.
    Node tie;
    const Statement* statement = nullptr;
    bool has_searched = false;  ///< By halving, in its body so far.
  };
  std::deque<Loop> loops;

  struct Handler {
    std::span<const Term> classes;
    std::uint32_t label = 0;
  };
  std::vector<Handler> handlers;
  std::uint32_t exit_label;
  /// Ends the routine with one of BW's exceptions.
  std::function<void(const Term& exception)> raise_to_bw;
  Node last_record;  ///< The highest RECORD so far.

  std::map<const Object*, const DataType*> record_types;
  std::map<std::pair<const Schema*, std::vector<std::uint32_t>>, const Access*> searches;

 private:
  std::vector<Node> start_;
  std::vector<Node>* steps_ = &start_;
  std::deque<DataType> types_;
  std::map<const DataType*, const Schema*> schemas_;
  std::map<std::string, Node, std::less<>> system_fields_;
};

/// A function of stdlib/primitives/abap_*.h, or a built-in one. With constant arguments it is worked out at once.
Node invoke(Lowering& lowering, std::string_view function, std::vector<Node> arguments);

/// Refuses a constant pattern that could only fail. `how` has the flags of `Wanted`.
Node checked_pattern(Lowering& lowering, Node pattern, int how);

Node plus(Node left, Node right);
Node minus(Node left, Node right);
Node is_zero(Node number);

}  // namespace bwchain::abap
