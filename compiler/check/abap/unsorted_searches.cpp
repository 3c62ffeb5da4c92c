#include <fmt/ranges.h>

#include <ranges>

#include "compiler/check/abap/latent_faults.h"
#include "compiler/check/abap/statement_shapes.h"
#include "compiler/check/abap/types.h"

namespace bwchain::abap {
namespace {

using Names = std::vector<std::string_view>;

/// What the last statement to change a table has left of its order.
struct Order {
  bool is_known = false;
  Names ascending;  ///< The components that it is sorted by, up to the first descending one.
  Span cause;
  std::string_view how;
  /// A SELECT may put a column into a component of another name, of which nothing is known.
  std::optional<Names> columns;

  bool may_suit(const Names& key) const {
    const auto is_renamed = [&](std::string_view name) { return columns && !std::ranges::contains(*columns, name); };
    if (!is_known || std::ranges::any_of(key, is_renamed)) return true;
    return key.size() <= ascending.size() && std::ranges::equal(key, std::span(ascending).first(key.size()));
  }
};

using Orders = std::map<std::string, Order>;

Names names_in(std::span<const Term> terms) {
  Names names;
  for (const Term& term : terms) {
    if (term.kind != Term::Kind::keyword)
      names.push_back(bare_name(std::string_view(term.text).substr(term.text.find('~') + 1)));
  }
  return names;
}

Order order_by(const Statement& statement) {
  const std::span<const Term> all(statement.words);
  const std::span<const Term> keys = statement.terms().from("by").all();
  const bool descends = Terms(all.first(all.size() - keys.size())).has("descending");
  Order order{.is_known = !keys.empty() || descends, .cause = statement.span, .how = "this sorts it in another order"};
  for (std::span<const Term> rest = keys; !rest.empty() && rest.front().kind != Term::Kind::keyword;) {
    const Terms way(rest.subspan(1).first(std::min<std::size_t>(1, rest.size() - 1)));
    if (way.has("descending") || (descends && !way.has("ascending"))) break;
    order.ascending.push_back(names_in(rest.first(1)).front());
    rest = rest.subspan(way.has("ascending") ? 2 : 1);
  }
  return order;
}

Order order_of_select(const Statement& select) {
  const Terms terms = select.terms();
  if (!terms.has("order")) return {.is_known = true, .cause = select.span, .how = "this fills it in no certain order"};
  if (terms.has("primary") || terms.has("as")) return {};
  Order order = order_by(select);
  if (!terms.has("*") && !terms.has("corresponding")) order.columns = names_in(terms.all());
  return order;
}

/// Follows the order of the tables through one routine, in the order of its text.
class Follower {
 public:
  /// It is given each READ with BINARY SEARCH, and the order of its table if the routine has changed that.
  using OnSearch = std::function<void(const Statement& read, const Order* order)>;

  Follower(const std::set<std::string>& keyed, OnSearch on_search) : keyed_(keyed), on_search_(std::move(on_search)) {
    for (const char* const package : {"source_package", "result_package", "data_package", "datapak"})
      orders_[package] = {.is_known = true, .how = "a package comes in no certain order"};
  }

  void follow(std::span<const Statement> block) {
    for (const Statement& statement : block) {
      note(statement);
      const bool is_loop = statement.verb == "loop";
      // What the end of a loop does to a table, its next pass meets.
      const int passes = is_loop && loops_.empty() ? 2 : 1;
      if (is_loop) loops_.push_back(own_name(statement.terms().subject()));
      for (int pass = 0; pass < passes; ++pass) follow(statement.body);
      if (is_loop) loops_.pop_back();
      follow(statement.branches);
    }
  }

  const Orders& orders() const { return orders_; }

 private:
  const Order* order_of(const std::string& table) const {
    return orders_.contains(table) ? &orders_.at(table) : nullptr;
  }

  void set(const Term& table, Order order) {
    orders_[own_name(table)] = keyed_.contains(own_name(table)) ? Order() : std::move(order);
  }

