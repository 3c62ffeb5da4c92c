#include "compiler/check/abap/statements.h"

#include "compiler/check/abap/declarations.h"
#include "compiler/program/marks.h"

namespace bwchain::abap {
namespace {

Verbs all_verbs() {
  Verbs verbs{{"select", lower_select}, {"call", lower_call}};
  for (const auto part : {control_statements, assignment_statements, text_statements, table_changing_statements,
                          table_reading_statements})
    verbs.merge(part());
  return verbs;
}

}  // namespace

void lower_block(Lowering& lowering, std::span<const Statement> block) {
  static const Verbs verbs = all_verbs();
  const Span outer = lowering.place;
  // A mistake may leave a name undeclared, so the first ends the routine.
  while (!block.empty()) {
    const Statement& statement = block.front();
    lowering.place = statement.span;
    if (is_declaration(statement)) {
      declare(lowering, block);
      continue;
    }
    block = block.subspan(1);
    Node steps;
    steps.span = statement.span;
    steps.in.push_back(lowering.block([&] { verbs.at(statement.verb)(lowering, statement); }));
    lowering.emit(std::move(steps));
  }
  lowering.place = outer;
}

void lower_loop(Lowering& lowering, Lowering::Loop loop, const Statement& statement,
                const std::function<void()>& before, const std::function<Node(Node)>& wrap) {
  loop.next_label = lowering.scope.new_label();
  lowering.loops.push_back(loop);
  Node each = lowering.block([&] {
    before();
    lowering.emit(
        marked_block(ir::Mark::loop, statement.span, lowering.block([&] { lower_block(lowering, statement.body); })));
  });
  lowering.loops.pop_back();
  lowering.emit(check::statement(Op::block, loop.exit_label,
                                 wrap(check::statement(Op::block, loop.next_label, std::move(each)))));
}

}  // namespace bwchain::abap
