#include "compiler/check/abap/latent_faults.h"

#include <charconv>

#include "compiler/check/abap/statement_shapes.h"
#include "compiler/source/characters.h"

namespace bwchain::abap {
namespace {

using check::Script;
using Kind = Term::Kind;

Diagnostic& warn(Script& script, Span span, std::string_view message) {
  return script.report(span, mistakes::abap_latent_fault, message);
}

template <typename Visit>
void walk_terms(const Statement& statement, const Visit& visit) {
  for (const Term& word : statement.words) walk(word, visit);
}

bool is_operation(const Term& term, std::string_view sign) { return term.kind == Kind::operation && term.text == sign; }

/// Of a whole number, in quotes or not.
std::optional<int> number_in(const Term& term) {
  int number = 0;
  const char* const end = term.text.data() + term.text.size();
  const auto [stop, error] = std::from_chars(term.text.data(), end, number);
  return (term.kind == Kind::number || term.kind == Kind::text) && error == std::errc() && stop == end
             ? std::optional(number)
             : std::nullopt;
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return name.contains(word); });
}

/// `target = left sign right`, also as ADD, `+=` and their kin.
struct Step {
  const Term* target;
  const Term* left;
  char sign;
  const Term* right;
};

std::optional<Step> step_in(const Statement& statement) {
  if (statement.words.empty()) return std::nullopt;
  const std::string& verb = statement.verb;
  const Term* const first = &statement.words.front();
  const Term* const last = &statement.words.back();
  if (verb == "add" || verb == "subtract") return Step{last, last, verb == "add" ? '+' : '-', first};
  if (verb == "multiply") return Step{first, first, '*', last};
  if (verb == "+=" || verb == "-=" || verb == "*=") return Step{first, first, verb.front(), last};
  const Term* const source = assignment_in(statement).source;
  if (!source || source->kind != Kind::operation || source->parts.size() != 2 || source->text.size() != 1)
    return std::nullopt;
  const bool turns = source->text != "-" && source->text != "/" && number_in(source->parts.front());
  return Step{first, &source->parts[turns ? 1 : 0], source->text.front(), &source->parts[turns ? 0 : 1]};
}

void check_negation(Script& script, const Term& term) {
  if (!is_operation(term, "or") || !is_operation(term.parts[0], "not") || term.parts[0].is_bracketed) return;
  const Term& first = term.parts[0].parts.front();
  const Term& second = term.parts[1];
  const bool stands_before = first.span.begin > term.parts[0].span.begin;
  if (!stands_before || first.kind != Kind::operation || !is_operation(second, first.text) ||
      first.parts[0].kind != Kind::name)
    return;
  if (lower_case(first.parts[0].span.text()) != lower_case(second.parts[0].span.text())) return;
  warn(script, term.parts[0].span, "NOT applies only to the first of these comparisons")
      .note("It binds more tightly than OR, so a value that meets one of the others passes too.")
      .cure("write `NOT ( ... OR ... )`; if it is meant as it stands, put brackets around the NOT and its comparison");
}

void check_catch(Script& script, const Statement& statement) {
  if (statement.verb != "catch" || !statement.body.empty() ||
      !std::ranges::contains(statement.terms().operands(), "cx_root", &Term::text))
    return;
  const std::string_view rest = statement.span.file->text().substr(statement.span.end, 80);
  if (lower_case(rest.substr(0, rest.find('\n'))).contains("no_handler")) return;
  warn(script, statement.span, "this empty CATCH hides every error")
      .note("A record that fails is loaded with whatever its fields held at that moment.")
      .cure("catch only the class that you expect, and set the fields or append to MONITOR")
      .cure("if nothing is to be done, say so with `##NO_HANDLER`");
}

