#include <ranges>

#include "compiler/check/abap/arithmetic.h"
#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/dictionary.h"
#include "compiler/check/abap/entries.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/abap/stored_rows.h"

namespace bwchain::abap {
namespace {

using Kind = Term::Kind;

struct Column {
  std::string name;
  std::string aggregate;
  std::optional<std::size_t> leaf;  ///< Of the table; none for COUNT(*).
  std::optional<Value> fixed;       ///< A literal or host variable.
};

class Select {
 public:
  Select(Lowering& lowering, const Statement& statement)
      : lowering_(lowering), statement_(statement), terms_(statement.terms()), table_(table_named()) {}

  void run() {
    read_columns();
    shown_ = columns_.size();
    if (!columns_.front().aggregate.empty()) return aggregate();
    if (terms_.has("single")) return single();
    const Node count = terms_.has("table") ? into_table() : walk();
    lowering_.set_system_field("dbcnt", count);
    lowering_.succeed_if(less(integer(0), count), [] {});
  }

 private:
  StoredTable table_named() const {
    const Term& name = *terms_.after("from");
    std::optional<StoredTable> table =
        name.parts.empty() && !name.is_escaped ? stored_table(lowering_, name) : std::nullopt;
    if (table) return std::move(*table);
    throw Refusal(lowering_.script.report(name.span, mistakes::unknown_object, "table", name.span.text())
                      .suggest(name.text, names_of(lowering_.script.objects))
                      .cure("declare a store of that name in the script, and fill it from a file"));
  }

  std::size_t leaf_named(const Term& name) const {
    Term plain = name;
    plain.text = name.text.substr(name.text.find('~') + 1);
    return leaves_named(lowering_, *table_.type, plain).front();
  }

  void add_column(const Term& term) {
    if (term.is_escaped || (term.kind != Kind::name && term.kind != Kind::call)) {
      const Value given = value_of(lowering_, term);
      const Value fixed{held_in(lowering_, given, given.scalar.plain()), given.scalar};
      return columns_.push_back({.name = term.text, .fixed = lowering_.now(fixed)});
    }
    const bool is_call = term.kind == Kind::call || !term.parts.empty();
    if (!is_call) return columns_.push_back({table_.type->leaves[leaf_named(term)].name, "", leaf_named(term)});
    constexpr std::string_view aggregates[] = {"count", "sum", "min", "max"};
    const Term* const argument = term.kind != Kind::call  ? term.argument("length")
                                 : term.parts.size() == 1 ? &term.parts.front()
                                                          : nullptr;
    if (!argument || !std::ranges::contains(aggregates, term.text) || (argument->text == "*" && term.text != "count"))
      lowering_.refuse_construct(term.span, "this column", "declare a `view` in the script that works it out");
    columns_.emplace_back(term.text, term.text,
                          argument->text == "*" ? std::nullopt : std::optional(leaf_named(*argument)));
  }

  void read_columns() {
    std::span<const Term> words = terms_.all();
    if (words.front().kind == Kind::keyword && words.front().text != "*") {
      words = words.subspan(int{terms_.has("single")} + int{terms_.has("distinct")});
      if (words.front().text == "from" && words.front().kind == Kind::keyword) words = words.subspan(3);
    }
    for (std::size_t i = 0; words.front().text == "*" && i < table_.type->leaves.size(); ++i)
      columns_.push_back({table_.type->leaves[i].name, "", i});
    for (; !words.empty() && (words.front().kind != Kind::keyword || words.front().text == "as");
         words = words.subspan(1)) {
      if (words.front().kind != Kind::keyword) {
        add_column(words.front());
      } else {
        columns_.back().name = (words = words.subspan(1)).front().text;
      }
    }
    const auto is_plain = [](const Column& column) { return column.aggregate.empty(); };
    const bool has_aggregate = !std::ranges::all_of(columns_, is_plain);
    if (has_aggregate &&
        (std::ranges::any_of(columns_, is_plain) || terms_.has("entries") || terms_.has("table") || terms_.has("up")))
      lowering_.refuse_construct(statement_.span, "an aggregate beside other columns, FOR ALL ENTRIES, TABLE or UP TO",
                                 "declare a `view` in the script that works it out");
    if (terms_.has("single") &&
        (terms_.has("entries") || terms_.has("table") || terms_.has("order") || terms_.has("up")))
      lowering_.refuse(statement_.span, "SINGLE goes with none of FOR ALL ENTRIES, TABLE, ORDER BY and UP TO");
    if (!has_aggregate && !target()) lowering_.refuse(statement_.span, "this needs an INTO");
    if (terms_.has("appending") && !terms_.has("table")) lowering_.refuse(statement_.span, "APPENDING needs TABLE");
  }

