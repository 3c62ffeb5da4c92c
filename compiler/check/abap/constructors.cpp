#include "compiler/check/abap/constructors.h"

#include "compiler/check/abap/arithmetic.h"
#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/syntax/abap/terms.h"

namespace bwchain::abap {
namespace {

using enum Term::Kind;

class Construction {
 public:
  Construction(Lowering& lowering, const Term& term, const DataType* wanted)
      : lowering_(lowering),
        term_(term),
        terms_(std::span(term.parts).subspan(1)),
        type_(term.parts.front().text == "#" ? wanted : type_named(lowering, term.parts.front())) {}

  Data run() {
    if (term_.text == "conv") {
      take(terms_.subject());
    } else if (term_.text == "corresponding") {
      corresponding();
    } else if (term_.text != "value") {
      const std::optional<Value> subject =
          term_.text == "switch" ? std::optional(lowering_.now(value_of(lowering_, terms_.subject()))) : std::nullopt;
      first_that_holds(terms_.from("when"), subject);
    } else if (terms_.has("optional") || terms_.has("default")) {
      line_or_default();
    } else {
      value();
    }
    result_->span = term_.span;
    return *result_;
  }

 private:
  const Data& result() {
    if (!type_) lowering_.refuse(term_.span, "the type cannot be told from its place here; name it instead of the `#`");
    if (!result_) result_ = new_data(lowering_, type_like(lowering_, type_, type_->leaves, term_.span));
    return *result_;
  }

  /// The first value gives the type, if nothing else has.
  void take(const Data& data) {
    if (!type_) type_ = data.type;
    move(lowering_, result(), data);
  }
  void take(const Term& value) { take(data_of(lowering_, value, type_)); }

  void start_from_base() { terms_.has("base") ? take(*terms_.after("base")) : clear(lowering_, result()); }

  void corresponding() {
    const std::span<const Term> operands = (terms_.has("base") ? terms_.from("base") : terms_).operands();
    if (terms_.has("base") && result().lines)
      lowering_.refuse_construct(term_.span, "CORRESPONDING with BASE for tables",
                                 "use APPEND LINES OF CORRESPONDING type( ... )");
    start_from_base();
    std::map<std::string, std::string> renamed;
    const Data source = data_of(lowering_, operands.back());
    const auto require_component = [&](const Data& side, const Term& name) {
      leaves_named(lowering_, side.lines ? side.lines->line() : *side.type, name);
    };
    for (const Term& mapping : terms_.from("mapping").operands()) {
      require_component(result(), pair_name(mapping));
      require_component(source, mapping.parts.front());
      renamed[mapping.text] = mapping.parts.front().text;
    }
    for (const Term& excepted : terms_.from("except").operands()) {
      require_component(result(), excepted);
      renamed[excepted.text] = "";
    }
    move_corresponding(lowering_, result(), source, renamed);
  }

  void first_that_holds(const Terms& rest, const std::optional<Value>& subject) {
    const auto cases = std::ranges::subrange(rest.all().begin(), rest.from("then").all().begin());
    std::vector<Node> tests;
    for (const Term& each : cases) {
      if (each.kind != keyword)
        tests.push_back(lowering_.captured([&] {
          return subject ? compared(lowering_, "=", *subject, value_of(lowering_, each)) : condition(lowering_, each);
        }));
    }
    lowering_.choose(
        any_of(std::move(tests)), [&] { take(*rest.after("then")); },
        [&] {
          if (rest.has("when")) return first_that_holds(rest.from("when"), subject);
          rest.has("else") ? take(*rest.after("else")) : clear(lowering_, result());
        });
  }

  void line_or_default() {
    const Term& expression = terms_.subject();
    if (expression.kind != line) lowering_.refuse(expression.span, "a table expression is needed here");
    const Node number = line_number_in(lowering_, expression);
    lowering_.choose(
        has_line(lines_of(lowering_, expression.parts.front()), number),
        [&] { take(line_in(lowering_, expression, number)); },
        [&] { terms_.has("default") ? take(*terms_.after("default")) : clear(lowering_, result()); });
  }