  bool loops_in_no_order() const {
    const Order* const order = loops_.empty() ? nullptr : order_of(loops_.front());
    return order && order->is_known && order->ascending.empty();
  }

  void note(const Statement& statement) {
    const Terms terms = statement.terms();
    if (statement.verb == "read" && terms.has("binary") && terms.has("key")) {
      on_search_(statement, order_of(own_name(terms.subject())));
    } else if (statement.verb == "sort") {
      set(terms.subject(), order_by(statement));
    } else if (const Term* const table = filled_table(statement)) {
      const bool is_at_random = loops_in_no_order() && !terms.has("index");
      set(*table,
          statement.verb == "select"
              ? order_of_select(statement)
              : Order{.is_known = is_at_random, .cause = statement.span, .how = "this adds lines in no certain order"});
    } else if (const Assignment assignment = assignment_in(statement); assignment.target) {
      const Order* const order = order_of(own_name(*assignment.source));
      if (order || order_of(own_name(*assignment.target))) set(*assignment.target, order ? *order : Order());
    }
  }

  const std::set<std::string>& keyed_;
  OnSearch on_search_;
  Orders orders_;
  std::vector<std::string> loops_;
};

/// The tables and types that keep their own order.
void add_keyed(std::span<const Statement> block, std::set<std::string>& keyed) {
  walk(block, [&](const Statement& statement) {
    const Terms terms = statement.terms();
    const Term* const like = terms.after(terms.has("like") ? "like" : "type");
    if (terms.has("sorted") || (like && keyed.contains(like->text))) keyed.insert(terms.subject().text);
  });
}

void warn(check::Script& script, const Statement& read, const Order& order) {
  const std::string_view table = read.terms().subject().span.text();
  const std::string key =
      fmt::format("{}", fmt::join(read.terms().from("key").operands() | std::views::transform(&Term::text), " "));
  script
      .report(read.span, mistakes::abap_latent_fault,
              fmt::format("BINARY SEARCH can miss lines, as `{}` is not sorted by its key", table))
      .note(std::string(order.how), order.cause)
      .cure(fmt::format("once it is filled, `SORT {} BY {}.`, or leave out BINARY SEARCH", table, key));
}

}  // namespace

void warn_of_unsorted_searches(check::Script& script, std::span<const File* const> files) {
  std::set<std::string> keyed;
  std::map<std::string, std::vector<Order>> globals;
  for (const File* file : files) {
    add_keyed(file->globals, keyed);
    for (const Routine& routine : file->routines) add_keyed(routine.body, keyed);
    for (const Statement& statement : file->globals) {
      if (statement.verb == "data" || statement.verb == "class-data")
        globals.try_emplace(statement.terms().subject().text);
    }
  }
  const auto follow_all = [&](const Follower::OnSearch& on_search, const std::function<void(const Orders&)>& at_end) {
    for (const File* file : files) {
      for (const Routine& routine : file->routines) {
        Follower follower(keyed, on_search);
        follower.follow(routine.body);
        at_end(follower.orders());
      }
    }
  };
  follow_all([](const Statement&, const Order*) {},
             [&](const Orders& orders) {
               for (const auto& [table, order] : orders) {
                 if (globals.contains(table)) globals.at(table).push_back(order);
               }
             });

  std::set<const Statement*> warned;
  const auto judge = [&](const Statement& read, const Order* own) {
    const auto global = globals.find(own_name(read.terms().subject()));
    const std::span<const Order> orders = own                       ? std::span(own, 1)
                                          : global != globals.end() ? std::span<const Order>(global->second)
                                                                    : std::span<const Order>();
    const Names key = names_in(read.terms().from("key").operands());
    const bool may_suit =
        orders.empty() || std::ranges::any_of(orders, [&](const Order& order) { return order.may_suit(key); });
    if (!may_suit && warned.insert(&read).second) warn(script, read, orders.front());
  };
  follow_all(judge, [](const Orders&) {});
}

}  // namespace bwchain::abap
