#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/abap/table_access.h"

namespace bwchain::abap {
namespace {

using Order = DataType::Order;

void set_tabix(Lowering& lowering, const Lines& lines, const Node& number) {
  lowering.set_system_field("tabix", lines.type->order == Order::hashed ? integer(0) : number);
}

/// The components of a table's own key may come in any order.
Key in_key_order(const Lines& lines, Key key) {
  const auto place = [&](const auto& part) {
    return std::ranges::find(lines.type->key, part.first) - lines.type->key.begin();
  };
  if (lines.type->order == Order::sorted) std::ranges::stable_sort(key, {}, place);
  return key;
}

void lower_read(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term& table = terms.subject();
  const Lines lines = lines_of(lowering, table);
  lowering.set_system_field("tfill", line_count(lines, statement.span));
  const auto succeed = [&](const Node& number) {
    return [&, number] {
      deliver_line(lowering, terms, table, line_at(lowering, lines, number));
      set_tabix(lowering, lines, number);
    };
  };
  if (int{terms.has("index")} + int{terms.has("from")} + int{terms.has("key")} != 1)
    lowering.refuse(statement.span, "READ TABLE needs one of INDEX, FROM and WITH KEY");
  if (const Term* const index = terms.after("index")) {
    require_index_table(lowering, lines);
    const Node number = line_number(lowering, *index);
    return lowering.succeed_if(has_line(lines, number), succeed(number),
                               [&] { lowering.set_system_field("tabix", integer(0)); });
  }
  Key key = terms.has("from") ? key_of(lowering, lines, data_of(lowering, *terms.after("from"), &lines.line()))
                              : in_key_order(lines, written_key(lowering, lines, terms.from("key").operands()));
  const ir::Search kind = search_kind(lowering, lines, key, terms.has("binary"));
  const Node number = lowering.now(search(lowering, lines, std::move(key), kind));
  const Node place = minus(integer(0), number);
  Node code = kind == ir::Search::linear ? integer(4) : choice(has_line(lines, place), integer(4), integer(8));
  lowering.succeed_if(
      less(integer(0), number), succeed(number), [&] { lowering.set_system_field("tabix", place); }, std::move(code));
}

void lower_loop_at(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term& table = terms.subject();
  const Lines lines = lines_of(lowering, table);
  const Where where(lowering, terms.after("where"), lines.line());
  lowering.set_system_field("tfill", line_count(lines, statement.span));
  const Node outer_tabix = lowering.now(lowering.system_field("tabix"));
  const Node number = lowering.scope.variable(lowering.scope.new_variable(ir::Variable::Role::value, int_type));
  const std::optional<std::size_t> tie = lines.line().tie();
  const Data line = line_at(lowering, lines, number);
  const Lowering::Loop loop{.exit_label = lowering.scope.new_label(),
                            .lines = lines,
                            .cursor = lowering.variable(int_type),
                            .current = lowering.variable(int_type),
                            .tie = lowering.variable(int_type),
                            .statement = &statement};
  const auto bound = [&](std::string_view word) {
    return terms.has(word) ? std::optional(line_number(lowering, *terms.after(word))) : std::nullopt;
  };
  const std::optional<Node> first = bound("from");
  const std::optional<Node> last = bound("to");
  const Node code = lowering.variable(int_type);
  lowering.set(code, integer(4));
  lowering.set(loop.cursor,
               first ? choice(less(*first, integer(1)), integer(0), minus(*first, integer(1))) : integer(0));

  Node next = lowering.captured([&] {
    Node following = plus(loop.cursor, integer(1));
    // An index pays for a loop that runs again and again.
    const bool is_indexed = !lowering.loops.empty() && !where.key().empty() && !last;
    following = lowering.now(is_indexed ? search(lowering, lines, where.key(), ir::Search::linear, std::move(following))
                                        : std::move(following));
    lowering.set(loop.cursor, following);
    return choice(both(has_line(lines, following), last ? negation(less(*last, following)) : boolean(true)), following,
                  integer(0));
  });
  const auto before = [&] {
    const Node skip = check::statement(Op::leave, lowering.loops.back().next_label);
    if (first) lowering.emit(when(less(number, *first), skip));
    if (last) lowering.emit(when(less(*last, number), skip));
    if (terms.has("where")) lowering.emit(when(negation(where.holds_for(line)), skip));
    lowering.set(code, integer(0));
    lowering.set(loop.current, number);
    if (tie) lowering.set(loop.tie, line.read(*tie));
    set_tabix(lowering, lines, number);
    deliver_line(lowering, terms, table, line);
  };
  // A fault is that of the record which the outermost such loop is at.
  const bool blames = tie && std::ranges::none_of(lowering.loops, [](const Lowering::Loop& outer) {
                        return outer.lines && outer.lines->line().tie();
                      });
  lower_loop(lowering, loop, statement, before, [&](Node body) {
    if (blames) body = check::statement(Op::guard, 0, line.read(0).in.front(), std::move(body));
    Node scan = check::statement(Op::scan, number.index, lines.variable, std::move(next), std::move(body));
    scan.span = statement.span;
    return scan;
  });
  lowering.set_system_field("tabix", outer_tabix);
  lowering.set_system_field("subrc", code);
}

/// Within AT, the components behind the group's are asterisks or initial.
void mask(Lowering& lowering, const Data& area, std::size_t kept) {
  Writes writes;
  for (std::size_t i = kept; i < area.leaves.size(); ++i) {
    const Leaf& leaf = area.leaves[i];
    const bool takes_asterisks = leaf.scalar.letter == Letter::c && leaf.held.is_text();
    if (!leaf.hidden && leaf.place != Place::row_mode)
      writes.emplace_back(
          i, takes_asterisks
                 ? held_in(lowering, text_literal(lowering, std::string(leaf.scalar.length, '*')), leaf.held)
                 : initial_value(lowering, leaf).node);
  }
  write(lowering, area, std::move(writes));
}

void lower_at(Lowering& lowering, const Statement& statement) {
  const auto found = std::ranges::find_if(lowering.loops.rbegin(), lowering.loops.rend(), &Lowering::Loop::statement);
  if (found == lowering.loops.rend()) lowering.refuse(statement.span, "AT belongs in a LOOP");
  const Lowering::Loop& loop = *found;
  const Lines& lines = *loop.lines;
  const Terms terms = statement.terms();
  const Terms head = loop.statement->terms();
  if (head.has("where") || head.has("from") || head.has("to"))
    lowering.refuse_construct(statement.span, "AT in a LOOP with WHERE, FROM or TO",
                              "SAP leaves its effect undefined; loop over a table that has only those lines");
  const std::size_t kept =
      terms.has("first") || terms.has("last") ? 0 : leaves_named(lowering, lines.line(), terms.subject()).back() + 1;
  lowering.require(has_line(lines, loop.current), "table_invalid_index", "the loop's line has been deleted");
  const Node number = lowering.now(loop.current);
  const Node neighbour = lowering.now(plus(number, integer(terms.has("first") || terms.has("new") ? -1 : 1)));
  const Data line = line_at(lowering, lines, number);
  const Data other = line_at(lowering, lines, neighbour);
  std::vector<Node> differences{negation(has_line(lines, neighbour))};
  for (std::size_t i = 0; i < kept; ++i) differences.push_back(negation(equal(line.read(i), other.read(i))));

  lowering.when(any_of(std::move(differences)), [&] {
    if (head.has("assigning") || head.has("no")) return lower_block(lowering, statement.body);
    const Term* const into = head.after("into");
    const Data area =
        into ? named_data(lowering, {Term::Kind::name, into->text, into->span}) : header_line(lowering, head.subject());
    mask(lowering, area, kept);
    lower_block(lowering, statement.body);
    lowering.when(has_line(lines, loop.current),
                  [&] { move(lowering, area, line_at(lowering, lines, lowering.now(loop.current))); });
  });
}

void lower_describe(Lowering& lowering, const Statement& statement) {
  const Node count = lowering.now(line_count(lines_of(lowering, statement.terms().subject()), statement.span));
  lowering.set_system_field("tfill", count);
  if (const Term* const target = statement.terms().after("lines"))
    store(lowering, target_of(lowering, *target, integer_scalar), integer_value(count));
}

}  // namespace

Verbs table_reading_statements() {
  return {{"read", lower_read}, {"loop", lower_loop_at}, {"at", lower_at}, {"describe", lower_describe}};
}

}  // namespace bwchain::abap