  void set_component(const Data& whole, const Term& assignment) {
    const Data component = component_of(lowering_, whole, assignment.text, assignment.span);
    move(lowering_, component, data_of(lowering_, assignment.parts.front(), component.type));
  }

  void add_rows(std::span<const Term> items) {
    const Lines lines = *result().lines;
    const Data shared = new_data(lowering_, &lines.line());
    const Data row = new_data(lowering_, &lines.line());
    clear(lowering_, shared);
    for (const Term& item : items) {
      if (item.kind == pair) {
        set_component(shared, item);
      } else if (item.terms().has("lines")) {
        for_each_line(lowering_, lines_of(lowering_, item.parts.back()),
                      [&](const Data& other) { append_line(lowering_, lines, other); });
      } else if (item.parts.size() == 1 && item.parts.front().kind != pair) {
        append_line(lowering_, lines, data_of(lowering_, item.parts.front(), &lines.line()));
      } else {
        move(lowering_, row, shared);
        for (const Term& assignment : item.parts) set_component(row, assignment);
        append_line(lowering_, lines, row);
      }
    }
  }

  /// The name is known only within the constructor.
  void with_name(const Term& name, const Data& data, const std::function<void()>& body) {
    auto outer_data = lowering_.data.extract(name.text);
    auto outer_symbol = lowering_.field_symbols.extract(name.text);
    lowering_.data[name.text] = data;
    body();
    lowering_.data.erase(name.text);
    lowering_.data.insert(std::move(outer_data));
    lowering_.field_symbols.insert(std::move(outer_symbol));
  }

  void for_lines(std::span<const Term> items) {
    const Lines source = lines_of(lowering_, *terms_.after("in"));
    Where where(lowering_, terms_.after("where"), source.line());
    for_each_line(lowering_, source, [&](const Data& each) {
      if (source.line().tie()) lowering_.loops.back().tie = each.read(*source.line().tie());
      lowering_.when(where.holds_for(each), [&] { with_name(*terms_.after("for"), each, [&] { add_rows(items); }); });
    });
  }

  void for_counter(std::span<const Term> items) {
    const Term& start = *terms_.after("for");
    const Value first = value_of(lowering_, start.parts.front());
    const Data counter = new_data(lowering_, lowering_.elementary(first.scalar));
    store(lowering_, counter, first);
    const std::uint32_t done = lowering_.scope.new_label();
    Node each = lowering_.block([&] {
      with_name(pair_name(start), counter, [&] {
        Node test = condition(lowering_, *terms_.after(terms_.has("until") ? "until" : "while"));
        lowering_.emit(
            when(terms_.has("until") ? std::move(test) : negation(std::move(test)), statement(Op::leave, done)));
        add_rows(items);
        store(lowering_, counter,
              terms_.has("then") ? value_of(lowering_, *terms_.after("then"), first.scalar)
                                 : calculated(lowering_, "+", counter.value(), integer_value(integer(1))));
      });
    });
    lowering_.emit(statement(Op::block, done, statement(Op::loop, 0, std::move(each))));
  }

  void value() {
    start_from_base();
    std::span<const Term> items = terms_.all();
    const auto is_item = [](const Term& item) { return item.kind == pair || item.kind == list; };
    items = items.last(
        static_cast<std::size_t>(std::ranges::find_if_not(items.rbegin(), items.rend(), is_item) - items.rbegin()));
    if (!result().lines) {
      if (terms_.has("for") || std::ranges::contains(items, list, &Term::kind))
        lowering_.refuse(term_.span, "only a table has lines");
      for (const Term& assignment : items) set_component(result(), assignment);
      return;
    }
    !terms_.has("for") ? add_rows(items) : terms_.has("in") ? for_lines(items) : for_counter(items);
    restore_order(lowering_, *result().lines);
  }

  Lowering& lowering_;
  const Term& term_;
  const Terms terms_;
  const DataType* type_;
  std::optional<Data> result_;
};

}  // namespace

Data constructed(Lowering& lowering, const Term& term, const DataType* wanted) {
  return Construction(lowering, term, wanted).run();
}

}  // namespace bwchain::abap