  const Term* target() const {
    if (!terms_.has("into") && !terms_.has("appending")) return nullptr;
    return &terms_.from(terms_.has("into") ? "into" : "appending").subject();
  }

  const DataType* result_type(bool as_stored) const {
    DataType type{.shape = DataType::Shape::structure};
    for (const Column& column : columns_) {
      Leaf leaf = column.aggregate == "count" ? Leaf{.scalar = integer_scalar, .held = int_type}
                  : column.fixed              ? Leaf{.scalar = column.fixed->scalar, .held = column.fixed->node.type}
                                              : (as_stored ? table_.stored : table_.type)->leaves[*column.leaf];
      if (column.aggregate == "sum" && leaf.scalar.letter == Letter::p)
        leaf.held = (leaf.scalar = {Letter::p, 16, leaf.scalar.decimals}).plain();
      type.add({column.name, lowering_.keep({.leaves = {leaf}}), 0, true}, {&leaf, 1});
    }
    return lowering_.keep(std::move(type));
  }

  Data selected(const Data& row, const DataType* type) const {
    return {.type = type, .leaves = type->leaves, .span = statement_.span, .read = [this, row](std::size_t i) {
              return columns_[i].fixed ? columns_[i].fixed->node : row.read(*columns_[i].leaf);
            }};
  }

  /// The columns go to the components in their order, unless CORRESPONDING says by name.
  void put(const Data& to, const Data& result) const {
    if (terms_.has("corresponding")) return move_corresponding(lowering_, to, result);
    Writes writes;
    for (std::size_t leaf = 0; leaf < to.leaves.size() && writes.size() < shown_; ++leaf) {
      if (!to.leaves[leaf].hidden)
        writes.emplace_back(leaf, leaf_after_move(lowering_, to.leaves[leaf], result.value(writes.size())));
    }
    if (writes.size() < shown_)
      lowering_.refuse(to.span, "`{}` has fewer fields than the SELECT has columns", to.span.text());
    write(lowering_, to, std::move(writes));
  }

  void deliver(const Data& result) const {
    const Term& into = *target();
    const DataType* const like = result_type(false);
    const auto column_like = [&](std::size_t i) {
      return Data{.type = like->components[i].type, .leaves = std::span(like->leaves).subspan(i, 1)};
    };
    if (into.kind != Kind::list) {
      const Data whole = columns_.size() == 1 ? column_like(0) : Data{.type = like};
      return put(target_of(lowering_, into, &whole), result);
    }
    if (into.parts.size() != shown_) lowering_.refuse(into.span, "the SELECT has {} columns", shown_);
    for (std::size_t i = 0; i < shown_; ++i) {
      const Data own = column_like(i);
      store(lowering_, target_of(lowering_, into.parts[i], &own), result.value(i));
    }
  }

