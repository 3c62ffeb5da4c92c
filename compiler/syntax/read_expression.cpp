#include <BwChainParser.h>

#include <ranges>
#include <utility>

#include "compiler/syntax/literals.h"
#include "compiler/syntax/tree_reader.h"

namespace bwchain::syntax {
namespace {

using Grammar = BwChainParser;
using ast::Expression;
using Kind = Expression::Kind;

Rule* child_rule(Rule* rule, std::size_t index) { return static_cast<Rule*>(rule->children[index]); }

Span child_token(TreeReader& reader, Rule* rule, std::size_t index) {
  return reader.token(static_cast<antlr4::tree::TerminalNode*>(rule->children[index])->getSymbol()).span;
}

Expression operation(Kind kind, Span whole, Span sign, Expression first_operand) {
  Expression result{.kind = kind, .span = whole, .text = read_name(sign).text, .text_span = sign};
  result.operands.push_back(std::move(first_operand));
  return result;
}

/// The first `count` children of `rule` are unary operators.
void apply_prefixes(TreeReader& reader, Rule* rule, std::size_t count, Expression& value) {
  while (count-- > 0) {
    const Span sign = child_token(reader, rule, count);
    value = operation(Kind::unary, {sign.file, sign.begin, reader.span(rule).end}, sign, std::move(value));
  }
}

/// Operands with operators between them, which group from the left.
Expression read_chain(TreeReader& reader, Rule* rule) {
  const Descent descent(reader, rule, rule->children.size() / 2);
  Expression left = read_expression(reader, child_rule(rule, 0));
  Span whole = reader.span(rule);
  for (std::size_t sign = 1; sign < rule->children.size(); sign += 2) {
    Rule* right = child_rule(rule, sign + 1);
    whole.end = reader.span(right).end;
    left = operation(Kind::binary, whole, child_token(reader, rule, sign), std::move(left));
    left.operands.push_back(read_expression(reader, right));
  }
  return left;
}

Expression read_relation(TreeReader& reader, Grammar::SumContext* subject, Grammar::RelationContext* relation) {
  const Descent descent(reader, relation, relation->NOT() ? 2 : 1);
  Span whole = reader.span(subject);
  whole.end = reader.span(relation).end;
  const Kind kind = relation->IN() ? Kind::in : relation->BETWEEN() ? Kind::between : Kind::binary;
  Expression test = operation(kind, whole, reader.token(relation->sign).span, read_expression(reader, subject));
  auto others = relation->IN() ? read_expressions(reader, relation->list()->expression())
                               : read_expressions(reader, relation->sum());
  std::ranges::move(others, std::back_inserter(test.operands));
  if (!relation->NOT()) return test;
  return operation(Kind::unary, whole, child_token(reader, relation, 0), std::move(test));
}

Expression read_comparison(TreeReader& reader, Grammar::ComparisonContext* rule) {
  const std::size_t negations = rule->NOT().size();
  const Descent descent(reader, rule, negations);
  Expression value =
      rule->relation() ? read_relation(reader, rule->sum(), rule->relation()) : read_expression(reader, rule->sum());
  apply_prefixes(reader, rule, negations, value);
  return value;
}

Expression read_operand(TreeReader& reader, Grammar::OperandContext* rule) {
  const Descent descent(reader, rule, rule->children.size() - 1);
  Expression value = read_expression(reader, rule->primary());
  Span whole = reader.span(rule->primary());
  for (Grammar::SuffixContext* suffix : rule->suffix()) {
    whole.end = reader.span(suffix).end;
    if (suffix->name()) {
      value = member_expression(std::move(value), reader.name(suffix->name()));
    } else {
      std::vector<Expression> operands = read_expressions(reader, suffix->expression());
      if (suffix->AT()) operands.back().label = read_name(reader.token(suffix->AT()->getSymbol()).span);
      operands.insert(operands.begin(), std::move(value));
      value = {.kind = Kind::lookup, .operands = std::move(operands)};
    }
    value.span = whole;
  }
  apply_prefixes(reader, rule, rule->MINUS().size(), value);
  return value;
}

Expression read_path(TreeReader& reader, Grammar::PathContext* rule) {
  const std::vector<Grammar::NameContext*> names = rule->name();
  const Descent descent(reader, rule, names.size() - 1);
  Expression path = name_expression(reader.name(names.front()));
  for (Rule* name : names | std::views::drop(1)) path = member_expression(std::move(path), reader.name(name));
  return path;
}

Expression read_literal(TreeReader& reader, Grammar::LiteralContext* rule) {
  return {
      .kind = rule->NUMBER() ? Kind::number : Kind::boolean, .span = reader.span(rule), .text = reader.name(rule).text};
}

/// An expression whose operands are the `expression`s of `rule`.
Expression read_group(TreeReader& reader, Kind kind, Rule* rule) {
  const Descent descent(reader, rule, 1);
  return {.kind = kind,
          .span = reader.span(rule),
          .operands = read_expressions(reader, rule->getRuleContexts<Grammar::ExpressionContext>())};
}

/// `name: value`, `name = value` or `value [as name]`.
Expression read_labelled(TreeReader& reader, Rule* rule, std::size_t value_index) {
  Expression value = read_expression(reader, child_rule(rule, value_index));
  if (Rule* label = rule->getRuleContext<Grammar::NameContext>(0)) value.label = reader.name(label);
  return value;
}

Expression read_star(TreeReader& reader, Rule* rule) {
  return {.kind = Kind::star,
          .span = reader.span(rule),
          .operands = read_expressions(reader, rule->getRuleContexts<Grammar::PathContext>())};
}

Expression read_subquery(TreeReader& reader, Rule* rule) {
  Expression query = read_query(reader, child_rule(rule, 1));
  query.span = reader.span(rule);
  return query;
}

/// Most values pass through every level of precedence untouched, and parentheses leave no trace in the AST.
Rule* skip_wrappers(Rule* rule) {
  while (rule->getRuleIndex() != Grammar::RuleQuery) {
    const bool parentheses = rule->getRuleIndex() == Grammar::RulePrimary && rule->children.size() == 3;
    const bool wrapper = rule->children.size() == 1 && antlr4::RuleContext::is(rule->children.front());
    if (!parentheses && !wrapper) break;
    rule = child_rule(rule, parentheses ? 1 : 0);
  }
  return rule;
}

}  // namespace

Expression read_call(TreeReader& reader, ast::Name function, Rule* rule) {
  const Descent descent(reader, rule, 1);
  Expression call = name_expression(std::move(function));
  call.kind = Kind::call;
  call.span.end = reader.span(rule).end;
  call.operands = read_expressions(reader, rule->getRuleContext<Grammar::ArgumentsContext>(0)->argument());
  return call;
}

Expression read_expression(TreeReader& reader, Rule* rule) {
  rule = skip_wrappers(rule);
  switch (rule->getRuleIndex()) {
    case Grammar::RuleExpression:
    case Grammar::RuleConjunction:
    case Grammar::RuleSum:
    case Grammar::RuleProduct: return read_chain(reader, rule);
    case Grammar::RuleComparison: return read_comparison(reader, static_cast<Grammar::ComparisonContext*>(rule));
    case Grammar::RuleOperand: return read_operand(reader, static_cast<Grammar::OperandContext*>(rule));
    case Grammar::RuleLiteral: return read_literal(reader, static_cast<Grammar::LiteralContext*>(rule));
    case Grammar::RuleText: return read_text(reader.span(rule), Placeholders::resolved, reader.errors);
    case Grammar::RuleName: return name_expression(reader.name(rule));
    case Grammar::RulePath: return read_path(reader, static_cast<Grammar::PathContext*>(rule));
    case Grammar::RuleCall: return read_call(reader, reader.name(child_rule(rule, 0)), rule);
    case Grammar::RuleList: return read_group(reader, Kind::list, rule);
    case Grammar::RuleConditional: return read_group(reader, Kind::conditional, rule);
    case Grammar::RuleQuery: return read_query(reader, rule);
    case Grammar::RuleSubquery: return read_subquery(reader, rule);
    case Grammar::RuleOption:
    case Grammar::RuleSetting: return read_labelled(reader, rule, 2);
    case Grammar::RuleArgument:
    case Grammar::RuleColumn:
    case Grammar::RuleSource:
      return reader.token(rule->stop).is(TokenKind::STAR) ? read_star(reader, rule) : read_labelled(reader, rule, 0);
    default: throw std::logic_error("a rule of the grammar that is no expression was read as one");
  }
}

Expression read_query(TreeReader& reader, Rule* query) {
  const Descent descent(reader, query, 1);
  auto* rule = static_cast<Grammar::QueryContext*>(query);
  auto result = std::make_shared<ast::Query>();
  result->span = reader.span(rule);
  for (Grammar::SelectContext* parsed : rule->select()) {
    ast::Select& select = result->selects.emplace_back();
    select.span = reader.span(parsed);
    select.columns = read_expressions(reader, parsed->column());
    select.from = read_optional(reader, parsed->source());
    for (Grammar::JoinContext* join : parsed->join()) {
      select.joins.push_back({.table = read_expression(reader, join->source()),
                              .condition = read_expression(reader, join->expression()),
                              .left = join->LEFT() != nullptr});
    }
    select.where = read_optional(reader, parsed->condition);
    select.group_by = read_expressions(reader, parsed->groups);
    select.having = read_optional(reader, parsed->groupCondition);
  }
  if (rule->sortKeys()) result->order_by = read_sort_keys(reader, rule->sortKeys());
  result->limit = read_optional(reader, rule->expression());
  return {.kind = Kind::query, .span = result->span, .query = result};
}

std::vector<ast::SortKey> read_sort_keys(TreeReader& reader, Rule* sort_keys) {
  std::vector<ast::SortKey> keys;
  for (Grammar::SortKeyContext* key : static_cast<Grammar::SortKeysContext*>(sort_keys)->sortKey()) {
    keys.push_back({.value = read_expression(reader, key->expression()), .descending = key->DESC() != nullptr});
  }
  return keys;
}

}  // namespace bwchain::syntax
