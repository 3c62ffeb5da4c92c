#include "compiler/program/vocabulary.h"

#include <fmt/ranges.h>

namespace bwchain {
namespace {

using Words = std::vector<std::string_view>;

Option word(std::string_view name, Words words, std::string_view help) {
  return {name, Option::Takes::word, help, string_type, std::move(words)};
}
Option value(std::string_view name, Type type, std::string_view help) {
  return {name, Option::Takes::value, help, type};
}
Option flag(std::string_view name, std::string_view help) { return value(name, bool_type, help); }
Option structure(std::string_view name, std::string_view help) { return {name, Option::Takes::structure, help}; }

}  // namespace

const OptionSet characteristic_settings{
    "a characteristic",
    {flag("lowercase", "Its values may have lower-case letters."),
     flag("check", "A value without master data makes its record faulty."),
     structure("compound", "The characteristic within whose values its own are unique."),
     word("duplicates", {"fault", "last"}, "What a key that comes twice in one complete load means."),
     word("activation", {"at_once", "manual"}, "With `manual`, changed attributes wait for `activate`.")}};

const OptionSet datasource_settings{
    "a DataSource",
    {structure("from", "Its source."), word("delta", {"full", "new", "abr", "aim", "add"}, "What its records say."),
     structure("order_by", "The fields that put the records of a load in order."),
     word("modes", {"bw", "odp", "datasphere"}, "How its records spell their mode."),
     word("errors", {"abort", "keep"}, "Whether a cell that does not convert fails the load, or only its record.")}};

const OptionSet datastore_settings{
    "a DataStore",
    {word("kind", {"standard", "write_optimized", "direct"}, "Whether it activates, keeps all records, or is edited."),
     flag("snapshot", "A complete load removes the keys that it lacks.")}};

const OptionSet dtp_settings{
    "a DTP",
    {word("mode", {"delta", "full"}, "Whether it takes what is new or the source's whole state."),
     structure("filter", "The condition that a source record must meet."),
     word("errors", {"abort", "stack", "hold"}, "What becomes of the valid records when some are faulty."),
     value("max_errors", int_type, "More faulty records than this fail the run; 100 by default."),
     structure("group_by", "The source fields of a semantic group, and the key of the error stack."),
     value("package_size", int_type, "Records in a package; 50,000 by default."),
     flag("by_request", "Makes a request of its own for each request of the source."),
     flag("keep_steps", "Shows the rows after each step.")}};

const OptionSet extractor_settings{
    "an extractor",
    {structure("from", "A table of its system, or a `(select ...)` from such tables."),
     structure("delta", "`full` (the default), `abr`, `aim`, `add`, `pointers` or `generic(field, safety: ...)`."),
     word("update", {"queued", "direct", "unserialized"}, "The way of a posting to the delta queues."),
     value("application", int_type, "The collective run raises the event MCEX_ with this number."),
     value("seed", int_type, "Decides the order of an unserialized update.")}};

const OptionSet chain_settings{
    "a chain",
    {structure("schedule", "One or a list of `cron(...)`, `every(...)`, `event(...)`, `file(...)` and `after(...)`."),
     word("overlap", {"wait", "skip"}, "What becomes of a run while another of the chain goes on.")}};

const OptionSet step_settings{"a step",
                              {value("retries", int_type, "How often it goes on again at a statement that has failed."),
                               value("retry_wait", string_type, "The pause before a retry; \"30s\" by default."),
                               value("timeout", string_type, "An attempt that takes longer fails."),
                               flag("each", "It runs each time that its condition is met, and not only the first.")}};

const OptionSet open_hub_settings{"an open hub", {structure("to", "Its destination.")}};

std::string EndpointEntry::form() const { return fmt::format("{}({})", name, fmt::join(unnamed, ", ")); }

std::span<const EndpointEntry> endpoints() {
  using enum Endpoint::Format;
  using Options = std::vector<Option>;
  static const Option separator = value("separator", string_type, "The character between cells.");
  static const Option decimal = value("decimal", string_type, "The decimal mark in text: a point or a comma.");
  static const Option date = value("date", string_type, "The order of a date's parts in text, such as \"DD/MM/YYYY\".");
  static const Option encoding = value("encoding", string_type, "The character set, where it is not UTF-8.");
  static const Option header = flag("header", "False if no line names the columns; fields then go by position.");
  static const Option guard = flag("guard", "False to write text that a spreadsheet would run as it is.");
  static const Option sheet = value("sheet", string_type, "The name of the sheet.");
  static const Option record = value("record", string_type, "The name of the element or list that holds the records.");
  static const Option table = value("table", string_type, "The table, as `name` or `schema.name`.");
  static const std::vector<EndpointEntry> entries{
      {"csv",
       csv,
       {"path"},
       "Text with separators, and SAP list exports.",
       {separator, decimal, date, encoding, header},
       Options{separator, decimal, date, encoding, header, guard}},
      {"parquet", parquet, {"path"}, "Parquet files.", {decimal, date}, Options{}},
      {"xlsx", xlsx, {"path"}, "Excel workbooks.", {sheet, decimal, date, header}, Options{sheet}},
      {"json", json, {"path"}, "A JSON array of objects, or JSON Lines.", {record, decimal, date, encoding}, Options{}},
      {"xml", xml, {"path"}, "XML with an element for each record.", {record, decimal, date}, Options{record}},
      {"database",
       database,
       {"uri"},
       "A table of SQLite or PostgreSQL.",
       {table, value("query", string_type, "A SQL query, in place of a table."),
        structure("delta_field", "The field that rises whenever a row changes: a counter, date or timestamp."),
        structure("safety", "How far before its pointer a delta looks again: a number, or a time such as \"30m\"."),
        decimal, date},
       Options{table, flag("replace", "Lets it replace the rows of a table that bwchain has not made.")}},
      {"warehouse", warehouse, {"folder", "object"}, "A store of another warehouse.", {}, std::nullopt},
      {"push", push, {}, "Nothing to load: `insert` or HTTP fills it.", {}, std::nullopt},
  };
  return entries;
}

std::span<const VerbEntry> verbs() {
  static const Option fail_after =
      value("fail_after", int_type, "Breaks off after so many packages, or before it commits.");
  static const Option package_size = value("package_size", int_type, "Records in a package; 50,000 by default.");
  static const Option rehearsal = flag("force", "Goes ahead as SAP would, also where postings are lost or doubled.");
  static const std::vector<Option> processing{structure("on", "The mirror that does it."), package_size, fail_after,
                                              rehearsal};
  static const std::vector<VerbEntry> entries{
      {"load",
       Verb::load,
       "load DATASOURCE [where CONDITION]",
       "Reads what is due from the source into the PSA.",
       {word("mode", {"full", "init", "init_without_data", "delta", "repeat", "repair"}, "By default, what is due."),
        value("file", string_type, "Reads this file instead."), fail_after, package_size,
        flag("force", "Goes ahead with what might lose or double records."),
        flag("hold", "Leaves the request IDoc of an init waiting, for `process`.")}},
      {"run",
       Verb::run_dtp,
       "run DTP | run SOURCE -> TARGET | run CHAIN",
       "Runs a DTP or a chain.",
       {word("mode", {"errors"}, "Takes the error stack instead of the source."),
        flag("simulate", "Shows the rows after each step and writes nothing."),
        flag("force", "Lets an empty load empty a snapshot, a repair be summed, and an open hub send again."),
        fail_after}},
      {"activate",
       Verb::activate,
       "activate STORE",
       "Applies the waiting requests of a DataStore or characteristic.",
       {flag("force", "Lets an empty load empty a snapshot.")}},
      {"refresh",
       Verb::refresh,
       "refresh OBJECT",
       "Runs every load, DTP and activation that leads to it.",
       {flag("load", "False to leave the loads out.")}},
      {"insert", Verb::insert, "insert OBJECT { | table | }", "Adds the rows as one request, and activates it."},
      {"update",
       Verb::update,
       "update TABLE [where CONDITION] { field = value }",
       "Edits an error stack, PSA requests that no DTP has fetched, a direct-update store, or an application table.",
       {rehearsal}},
      {"delete",
       Verb::delete_rows,
       "delete TABLE [where CONDITION]",
       "Removes rows, so that delta targets follow.",
       {rehearsal}},
      {"rollback",
       Verb::rollback,
       "rollback OBJECT",
       "Undoes the newest request; its source data is due again.",
       {value("request", int_type, "Goes back to and including this request."),
        flag("cascade", "First rolls back the delta targets that hold the data."),
        flag("force", "Also undoes what an open hub has sent, or a delta that its queue no longer has.")}},
      {"release", Verb::release, "release TARGET", "Turns its held requests green."},
      {"compress", Verb::compress, "compress CUBE", "Folds its requests together."},
      {"purge",
       Verb::purge,
       "purge TABLE, older_than: \"30d\"",
       "Removes old requests from a PSA, a change log or an open hub, or old change pointers or IDocs.",
       {value("older_than", string_type, "A number and a unit: ms, s, m, h or d.")}},
      {"verify", Verb::verify, "verify OBJECT", "Recomputes it from its sources, and fails where it differs."},
      {"export",
       Verb::export_rows,
       "export TABLE [where CONDITION], to: DESTINATION",
       "Writes a table or `(select ...)` to a file or a database.",
       {structure("to", "The destination.")}},
      {"post",
       Verb::post,
       "post SYSTEM.TABLE { | table | } | post SYSTEM.TABLE, from: SOURCE",
       "Creates or changes documents.",
       {structure("from", "Files or a database table with the rows."), rehearsal}},
      {"collect", Verb::collect, "collect SYSTEM.EXTRACTOR",
       "The collective run: moves postings on to the delta queues."},
      {"fill_setup",
       Verb::fill_setup,
       "fill_setup SYSTEM.EXTRACTOR [where CONDITION]",
       "Copies documents to the setup table.",
       {rehearsal}},
      {"probe", Verb::probe, "probe SYSTEM.EXTRACTOR [where CONDITION]",
       "Shows what a full load would read, and moves nothing."},
      {"reset_pointers",
       Verb::reset_pointers,
       "reset_pointers DATASOURCE, since: DATE",
       "Opens its change pointers again.",
       {value("since", date_type, "The first day whose changes are sent again.")}},
      {"enable_delta", Verb::enable_delta, "enable_delta DATASOURCE", "Starts its delta queue ahead of its init."},
      {"mirror",
       Verb::mirror,
       "mirror SYSTEM, name: NAME",
       "Copies the system as it is now.",
       {structure("name", "What the copy is called.")}},
      {"process", Verb::process, "process DATASOURCE [, on: MIRROR]", "Processes the request IDoc that waits.",
       processing},
      {"replay", Verb::replay, "replay DATASOURCE [, on: MIRROR]",
       "Runs a request that broke off again, under its number.", processing},
      {"adopt",
       Verb::adopt,
       "adopt DATASOURCE, from: MIRROR",
       "Brings a mirror's IDocs back, and turns the request green.",
       {structure("from", "The mirror that has processed it.")}},
      {"exec", Verb::exec, "exec [PROGRAM, ARGUMENT...]", "Runs a program, with no shell, and fails if that does."},
      {"raise", Verb::raise, "raise \"EVENT\"", "Raises an event, for schedules and `await`."},
      {"await", Verb::await, "await \"EVENT\"", "Waits until the event has been raised since this step last took it."},
      {"print", Verb::print, "print VALUE", "Writes a value to standard output."},
      {"clock", Verb::clock, "clock \"2026-03-29 01:00\"", "Sets the time, in a test."},
      {"expect", Verb::expect, "expect CONDITION | expect TABLE { | table | }", "Fails unless it holds."},
  };
  return entries;
}

}  // namespace bwchain