void check_hundredfold(Script& script, const Statement& statement) {
  const auto is_amount = [](const Term& term) {
    return term.kind == Kind::name &&
           has_word(term.text, {"amount", "amt", "dmbtr", "wrbtr", "netwr", "betrag", "net_val", "price", "revenue"}) &&
           !has_word(term.text, {"cent", "pct", "ratio", "share", "rate"});
  };
  const std::optional<Step> step = step_in(statement);
  if (!step || step->sign != '*' || number_in(*step->right) != 100 || !is_amount(*step->left)) return;
  if (!is_amount(*step->target) && step->target->text != "result") return;
  warn(script, statement.span, "this amount is multiplied by a fixed 100")
      .note(
          "That undoes SAP's shift of the decimals only for a currency with none, such as JPY, and only if the source "
          "has not done so.")
      .cure("go by the currency's decimals in TCURX, as `external_amount` does; any other factor can be a constant");
}

/// Follows which tables have been tested for being empty, in the order of the text.
class EmptyEntries {
 public:
  explicit EmptyEntries(Script& script) : script_(script) {}

  void follow(std::span<const Statement> block, bool surely_runs = true) {
    for (const Statement& statement : block) {
      note(statement, surely_runs);
      const std::string table = statement.verb == "loop" ? own_name(statement.terms().subject()) : "";
      const bool is_untested = !table.empty() && tested_.insert(table).second;
      follow(statement.body, surely_runs && !is_untested && statement.verb != "select");
      if (is_untested) tested_.erase(table);
      follow(statement.branches, surely_runs);
    }
  }

 private:
  void note(const Statement& statement, bool surely_runs) {
    const Terms terms = statement.terms();
    const Term* const entries = terms.from("entries").after("in");
    if (entries && !tested_.contains(own_name(*entries))) {
      warn(script_, entries->span,
           fmt::format("nothing tests whether `{}` is empty before FOR ALL ENTRIES", entries->span.text()))
          .note("With no entries, ABAP leaves out the whole WHERE and reads every row.")
          .cure(fmt::format("put the SELECT inside `IF {} IS NOT INITIAL.`",
                            entries->span.text().substr(entries->is_escaped ? 1 : 0)));
    }
    if (statement.verb == "describe" || (statement.verb == "read" && terms.has("index")))
      tested_.insert(own_name(terms.subject()));
    walk_terms(statement, [&](const Term& term) {
      const bool counts = term.kind == Kind::call && term.text == "lines" && !term.parts.empty();
      if (counts || is_operation(term, "initial")) tested_.insert(own_name(term.parts.front()));
      if (term.kind == Kind::name && (term.text == "sy-subrc" || term.text == "sy-dbcnt"))
        tested_.insert(last_selected_);
    });
    if (const Term* const table = filled_table(statement); table && statement.verb == "select") {
      last_selected_ = own_name(*table);
      if (!terms.has("appending")) tested_.erase(last_selected_);
    } else if (table && surely_runs) {
      tested_.insert(own_name(*table));
    } else if (const Assignment assignment = assignment_in(statement);
               assignment.target && is_filled(*assignment.source)) {
      tested_.insert(own_name(*assignment.target));
    }
  }

  /// A constructor has lines if it spells them out or takes them from a tested table.
  bool is_filled(const Term& source) const {
    const auto is_tested = [&](const Term& term) { return !term.text.empty() && tested_.contains(own_name(term)); };
    return is_tested(source) || std::ranges::any_of(source.parts, is_tested) ||
           (source.text == "value" && !source.terms().has("for"));
  }

  Script& script_;
  std::set<std::string> tested_;
  std::string last_selected_;
};

/// Follows which variables hold the month of a date as it is.
class Months {
 public:
  Months(Script& script, const File& file, const Routine& routine) : script_(script) {
    const auto look = [&](const Term& term) {
      const int number = number_in(term).value_or(0);
      minds_new_year_ |= number % 100 == 12 || number % 100 == 13 || number == 88 || number == 89;
      const bool by_three = term.kind == Kind::operation && term.parts.size() == 2 && number_in(term.parts[1]) == 3;
      minds_new_year_ |= by_three && (term.text == "div" || term.text == "/");
      minds_rest_ |= by_three && term.text == "mod";
    };
    for (const std::vector<Statement>* block : {&file.globals, &routine.body}) {
      walk(std::span(*block), [&](const Statement& statement) {
        if (!statement.terms().has("length"))
          std::ranges::for_each(statement.words, [&](const Term& word) { walk(word, look); });
      });
    }
  }