  void single() {
    const std::uint32_t done = lowering_.scope.new_label();
    const StoredRows rows(lowering_, table_, terms_.after("where"));
    const auto take = [&](const Data& row) { deliver(selected(row, result_type(true))); };
    if (const std::optional<std::pair<Node, Data>> only = rows.by_whole_key()) {
      lowering_.succeed_if(only->first, [&] { take(only->second); });
    } else {
      const Lines found = *new_data(lowering_, lowering_.table_of(result_type(true))).lines;
      remove_all_lines(lowering_, found);
      lowering_.emit(statement(Op::block, done, lowering_.block([&] {
        rows.for_each([&](const Data& row) {
          append_line(lowering_, found, selected(row, &found.line()));
          lowering_.emit(statement(Op::leave, done));
        });
      })));
      lowering_.succeed_if(has_line(found, integer(1)), [&] { deliver(line_at(lowering_, found, integer(1))); });
    }
    lowering_.set_system_field("dbcnt", choice(is_zero(lowering_.system_field("subrc")), integer(1), integer(0)));
  }

  void aggregate() {
    const StoredRows rows(lowering_, table_, terms_.after("where"));
    const Data totals = new_data(lowering_, result_type(true));
    const Node count = lowering_.variable(int_type);
    clear(lowering_, totals);
    lowering_.set(count, integer(0));
    rows.for_each([&](const Data& row) {
      lowering_.set(count, plus(count, integer(1)));
      for (const auto& [column, component] : std::views::zip(columns_, totals.type->components)) {
        const Data total = totals.part(component);
        if (column.aggregate == "count") {
          store(lowering_, total, integer_value(count));
        } else if (column.aggregate == "sum") {
          store(lowering_, total, calculated(lowering_, "+", total.value(), row.value(*column.leaf)));
        } else {
          Node is_beyond = lowering_.captured([&] {
            return compared(lowering_, column.aggregate == "min" ? "<" : ">", row.value(*column.leaf), total.value());
          });
          lowering_.when(either(equal(count, integer(1)), std::move(is_beyond)),
                         [&] { store(lowering_, total, row.value(*column.leaf)); });
        }
      }
    });
    if (target()) deliver(totals);
    const bool only_counts = columns_.size() == 1 && !columns_.front().leaf;
    lowering_.set_system_field("dbcnt", only_counts ? count : integer(1));
    lowering_.succeed_if(only_counts ? less(integer(0), count) : boolean(true), [] {});
  }

  /// A column that only ORDER BY names is added behind those that are shown.
  std::vector<ir::SortField> read_order() {
    std::vector<ir::SortField> order;
    const auto add = [&](std::size_t leaf) {
      const auto place =
          static_cast<std::uint32_t>(std::ranges::find(columns_, leaf, &Column::leaf) - columns_.begin());
      if (place == columns_.size()) columns_.push_back({fmt::format("${}", leaf), "", leaf});
      order.push_back({place});
    };
    for (std::size_t leaf = 0; terms_.has("primary") && leaf < table_.columns.size(); ++leaf) {
      const Field* const* const field = std::get_if<const Field*>(&table_.columns[leaf]);
      if (field && (*field)->is_key()) add(leaf);
    }
    for (const Term& word : terms_.from("by").all()) {
      if (word.kind == Kind::keyword && word.text != "ascending" && word.text != "descending") break;
      word.kind == Kind::keyword ? void(order.back().descending = word.text == "descending") : add(leaf_named(word));
    }
    return order;
  }

  std::optional<Entries> entries() const {
    if (!terms_.has("entries")) return std::nullopt;
    return Entries(lowering_, *terms_.from("entries").after("in"), table_, terms_.after("where"));
  }

  bool shows_whole_key() const {
    const Schema& schema = table_.table->schema;
    const auto is_shown = [&](std::uint32_t key) {
      return std::ranges::any_of(std::span(columns_).first(shown_), [&](const Column& column) {
        const Field* const* const field =
            column.leaf ? std::get_if<const Field*>(&table_.columns[*column.leaf]) : nullptr;
        return field && *field == &schema[key];
      });
    };
    return table_.table->object->is_keyed() && std::ranges::all_of(schema.keys(), is_shown);
  }

  bool must_drop_repeats() const {
    if (entries() && entries()->may_repeat_rows()) return true;
    return (entries() || terms_.has("distinct")) && !shows_whole_key();
  }

