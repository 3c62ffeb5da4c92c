#include <BwChainParserBaseVisitor.h>

#include <utility>

#include "compiler/syntax/literals.h"
#include "compiler/syntax/tree_reader.h"

namespace bwchain::syntax {
namespace {

using Grammar = BwChainParser;
using Kind = ast::Statement::Kind;

/// Fills one statement from the alternative of the rule `statement` that it visits.
class StatementReader : public BwChainParserBaseVisitor {
 public:
  StatementReader(TreeReader& reader, ast::Statement& statement) : reader_(reader), statement_(statement) {}

  std::any visitVariable(Grammar::VariableContext* rule) override {
    statement_.name = reader_.name(rule->name());
    if (rule->type()) statement_.type = read_type(reader_, rule->type());
    if (rule->tableType()) statement_.type = read_type(reader_, rule->tableType());
    return fill(rule->LET() ? Kind::let : Kind::var, {rule->expression()});
  }

  std::any visitFieldRoutine(Grammar::FieldRoutineContext* rule) override {
    return fill_routine(rule->path(), rule->routine());
  }

  std::any visitPackageRoutine(Grammar::PackageRoutineContext* rule) override {
    statement_.name = word(rule->start);
    return fill_routine(nullptr, rule->routine());
  }

  std::any visitAssignment(Grammar::AssignmentContext* rule) override {
    statement_.name = word(rule->sign);
    return fill(Kind::assignment, {rule->path(), rule->expression()});
  }

  std::any visitIfStatement(Grammar::IfStatementContext* rule) override {
    const std::vector<Grammar::BranchContext*> branches = rule->branch();
    const Descent descent(reader_, rule, branches.size() - 1);
    ast::Statement* link = &statement_;
    for (Grammar::BranchContext* branch : branches) {
      if (branch != branches.front()) link = &link->otherwise.emplace_back();
      link->span = reader_.header_span(branch);
      StatementReader(reader_, *link).fill(Kind::if_, {branch->expression()}, branch->block());
    }
    if (rule->block()) link->otherwise = read_block(reader_, rule->block());
    return {};
  }

  std::any visitMatchStatement(Grammar::MatchStatementContext* rule) override {
    fill(Kind::match, {rule->expression()});
    statement_.has_body = true;
    for (Grammar::ArmContext* arm : rule->arm()) {
      const Descent descent(reader_, arm, 1);
      StatementReader(reader_, statement_.body.emplace_back()).visitArm(arm);
    }
    return {};
  }

  std::any visitArm(Grammar::ArmContext* rule) override {
    statement_.span = reader_.header_span(rule);
    statement_.values = read_expressions(reader_, rule->expression());
    statement_.has_body = true;
    if (rule->statement()) statement_.body.push_back(read_statement(reader_, rule->statement()));
    return fill(Kind::arm, {}, rule->block());
  }

  std::any visitForStatement(Grammar::ForStatementContext* rule) override {
    statement_.name = reader_.name(rule->name());
    return fill(rule->RANGE() ? Kind::for_range : Kind::for_each,
                {rule->query(), rule->expression(0), rule->expression(1)}, rule->block());
  }

  std::any visitWhileStatement(Grammar::WhileStatementContext* rule) override {
    return fill(Kind::while_, {rule->expression()}, rule->block());
  }

  std::any visitJump(Grammar::JumpContext* rule) override {
    if (rule->RETURN()) return fill(Kind::return_, {rule->expression()});
    return fill(rule->BREAK() ? Kind::break_ : Kind::continue_, {});
  }

  std::any visitSelectStatement(Grammar::SelectStatementContext* rule) override {
    return fill(Kind::select, {rule->query()});
  }

  std::any visitReordering(Grammar::ReorderingContext* rule) override {
    statement_.keys = read_sort_keys(reader_, rule->sortKeys());
    return fill(rule->SORT() ? Kind::sort : Kind::dedupe, {rule->path()});
  }

  std::any visitAssumption(Grammar::AssumptionContext* rule) override {
    statement_.values = read_expressions(reader_, rule->path());
    return fill(Kind::assume, {});
  }

  std::any visitStep(Grammar::StepContext* rule) override {
    statement_.name = reader_.name(rule->name());
    statement_.where = read_optional(reader_, rule->guard);
    return fill(Kind::step, {rule->links}, rule->block());
  }

  std::any visitExpectedError(Grammar::ExpectedErrorContext* rule) override {
    return fill(Kind::expect_error, {rule->text()}, rule->block());
  }

  std::any visitCommand(Grammar::CommandContext* rule) override {
    statement_.name = reader_.name(rule->verb());
    if (Grammar::TargetContext* target = rule->target()) {
      fill(Kind::command, {target->subject, target->destination});
      statement_.where = read_optional(reader_, target->condition);
    }
    statement_.options = read_expressions(reader_, rule->option());
    if (Grammar::TableLiteralContext* table = rule->tableLiteral()) {
      std::vector<Span> rows;
      for (antlr4::tree::TerminalNode* row : table->TABLE_ROW()) rows.push_back(reader_.token(row->getSymbol()).span);
      statement_.table = read_table(rows, reader_.errors);
    }
    return fill(Kind::command, {}, rule->block());
  }

 private:
  ast::Name word(const antlr4::Token* token) const { return read_name(reader_.token(token).span); }

  /// Adds those of the parts that are present.
  std::any fill(Kind kind, std::initializer_list<Rule*> values, Rule* block = nullptr) {
    statement_.kind = kind;
    for (Rule* value : values) {
      if (value) statement_.values.push_back(read_expression(reader_, value));
    }
    if (block) {
      statement_.has_body = true;
      statement_.body = read_block(reader_, block);
    }
    return {};
  }

  std::any fill_routine(Rule* field, Grammar::RoutineContext* routine) {
    if (routine->ABAP()) statement_.options.push_back(read_call(reader_, word(routine->ABAP()->getSymbol()), routine));
    return fill(Kind::routine, {field}, routine->block());
  }

  TreeReader& reader_;
  ast::Statement& statement_;
};

}  // namespace

ast::Statement read_statement(TreeReader& reader, Rule* statement) {
  const Descent descent(reader, statement, 1);
  ast::Statement result{.span = reader.header_span(statement)};
  StatementReader(reader, result).visit(statement);
  return result;
}

ast::Block read_block(TreeReader& reader, Rule* block) {
  ast::Block statements;
  for (Rule* statement : static_cast<Grammar::BlockContext*>(block)->statement()) {
    statements.push_back(read_statement(reader, statement));
  }
  return statements;
}

}  // namespace bwchain::syntax
