#include "compiler/program/keywords.h"

namespace bwchain {
namespace {

using enum Keyword::Use;

constexpr std::string_view select_form =
    "select FIELDS from TABLE [[left] join TABLE on CONDITION]... [where CONDITION]\n"
    "  [group by FIELDS] [having CONDITION] [order by FIELD [desc], ...] [limit N]";
constexpr std::string_view conditional_form = "if CONDITION then VALUE else VALUE";
constexpr std::string_view branch_form = "if CONDITION { } else if CONDITION { } else { }";
constexpr std::string_view step_form = "step NAME [after LINKS] [when CONDITION] { processes }";

constexpr Keyword entries[] = {
    {declaration, "import", "import \"FILE\" | import std.PART", "Reads another script's declarations, once."},
    {declaration, "warehouse", "warehouse \"FOLDER\"", "Keeps the stores on disk; without it they stay in memory."},
    {declaration, "parameter", "parameter NAME: TYPE [= VALUE]",
     "A value that `--set` can give. Its type may be `path`."},
    {declaration, "const", "const NAME = VALUE", "Names a value."},
    {declaration, "function", "function NAME(NAME: TYPE [= VALUE], ...) -> TYPE { }", "Statements that give a value."},
    {declaration, "characteristic", "characteristic NAME: TYPE [{ attributes }]",
     "An InfoObject with master data: attributes, texts and hierarchies.", &characteristic_settings},
    {declaration, "keyfigure", "keyfigure NAME: TYPE [modifiers]", "A number type to reuse."},
    {declaration, "datasource", "datasource NAME { settings and fields }", "A source and its PSA.",
     &datasource_settings},
    {declaration, "datastore", "datastore NAME { settings and fields }", "A row for each key, changed by activation.",
     &datastore_settings},
    {declaration, "cube", "cube NAME { fields }", "Totals by its `key` fields."},
    {declaration, "infosource", "infosource NAME { fields }", "A shape between two transformations. It holds nothing."},
    {declaration, "virtual", "virtual NAME { fields }",
     "The result of its transformation, worked out when it is read."},
    {declaration, "openhub", "openhub NAME { to = DESTINATION; fields }", "A target outside the warehouse.",
     &open_hub_settings},
    {declaration, "system", "system NAME { tables and extractors }", "A simulated source system."},
    {declaration, "view", "view NAME = select ...",
     "A named query: a MultiProvider with `union all`, an InfoSet with `join`."},
    {declaration, "dtp", "dtp NAME: SOURCE -> TARGET [{ settings }]", "How data moves along a transformation.",
     &dtp_settings},
    {declaration, "transformation", "transformation SOURCE -> TARGET { rules }",
     "Makes target records of source records."},
    {declaration, "chain", "chain NAME { steps or processes }", "A process chain.", &chain_settings},
    {declaration, "test", "test \"NAME\" { processes }", "Runs in an empty warehouse in memory, with `bwchain test`."},
    {Keyword::Use::system, "table", "table NAME { fields }", "An application table, which `post` changes."},
    {Keyword::Use::system, "extractor", "extractor NAME { settings }", "Sends the postings to DataSources.",
     &extractor_settings},
    {field, "key", "key NAME: TYPE", "Makes the field a part of the key."},

    {type, "bool", "bool", "`true` or `false`, also read from X and blank."},
    {type, "char", "char(LENGTH) [alpha]", "Up to so many characters. Trailing blanks do not count."},
    {type, "date", "date", "A day of the years 1 to 9999. The initial one sorts first and prints as empty."},
    {type, "dec", "dec(DIGITS,PLACES) | dec",
     "An exact decimal of up to 31 digits; with no size, of 38 significant ones."},
    {type, "float", "float", "64-bit floating point."},
    {type, "int", "int", "A 64-bit integer."},
    {type, "numc", "numc(DIGITS)", "So many digits, with leading zeros. It counts as an `int` in arithmetic."},
    {type, "recordmode", "recordmode", "What a record says: blank (after image), N, X (before image), R, D or A."},
    {type, "string", "string", "Text of any length."},
    {type, "time", "time", "From 00:00:00 to 24:00:00."},
    {type, "timestamp", "timestamp", "Microseconds in UTC."},
    {joint, "table", "var NAME: table { fields }", "A local table of a routine."},

    {modifier, "overwrite", "overwrite", "A new value replaces the stored one, as by default in a DataStore."},
    {modifier, "sum", "sum", "A new value is added to the stored one, as by default in a cube."},
    {modifier, "min", "min", "The smallest value stays."},
    {modifier, "max", "max", "The largest value stays."},
    {modifier, "currency", "currency FIELD", "The field that holds this amount's currency."},
    {modifier, "unit", "unit FIELD", "The field that holds this quantity's unit."},
    {modifier, "time_dependent", "time_dependent", "The attribute has validity intervals."},
    {modifier, "references", "references STORE", "A value that is no key of that store makes the record faulty."},
    {modifier, "column", "column \"HEADER\"", "The field's header in a file, where that is not its name."},
    {modifier, "optional", "optional", "A file may lack this column."},
    {modifier, "keeps_sign", "keeps_sign", "The source does not negate this number in before and reverse images."},
    {modifier, "alpha", "char(LENGTH) alpha", "A value of digits alone is filled up with leading zeros."},

    {rule, "corresponding", "corresponding",
     "Copies same-named source fields into the target fields that have no rule."},
    {rule, "group", "group { rules }", "Makes a result row of its own, together with the rules outside all groups."},
    {rule, "start", "start routine { }", "Works on `package`, the source rows."},
    {rule, "end", "end routine { }", "Works on `package`, the result rows."},
    {rule, "expert", "expert routine { }", "In place of all rules: reads `package` and makes rows with `emit`."},
    {rule, "assume", "assume stable NAME, ...", "Promises that these do not change between a record and its reversal."},
    {joint, "stable", "assume stable NAME, ...", "Names source fields, looked-up objects, or `today`."},
    {joint, "routine", "FIELD = routine { ... return VALUE }", "A rule, or work on a package, made of statements."},

    {statement, "let", "let NAME = VALUE", "Names a value."},
    {statement, "if", branch_form, "Takes the first branch whose condition holds."},
    {statement, "for", "for NAME in FIRST..LAST { } | for ROW in TABLE { }", "A loop. A range includes its end."},
    {routine, "var", "var NAME: TYPE [= VALUE]", "A variable, for `=`, `+=` and `-=`."},
    {routine, "match", "match VALUE { \"A\", \"B\" => ..., else => ... }", "Branches on a value."},
    {routine, "while", "while CONDITION { }", "Repeats as long as the condition holds."},
    {routine, "break", "break", "Leaves the loop."},
    {routine, "continue", "continue", "Goes on with the loop's next round."},
    {routine, "return", "return [VALUE]", "Ends the routine or function."},
    {routine, "skip", "skip", "Drops the record without a message; in a rule group, only that group's row."},
    {routine, "fail", "fail \"WHY\"", "Makes the record faulty."},
    {routine, "abort", "abort \"WHY\"", "Fails the whole request."},
    {routine, "warn", "warn \"WHY\"", "Logs a warning and goes on."},
    {routine, "delete", "delete TABLE where CONDITION", "Removes rows of `package` or a local table."},
    {routine, "sort", "sort TABLE by FIELD [desc], ...", "Sorts `package` or a local table."},
    {routine, "dedupe", "dedupe TABLE by FIELD, ...", "Keeps the first row of each value."},
    {routine, "append", "append TABLE { field = value }", "Adds a row to a local table."},
    {routine, "collect", "collect TABLE { field = value }", "Adds to the row with that key, or else adds a row."},
    {routine, "emit", "emit { field = value }", "Adds a result row, in an end or expert routine."},
    {process, "select", select_form, "Prints rows. In parentheses it is one value, or a table."},
    {joint, "error", "expect error \"TEXT\" { processes }",
     "Fails unless one of them fails with that text in its message."},

    {chain, "step", step_form, "Steps with no `after` start at once, side by side.", &step_settings},
    {joint, "after", step_form, "Waits for steps to succeed, or for `failed(step)` and `ended(step)`."},
    {joint, "when", step_form, "If the condition is false, the step is skipped and counts as succeeded."},
    {link, "failed", "failed(STEP)", "That step has failed."},
    {link, "ended", "ended(STEP)", "That step has succeeded or failed."},

    {value, "true", "true", "The `bool` that holds."},
    {value, "false", "false", "The initial `bool`."},
    {value, "not", "not CONDITION", "The opposite. It may also stand before `in`, `between` and `like`."},
    {value, "if", conditional_form, "Evaluates one of the two values."},
    {value, "select", select_form, "In parentheses it is one value, or a table."},
    {joint, "then", conditional_form, "The value if the condition holds."},
    {joint, "else", conditional_form, "What applies if nothing before it does, also in an `if` or `match` statement."},
    {joint, "and", "CONDITION and CONDITION", "Both hold. The second is evaluated only if the first does."},
    {joint, "or", "CONDITION or CONDITION", "One holds. The second is evaluated only if the first does not."},
    {joint, "in", "VALUE [not] in [A, B, ...]", "Whether it is one of these. After `for`, what the loop walks."},
    {joint, "between", "VALUE [not] between LOW and HIGH", "Both ends count."},
    {joint, "like", "TEXT [not] like \"A*\"", "In the pattern, `*` is any text and `+` one character."},
    {joint, "div", "NUMBER div NUMBER", "The whole quotient."},
    {joint, "mod", "NUMBER mod NUMBER", "The remainder, which is never negative."},
    {joint, "at", "TABLE[KEY at DATE]", "The row that is valid on that day."},
    {joint, "as", "VALUE as NAME | TABLE as NAME", "Names a column or a table of a select."},
    {joint, "from", select_form, "The table that a select reads."},
    {joint, "join", select_form, "Pairs each row with those of another table that meet a condition."},
    {joint, "left", select_form, "The join keeps rows with no match, and gives them initial values."},
    {joint, "on", select_form, "The condition of a join."},
    {joint, "where", "where CONDITION", "Takes only the rows that meet the condition."},
    {joint, "group", select_form, "Gives a row for each value of these fields."},
    {joint, "having", select_form, "Takes only the groups that meet the condition."},
    {joint, "order", select_form, "Sorts the result."},
    {joint, "by", "group by FIELDS | order by FIELDS | sort TABLE by FIELDS", "The fields to group or sort by."},
    {joint, "asc", "order by FIELD asc", "The smallest first, as by default."},
    {joint, "desc", "order by FIELD desc", "The largest first."},
    {joint, "limit", select_form, "Gives at most so many rows."},
    {joint, "union", "select ... union all select ...", "Appends the rows of another select."},
    {joint, "all", "select ... union all select ...", "Rows that come twice stay twice."},
};

}  // namespace

std::span<const Keyword> keywords() { return entries; }

std::vector<std::string> keyword_names(Keyword::Use use) {
  std::vector<std::string> names;
  for (const Keyword& keyword : entries) {
    if (keyword.use == use) names.emplace_back(keyword.name);
  }
  return names;
}

std::span<const TriggerEntry> triggers() {
  using Kind = Trigger::Kind;
  static const std::vector<TriggerEntry> table{
      {"cron",
       Kind::cron,
       R"(cron("0 2 * * *"))",
       "At these minutes, hours, days, months and weekdays.",
       {{"zone", Option::Takes::structure, "A time zone such as \"Europe/Berlin\"; the system's by default."},
        {"workdays", Option::Takes::structure, "`true` or a calendar's name, to leave out the days off."}}},
      {"every", Kind::every, R"(every("5s"))", "At this interval."},
      {"event", Kind::event, R"(event("NAME"))", "When this event is raised."},
      {"file", Kind::file, R"(file("inbox/*.csv"))", "When such a file has arrived."},
      {"after", Kind::after, "after(CHAIN)", "When a run of that chain ends green."}};
  return table;
}

}  // namespace bwchain
