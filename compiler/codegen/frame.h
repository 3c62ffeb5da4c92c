#pragma once

#include "compiler/codegen/records.h"

namespace bwchain::codegen {

/// Writes the code of one kernel, subroutine or inlined call, node by node.
class Frame {
 public:
  /// `caller` is the frame that this one is inlined in.
  Frame(Emitter& code, const ir::Function& function, const Frame* caller, Word call_depth);

  /// Nothing for a statement.
  Value run(const ir::Node& node);
  /// The function's result for these arguments.
  Value run_function(std::span<const Value> arguments);
  /// Finds the package and the result table in the context.
  void run_kernel();

 private:
  struct Binding {
    Value value;
    std::optional<Emitter::Slot> slot;
    RowValue row;
    Word table;  ///< For a table variable, the memory that points to it; for a row, the table that it walks.
    Word index;
    bool record_moves = false;  ///< A text of the row is assigned to, which gives it a new record.
  };

  // frame.cpp: values and control
  Value dispatch(const ir::Node& node);
  std::vector<Value> run_all(std::span<const ir::Node> nodes);
  Value conversion(const ir::Node& node);
  Value attempt(const ir::Node& node);
  void let(const ir::Node& node);
  void assign(const ir::Node& node);
  void temporary(const ir::Node& node);
  void message(const ir::Node& node);
  Value call(const ir::Node& node);
  bool should_inline(const ir::Function& callee) const;
  Value outliving_tables(Value value);

  // frame_tables.cpp: rows and tables
  Value table_operation(const ir::Node& node);
  RowValue row(const ir::Node& node);
  RowValue find(const ir::Node& node);
  Word table(const ir::Node& node);
  Word address_of_row(Word table, Word index);
  void walk(std::uint32_t variable, Word table, Word index, const ir::Node& body);
  void for_rows(const ir::Node& node);
  void look_ahead(const ir::Node& loop, Word rows, Word last);
  void count_up(Word first, Word last, const std::function<void(Word index)>& body);
  void guard(const ir::Node& node);
  void new_table(std::uint32_t variable);
  void set_field(const ir::Node& node);
  void append(const ir::Node& node);
  void upsert(const ir::Node& node);
  void read_matches(const ir::Node& node);
  /// Runs `use` with the key, or `misfit` if one of its values does not fit.
  void with_key(
      const Schema& schema, std::span<const ir::Node> values,
      const std::function<void(const Value& key, Word date)>& use, const Emitter::Steps& misfit = [] {});

  // frame_lines.cpp: ABAP's tables
  Value line_operation(const ir::Node& node);
  Word place_of_line(Word table, Word number);
  RowValue line(const ir::Node& node);
  void scan(const ir::Node& node);
  void put_line(const ir::Node& node);
  Value search(const ir::Node& node);
  Value reversed(const ir::Node& node);

  Emitter& code_;
  const ir::Function& function_;
  const Frame* caller_;
  Word call_depth_;
  bool has_tables_;
  std::vector<Binding> variables_;
  std::vector<Label> labels_;

  /// A lookup that has been done for all rows of a loop beforehand.
  struct LookedUp {
    const ir::Node* find;
    std::uint32_t row_variable;
    Word answers;
  };
  std::vector<LookedUp> looked_up_;
  int loop_depth_ = 0;
};

/// Adds a kernel, and the subroutines that it needs, to the unit's module.
void write_kernel(Unit& unit, const ir::Function& kernel, const std::string& name);

}  // namespace bwchain::codegen
