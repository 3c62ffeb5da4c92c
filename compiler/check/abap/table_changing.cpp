#include <ranges>

#include "compiler/check/abap/arithmetic.h"
#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/abap/table_access.h"

namespace bwchain::abap {
namespace {

using Order = DataType::Order;

/// Whether a line number lies within FROM and TO.
std::function<Node(const Node&)> bounds_of(Lowering& lowering, const Terms& terms) {
  const auto bound = [&](std::string_view word) {
    return terms.has(word) ? std::optional(line_number(lowering, *terms.after(word))) : std::nullopt;
  };
  return [first = bound("from"), last = bound("to")](const Node& number) {
    return both(first ? negation(less(number, *first)) : boolean(true),
                last ? negation(less(*last, number)) : boolean(true));
  };
}

/// Calls `add` with what stands before the TO or INTO of an APPEND or INSERT.
void for_each_new_line(Lowering& lowering, const Terms& source, const Term& table, const Lines& lines,
                       const std::function<void(const Data&)>& add) {
  if (source.has("initial")) {
    const Data line = new_data(lowering, &lines.line());
    return add(line);
  }
  if (!source.has("lines"))
    return add(source.all().empty() ? header_line(lowering, table)
                                    : data_of(lowering, source.subject(), &lines.line()));
  Lines others = lines_of(lowering, source.subject());
  if (others.variable.index == lines.variable.index) {
    const Data copy = new_data(lowering, others.type);
    move(lowering, copy, table_data(others, table.span));
    others = *copy.lines;
  }
  const auto is_within = bounds_of(lowering, source);
  for_each_line(lowering, others,
                [&](const Data& line) { lowering.when(is_within(line.line_number), [&] { add(line); }); });
}

/// The words before and behind the last such preposition; with none, all are behind it.
std::pair<Terms, Terms> split_at_table(const Statement& statement, std::string_view preposition) {
  const std::span<const Term> words(statement.words);
  const auto is_preposition = [&](const Term& word) {
    return word.kind == Term::Kind::keyword && word.text == preposition;
  };
  const auto last = std::ranges::find_last_if(words, is_preposition).begin();
  return last == words.end()
             ? std::pair<Terms, Terms>(words.first(0), words)
             : std::pair<Terms, Terms>(std::span(words.begin(), last), std::span(last + 1, words.end()));
}

void point_to_new_line(Lowering& lowering, const Terms& rest, const Lines& lines, const Node& number) {
  if (rest.has("assigning")) deliver_line(lowering, rest, rest.subject(), line_at(lowering, lines, number));
}

void require_sorted_at(Lowering& lowering, const Lines& lines, const Node& number) {
  for (const Node& later : {number, lowering.now(plus(number, integer(1)))}) {
    const Node earlier = lowering.now(minus(later, integer(1)));
    const Data first = line_at(lowering, lines, earlier);
    const Data second = line_at(lowering, lines, later);
    Node is_in_order = boolean(!lines.type->is_unique);
    for (const std::uint32_t leaf : lines.type->key | std::views::reverse)
      is_in_order =
          choice(equal(first.read(leaf), second.read(leaf)), std::move(is_in_order),
                 lowering.captured([&] { return compared(lowering, "<", first.value(leaf), second.value(leaf)); }));
    lowering.require(
        choice(both(has_line(lines, earlier), has_line(lines, later)), std::move(is_in_order), boolean(true)),
        "itab_illegal_sort_order", "the line does not belong there by the table's key");
  }
}

void lower_append(Lowering& lowering, const Statement& statement) {
  const auto [source, rest] = split_at_table(statement, "to");
  const Lines lines = lines_of(lowering, rest.subject());
  require_index_table(lowering, lines);
  for_each_new_line(lowering, source, rest.subject(), lines, [&](const Data& line) {
    append_line(lowering, lines, line);
    if (lines.type->order == Order::sorted) require_sorted_at(lowering, lines, lowering.now(line_count(lines)));
  });
  const Node number = lowering.now(last_line(lines));
  lowering.set_system_field("tabix", number);
  point_to_new_line(lowering, rest, lines, number);
}

void lower_insert(Lowering& lowering, const Statement& statement) {
  const auto [source, rest] = split_at_table(statement, "into");
  const Lines lines = lines_of(lowering, rest.subject());
  const Node number = lowering.variable(int_type);
  if (rest.has("table")) {
    lowering.set(number, integer(1));
    for_each_new_line(lowering, source, rest.subject(), lines, [&](const Data& line) {
      lowering.set(number, insert_by_key(lowering, lines, line));
      if (source.has("lines"))
        lowering.require(negation(is_zero(number)), duplicate_key, "two lines have the same unique key");
    });
    return lowering.succeed_if(lines.type->is_unique ? negation(is_zero(number)) : boolean(true),
                               [&] { point_to_new_line(lowering, rest, lines, lowering.now(number)); });
  }
  require_index_table(lowering, lines);
  const Lowering::Loop* const loop = loop_over(lowering, lines);
  if (!rest.has("index") && !loop)
    lowering.refuse(statement.span, "outside a LOOP over the table, INSERT needs INDEX or INTO TABLE");
  const Node first = rest.has("index") ? line_number(lowering, *rest.after("index")) : lowering.now(loop->current);
  lowering.require(less(integer(0), first), "table_invalid_index", "the line number is below 1");
  lowering.succeed_if(either(has_line(lines, first), equal(first, plus(line_count(lines), integer(1)))), [&] {
    lowering.set(number, first);
    for_each_new_line(lowering, source, rest.subject(), lines, [&](const Data& line) {
      insert_line(lowering, lines, number, line);
      if (lines.type->order == Order::sorted) require_sorted_at(lowering, lines, lowering.now(number));
      lowering.set(number, plus(number, integer(1)));
    });
    point_to_new_line(lowering, rest, lines, first);
  });
}

void lower_collect(Lowering& lowering, const Statement& statement) {
  const Term& table = statement.words.back();
  const Lines lines = lines_of(lowering, table);
  const Data given = new_data(lowering, &lines.line());
  move(lowering, given,
       statement.words.size() == 1 ? header_line(lowering, table)
                                   : data_of(lowering, statement.words.front(), &lines.line()));
  const Node number = lowering.variable(int_type);
  lowering.set(number, search(lowering, lines, key_of(lowering, lines, given)));
  lowering.choose(
      is_zero(number), [&] { lowering.set(number, insert_by_key(lowering, lines, given)); },
      [&] {
        const Data line = line_at(lowering, lines, lowering.now(number));
        Writes sums;
        for (std::uint32_t i = 0; i < line.leaves.size(); ++i) {
          const Leaf& leaf = line.leaves[i];
          if (leaf.hidden || std::ranges::contains(lines.type->key, i)) continue;
          if (!leaf.scalar.is_numeric())
            lowering.refuse(statement.span, "for COLLECT, `{}` must be a number or part of the table's key", leaf.name);
          sums.emplace_back(i,
                            leaf_after_move(lowering, leaf, calculated(lowering, "+", line.value(i), given.value(i))));
        }
        write(lowering, line, std::move(sums));
      });
  lowering.set_system_field("tabix", lines.type->order == Order::hashed ? integer(0) : number);
}

/// The line that INDEX names, or the one that a loop is at.
Node indexed_line(Lowering& lowering, const Statement& statement, const Lines& lines) {
  const Term* const index = statement.terms().after("index");
  const Lowering::Loop* const loop = loop_over(lowering, lines);
  if (!index && !loop)
    lowering.refuse(statement.span, "outside a LOOP over the table, {} needs INDEX, WHERE or TABLE",
                    in_capitals(statement.verb));
  require_index_table(lowering, lines);
  const Node number = index ? line_number(lowering, *index) : lowering.now(loop->current);
  if (index) lowering.require(less(integer(0), number), "table_invalid_index", "the line number is below 1");
  return number;
}

/// Runs `change` for each line within the statement's bounds that meets its WHERE.
void change_where(Lowering& lowering, const Terms& terms, const Lines& lines,
                  const std::function<Node(const Node&)>& is_within, const std::function<void(const Data&)>& change) {
  const Where where(lowering, terms.after("where"), lines.line());
  const Node code = lowering.variable(int_type);
  const Node passed = lowering.variable(int_type);
  lowering.set(code, integer(4));
  lowering.set(passed, integer(0));
  for_each_line(lowering, lines, [&](const Data& line) {
    lowering.set(passed, plus(passed, integer(1)));
    lowering.when(both(is_within(passed), where.holds_for(line)), [&] {
      change(line);
      lowering.set(code, integer(0));
    });
  });
  lowering.set_system_field("subrc", code);
}

void lower_modify(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term& table = terms.subject();
  if (!is_known(lowering, table.text) && table.kind == Term::Kind::name)
    lowering.refuse_construct(table.span, "changing anything but an internal table",
                              "a routine only reads stores; write them with a DTP");
  const Lines lines = lines_of(lowering, table);
  const Data area = snapshot(lowering, terms.has("from") ? data_of(lowering, *terms.after("from"), &lines.line())
                                                         : header_line(lowering, table));
  const auto change = [&](const Data& line) { transport(lowering, terms, line, area); };
  if (terms.has("no") || (terms.has("where") && !terms.has("transporting")))
    lowering.refuse(statement.span, "this needs TRANSPORTING with the components to change");
  if (terms.has("where"))
    return change_where(lowering, terms, lines, [](const Node&) { return boolean(true); }, change);
  const Node number = terms.has("table") ? lowering.now(search(lowering, lines, key_of(lowering, lines, area)))
                                         : indexed_line(lowering, statement, lines);
  lowering.succeed_if(has_line(lines, number), [&] { change(line_at(lowering, lines, number)); });
}

void delete_duplicates(Lowering& lowering, const Terms& terms, const Lines& lines) {
  std::vector<std::uint32_t> leaves = terms.has("comparing") ? std::vector<std::uint32_t>() : lines.type->key;
  if (terms.has("all")) leaves = leaves_named(lowering, lines.line(), {Term::Kind::name, "table_line"});
  for (const Term& name : terms.from("comparing").operands())
    std::ranges::copy(leaves_named(lowering, lines.line(), name), std::back_inserter(leaves));
  const Node before = lowering.now(line_count(lines));
  remove_lines_where(lowering, lines, [&](const Data& line) {
    const Node number = lowering.now(minus(line.line_number, integer(1)));
    const Data previous = line_at(lowering, lines, number);
    std::vector<Node> differences{leaves.empty() ? boolean(true) : negation(has_line(lines, number))};
    for (const std::uint32_t leaf : leaves)
      differences.push_back(negation(equal(line.read(leaf), previous.read(leaf))));
    return negation(any_of(std::move(differences)));
  });
  lowering.succeed_if(less(line_count(lines), before), [] {});
}

void lower_delete(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term& table = terms.subject();
  if (table.text == "from" ||
      (!is_known(lowering, table.text) && table.kind == Term::Kind::name && !terms.has("adjacent")))
    lowering.refuse_construct(table.span, "changing anything but an internal table",
                              "a routine only reads stores; check the table's name");
  const Lines lines = lines_of(lowering, table);
  if (terms.has("adjacent")) return delete_duplicates(lowering, terms, lines);
  if (!terms.has("table") && (terms.has("where") || terms.has("from") || terms.has("to")))
    return change_where(lowering, terms, lines, bounds_of(lowering, terms),
                        [&](const Data& line) { remove_line(lowering, lines, line.line_number); });
  const auto key = [&] {
    return terms.has("from") ? key_of(lowering, lines, data_of(lowering, *terms.after("from"), &lines.line()))
                             : written_key(lowering, lines, terms.from("key").operands());
  };
  const Node number =
      terms.has("table") ? lowering.now(search(lowering, lines, key())) : indexed_line(lowering, statement, lines);
  lowering.succeed_if(has_line(lines, number), [&] { remove_line(lowering, lines, number); });
}

void lower_sort(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Lines lines = lines_of(lowering, terms.subject());
  if (lines.type->order == Order::sorted) lowering.refuse(statement.span, "a sorted table keeps its own order");
  const std::span<const Term> keys = terms.from("by").all();
  const bool descends = Terms(terms.all().first(terms.all().size() - keys.size())).has("descending");
  std::vector<ir::SortField> order;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].kind == Term::Kind::keyword) continue;
    const bool has_own_way = i + 1 < keys.size() && keys[i + 1].kind == Term::Kind::keyword;
    for (const std::uint32_t leaf : leaves_named(lowering, lines.line(), keys[i]))
      order.push_back({leaf, has_own_way ? keys[i + 1].text == "descending" : descends});
  }
  for (const std::uint32_t leaf : keys.empty() ? lines.type->key : std::vector<std::uint32_t>())
    order.push_back({leaf, descends});
  if (!order.empty()) reorder(lowering, lines, Op::sort, std::move(order));
}

}  // namespace

Verbs table_changing_statements() {
  return {{"append", lower_append}, {"insert", lower_insert}, {"collect", lower_collect},
          {"modify", lower_modify}, {"delete", lower_delete}, {"sort", lower_sort}};
}

}  // namespace bwchain::abap
