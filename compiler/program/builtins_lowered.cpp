// The built-in functions that have no native body, because the checker lowers them itself.

#include "compiler/program/builtins_entry.h"

namespace bwchain {
namespace {

Builtin lowered(std::string_view signature, const Help& help) {
  return {.name = signature.substr(0, signature.find('(')),
          .signature = signature,
          .summary = help.summary,
          .example = help.example,
          .answer = help.answer};
}

}  // namespace

std::vector<Builtin> any_type_builtins() {
  return {
      lowered("concat(value, ...) -> string",
              {"Joins values of any type, each as it prints.", R"(concat("Q", 1, "-", 2026))", "Q1-2026"}),
      lowered("least(a, b, ...)", {"The smallest of two or more values.", "least(7, 3, 5)", "3"}),
      lowered("greatest(a, b, ...)", {"The largest of two or more values.", "greatest(7, 3, 5)", "7"}),
      lowered("is_initial(value) -> bool",
              {"Whether a value is its type's initial value.", R"(is_initial(""))", "true"}),
      lowered("try(expression, or_else: value)", {"The expression's value, or the other one if it has a fault.",
                                                  R"(try(int(trim("n/a")), or_else: -1))", "-1"}),
  };
}

std::vector<Builtin> conversion_builtins() {
  return {
      lowered("int(value) -> int",
              {"Reads a text, rounds a number half away from zero, or gives a date as YYYYMMDD.", "int(2.5)", "3"}),
      lowered("dec(value[, digits, places]) -> dec",
              {"An exact decimal from a text or number; with a size, rounded to it.", "dec(2 / 3, 15, 2)", "0.67"}),
      lowered("float(value) -> float", {"The nearest float to a text or number.", R"(float("0.25"))", "0.25"}),
      lowered("string(value) -> string", {"Any value as it prints.", "string(1.50)", "1.50"}),
      lowered("date(value) -> date",
              {"A date from a text, the number YYYYMMDD, or a timestamp in UTC.", R"(date("20260302"))", "2026-03-02"}),
      lowered("time(value) -> time",
              {"A time from a text, or from a timestamp in UTC.", R"(time("143000"))", "14:30:00"}),
      lowered("timestamp(value) -> timestamp", {"A timestamp from a text, or a date's midnight in UTC.",
                                                R"(timestamp(date("2026-03-02")))", "2026-03-02T00:00:00Z"}),
  };
}

std::vector<Builtin> run_builtins() {
  return {
      lowered("today() -> date", {"The local date on which the run began.", "abs(today() - date(now())) <= 1", "true"}),
      lowered("now() -> timestamp", {"The moment at which the run began.", "now() > timestamp(today() - 1)", "true"}),
      lowered("env(name) -> string",
              {"An environment variable; keeps a secret out of the script and the log.", R"(env("ERP_URI"))"}),
  };
}

std::vector<Builtin> table_builtins() {
  return {
      lowered("exists(table[key, ...]) -> bool", {"Whether a lookup finds a row.", "exists(orders[doc, item])"}),
      lowered("required(table[key, ...])",
              {"The row that a lookup finds; a miss is a fault.", "required(orders[doc, item]).net_eur"}),
      lowered("count([table]) -> int", {"The number of rows in a table, or in a group of a select.", "count(orders)"}),
      lowered("sum(value)", {"The total over a group of a select.", "(select sum(net_eur) from orders)"}),
      lowered("min(value)", {"The smallest value in a group of a select.", "(select min(net_eur) from orders)"}),
      lowered("max(value)", {"The largest value in a group of a select.", "(select max(net_eur) from orders)"}),
      lowered("avg(value)", {"The mean over a group of a select.", "(select avg(net_eur) from orders)"}),
      lowered("under(value, hierarchy, node) -> bool",
              {"Whether a characteristic's value is that node or lies below it.",
               R"(under(cost_center, "STANDARD", "SALES"))"}),
      lowered("ancestor(value, hierarchy, level)",
              {"The node above a characteristic's value at a level; the roots are level 1.",
               R"(ancestor(cost_center, "STANDARD", 2))"}),
  };
}

}  // namespace bwchain