  void for_each_result(const std::function<void(const Data& result)>& body) const {
    const auto take = [&](const Data& row) { body(selected(row, result_type(true))); };
    entries() ? entries()->for_each(take) : StoredRows(lowering_, table_, terms_.after("where")).for_each(take);
  }

  Lines gather() {
    std::vector<ir::SortField> order = read_order();
    const Lines found = *new_data(lowering_, lowering_.table_of(result_type(true))).lines;
    remove_all_lines(lowering_, found);
    for_each_result([&](const Data& result) { append_line(lowering_, found, result); });
    std::vector<ir::SortField> all_shown;
    all_shown.reserve(shown_);
    for (std::uint32_t i = 0; i < shown_; ++i) all_shown.push_back({i});
    if (must_drop_repeats()) reorder(lowering_, found, Op::dedupe, std::move(all_shown));
    if (!order.empty()) reorder(lowering_, found, Op::sort, std::move(order));
    if (terms_.has("up")) {
      const Node most = lowering_.now(integer_of(lowering_, value_of(lowering_, *terms_.from("up").after("to"))));
      lowering_.when(less(integer(0), most), [&] { lowering_.emit(statement(Op::truncate, 0, found.variable, most)); });
    }
    columns_.resize(shown_);
    return found;
  }

  /// Whether the rows can go into the target as they are read.
  bool is_direct() const {
    const Term& into = *target();
    std::vector<std::string_view> names{into.text};
    for (const auto& [symbol, targets] : lowering_.hindsight.targets) {
      if (std::ranges::any_of(targets, [&](const Target& own) { return mentions(into, own.root); }))
        names.emplace_back(symbol);
    }
    const auto reads_target = [&](const Term& word) {
      return &word != &into && std::ranges::any_of(names, [&](std::string_view name) { return mentions(word, name); });
    };
    return !terms_.has("order") && !terms_.has("up") && !into.text.starts_with('<') && !must_drop_repeats() &&
           std::ranges::none_of(terms_.all(), reads_target);
  }

  /// This and `walk` give the number of rows.
  Node into_table() {
    const std::optional<Lines> found = is_direct() ? std::nullopt : std::optional(gather());
    const Term& into = *target();
    const Data like{.type = lowering_.table_of(result_type(false))};
    const Lines lines =
        into.kind == Kind::declaration ? *target_of(lowering_, into, &like).lines : lines_of(lowering_, into);
    if (!terms_.has("appending")) remove_all_lines(lowering_, lines);
    const Node before = terms_.has("appending") ? lowering_.now(line_count(lines)) : integer(0);
    const Data line = new_data(lowering_, &lines.line());
    const auto add = [&](const Data& result) {
      put(component_of(lowering_, line, "", into.span), result);
      append_line(lowering_, lines, line);
    };
    found ? for_each_line(lowering_, *found, add) : for_each_result(add);
    restore_order(lowering_, lines);
    return lowering_.now(found ? line_count(*found) : minus(line_count(lines), before));
  }

  Node walk() {
    const Lines found = gather();
    const Node number = lowering_.variable(int_type);
    const Lowering::Loop loop{.exit_label = lowering_.scope.new_label()};
    lowering_.set(number, integer(0));
    const auto before = [&] {
      lowering_.set(number, plus(number, integer(1)));
      lowering_.emit(when(negation(has_line(found, number)), statement(Op::leave, loop.exit_label)));
      lowering_.set_system_field("dbcnt", number);
      lowering_.set_system_field("subrc", integer(0));
      deliver(line_at(lowering_, found, lowering_.now(number)));
    };
    lower_loop(lowering_, loop, statement_, before, [](Node body) { return statement(Op::loop, 0, std::move(body)); });
    return lowering_.now(line_count(found));
  }

  Lowering& lowering_;
  const Statement& statement_;
  const Terms terms_;
  const StoredTable table_;
  std::vector<Column> columns_;
  std::size_t shown_ = 0;
};

}  // namespace

void lower_select(Lowering& lowering, const Statement& statement) { Select(lowering, statement).run(); }

}  // namespace bwchain::abap
