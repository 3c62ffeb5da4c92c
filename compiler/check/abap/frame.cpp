#include "compiler/check/abap/frame.h"

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/dictionary.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/expressions.h"

namespace bwchain::abap {

Frame::Frame(Lowering& lowering, Globals& globals, const Routine& routine, bool keeps_globals)
    : lowering_(lowering),
      globals_(globals),
      routine_(routine),
      keeps_globals_(keeps_globals),
      ending_(lowering.variable(int_type)) {
  lowering.place = routine.span;
  lowering.predeclare = [this](const std::string& name) { take_up(name); };
  const auto message = [this] { return dictionary_type(lowering_, {.text = "rstmonitor"}, ""); };
  offer("monitor", [=, this](const Term& name) { declare_data(lowering_, name, lowering_.table_of(message()), true); });
  offer("monitor_rec", [=, this](const Term& name) { declare_data(lowering_, name, message()); });
  offer_variable("abort", integer_scalar);
  lowering.raise_to_bw = [this](const Term& exception) {
    const Ending ending = exception.text == "cx_rsrout_skip_val"      ? Ending::skip_value
                          : exception.text == "cx_rsrout_skip_record" ? Ending::skip_record
                                                                      : Ending::abort;
    if (!allowed_.contains(ending))
      lowering_.refuse(exception.span, "only a field routine can raise {}", in_capitals(exception.text));
    raised_.insert(ending);
    lowering_.set(ending_, integer(std::to_underlying(ending)));
    lowering_.emit(statement(Op::leave, lowering_.exit_label));
  };
}

void Frame::offer(const std::string& name, std::function<void(const Term&)> declare) {
  offers_[name] = std::move(declare);
}

void Frame::offer_data(const std::string& name, std::function<Data()> data) {
  offer(name, [this, data = std::move(data)](const Term& own) { lowering_.data[own.text] = data(); });
}

void Frame::offer_type(const std::string& name, std::function<const DataType*()> type) {
  offer(name, [this, type = std::move(type)](const Term& own) { lowering_.types[own.text] = type(); });
}

void Frame::offer_variable(const std::string& name, Scalar scalar) {
  offer(name,
        [this, scalar](const Term& own) { declare_data(lowering_, own, lowering_.elementary(scalar, own.text)); });
}

void Frame::offer_types(std::string_view side, const Object& object) {
  for (const std::string_view form : {"_ty_{}_{}_1", "_ty_{}_{}_1_full", "ty{}_{}_1", "ty{}_{}_1_full"}) {
    offer_type(fmt::format(fmt::runtime(form), "s", side), [this, &object] { return record_type(lowering_, object); });
    offer_type(fmt::format(fmt::runtime(form), "t", side),
               [this, &object] { return lowering_.table_of(record_type(lowering_, object)); });
  }
}

void Frame::take_up(const std::string& name) {
  const auto offered = offers_.extract(name);
  if (!offered) return;
  if (lowering_.data.contains(name) || lowering_.field_symbols.contains(name)) return;
  // It is no global, even if a global declaration is the first to name it.
  auto keeps = std::exchange(lowering_.keeps, nullptr);
  offered.mapped()({Term::Kind::name, name, routine_.span});
  if (lowering_.data.contains(name)) taken_up_[name] = lowering_.data.at(name);
  lowering_.globals.insert(name);
  lowering_.keeps = std::move(keeps);
}

void Frame::run() {
  globals_.declare_for(lowering_, routine_, keeps_globals_);
  lowering_.emit(
      statement(Op::block, lowering_.exit_label, lowering_.block([&] { lower_block(lowering_, routine_.body); })));
  lowering_.place = routine_.span;
}

Node Frame::has_ended(Ending ending) const {
  return raised_.contains(ending) ? equal(ending_, integer(std::to_underlying(ending))) : boolean(false);
}

Node Frame::number_in(const std::string& name) {
  return taken_up_.contains(name) ? taken_up_.at(name).read(0) : integer(0);
}

void Frame::for_each_message(const std::function<void(const Data&, const Node&, const Node&)>& tell) {
  if (!taken_up_.contains("monitor")) return;
  for_each_line(lowering_, *taken_up_.at("monitor").lines, [&](const Data& line) {
    const auto text = [&](std::string_view name) {
      return text_of(lowering_, component_of(lowering_, line, name, routine_.span).value());
    };
    const Node blank = lowering_.text(" ");
    Node whole = concatenation(lowering_.scope,
                               {text("msgid"), blank, text("msgty"), text("msgno"), blank, text("msgv1"), blank,
                                text("msgv2"), blank, text("msgv3"), blank, text("msgv4")},
                               routine_.span);
    const Node kind = lowering_.now(text("msgty"));
    tell(line, lowering_.now(invoke(lowering_, "condense", {std::move(whole)})),
         either(equal(kind, lowering_.text("E")), equal(kind, lowering_.text("A"))));
  });
}

void Frame::abort_if_asked() {
  lowering_.when(either(has_ended(Ending::abort),
                        either(negation(is_zero(number_in("abort"))), negation(is_zero(number_in("p_subrc"))))),
                 [&] {
                   const Node message = lowering_.variable(string_type);
                   const Node start = lowering_.text("the routine has ended the load");
                   lowering_.set(message, start);
                   for_each_message([&](const Data&, const Node& text, const Node&) {
                     lowering_.set(message, concatenation(lowering_.scope, {start, lowering_.text(": "), text}, {}));
                   });
                   lowering_.emit(make(Op::abort, {}, routine_.span, message));
                 });
}

Node lower_with_hindsight(Scope& scope, const std::function<Node(Lowering&)>& pass) {
  constexpr int thrifty_passes = 3;
  constexpr int most_passes = 12;
  Hindsight hindsight;
  for (int count = 1;; ++count) {
    hindsight.has_only_plain_leaves = count > thrifty_passes + 1;
    const Hindsight before = hindsight;
    Lowering lowering(scope, hindsight);
    Node routine = pass(lowering);
    if (hindsight == before) return routine;
    scope.script.require_at_most(most_passes, count + 1, routine.span,
                                 "field symbols that are each assigned from one further down");
  }
}

}  // namespace bwchain::abap