  void check(const Statement& statement) {
    minds_new_year_ |= statement.verb == "case" && is_month(statement.words.front(), true);
    walk_terms(statement, [&](const Term& term) {
      check_quarter(term);
      const bool compares = term.kind == Kind::operation && has_word(term.text, {"=", "<", ">", "between"});
      minds_new_year_ |= compares && is_month(term.parts.front(), true);
    });
    const std::optional<Step> step = step_in(statement);
    if (step && (step->sign == '+' || step->sign == '-') && number_in(*step->right) > 0 &&
        is_month(*step->left, false) && !minds_new_year_) {
      warn(script_, statement.span, step->sign == '+' ? "this month can go beyond 12" : "this month can go below 1")
          .note(step->sign == '+' ? "December plus 1 is month 13 of the same year."
                                  : "January minus 1 is month 0 of the same year.")
          .cure("carry over into the year, or call the function UJD_ADD_MONTH_TO_DATE");
    }
    const Assignment assignment = assignment_in(statement);
    if (const Term* const target = step ? step->target : assignment.target; target && target->parts.empty())
      holds_month_[target->text] = !step && is_month(*assignment.source, false);
  }

 private:
  bool is_month(const Term& term, bool goes_by_name) const {
    if (term.kind == Kind::constructor && term.text == "conv") return is_month(term.parts.back(), goes_by_name);
    if (term.kind != Kind::name) return false;
    if (const Term* const offset = term.argument("offset")) {
      const Term* const length = term.argument("length");
      return number_in(*offset) == 4 && length && number_in(*length) == 2 && !has_word(term.text, {"tim", "zeit"});
    }
    if (holds_month_.contains(term.text)) return holds_month_.at(term.text);
    const bool is_named_so =
        term.text.ends_with("month") || term.text.ends_with("month2") || term.text.ends_with("monat");
    return is_named_so && term.parts.empty() && (goes_by_name || term.text.contains('-'));
  }

  bool is_by_three(const Term& term, std::string_view sign) const {
    return is_operation(term, sign) && is_month(term.parts[0], true) && number_in(term.parts[1]) == 3;
  }

  void check_quarter(const Term& term) {
    const bool rounds_down =
        term.kind == Kind::call && (term.text == "floor" || term.text == "trunc") && term.parts.size() == 1;
    const bool adds_one = is_operation(term, "+") && number_in(term.parts[1]) == 1;
    const bool takes_off_rest =
        is_operation(term, "-") && is_month(term.parts[0], true) && is_by_three(term.parts[1], "mod");
    const bool divides = is_by_three(term, "div") || ((rounds_down || adds_one) && is_by_three(term.parts[0], "/"));
    if (!takes_off_rest && (!divides || minds_rest_)) return;
    warn(script_, term.span, "this puts March, June, September and December into the next quarter")
        .note("Months count from 1, so dividing them by 3 parts February from March.")
        .cure("the quarter is `( month - 1 ) DIV 3 + 1`");
  }

  Script& script_;
  std::map<std::string, bool> holds_month_;
  bool minds_new_year_ = false;
  bool minds_rest_ = false;
};

}  // namespace

void warn_of_latent_faults(Script& script, const File& file) {
  for (const Routine& routine : file.routines) {
    EmptyEntries(script).follow(routine.body);
    Months months(script, file, routine);
    walk(std::span(routine.body), [&](const Statement& statement) {
      walk_terms(statement, [&](const Term& term) { check_negation(script, term); });
      check_catch(script, statement);
      check_hundredfold(script, statement);
      months.check(statement);
    });
  }
}

}  // namespace bwchain::abap
