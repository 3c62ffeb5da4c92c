#include <re2/re2.h>

#include <ranges>
#include <set>

#include "compiler/program/values.h"
#include "runtime/store/error_stack.h"
#include "runtime/store/record_log.h"
#include "runtime/store/stored_tables.h"
#include "runtime/web/api_parts.h"

namespace bwchain::web::api {
namespace {

constexpr std::size_t most_faults = 20;

/// Stops when `visit` gives false. The pieces before `offset` are not read.
void visit_from(const ReadableTable& table, std::size_t offset, const std::function<bool(const Row&)>& visit) {
  std::vector<Row> rows;
  Arena scratch;
  for (std::size_t piece = 0; piece < table.piece_count(); ++piece) {
    const std::size_t count = table.rows_in(piece);
    if (offset >= count) {
      offset -= count;
      continue;
    }
    rows.clear();
    scratch.clear();
    table.read(piece, rows, scratch);
    if (!std::ranges::all_of(std::span(rows).subspan(std::exchange(offset, 0)), visit)) return;
  }
}

Json rows_json(const ReadableTable& table, Page page, const std::function<Json(const Row&)>& row_json) {
  Json rows = Json::array();
  visit_from(table, page.offset, [&](const Row& row) {
    rows.push_back(row_json(row));
    return rows.size() < page.limit;
  });
  return rows;
}

/// The fields of an object's records, and their record mode where no field spells it.
auto columns_of(const Object& object) {
  return object.package.fields() | std::views::filter([&](const Field& field) {
           return !field.hidden && (field.is_stored() || object.kind != ObjectKind::datasource);
         });
}

Json columns_json(const Object& object) {
  return array_of(columns_of(object), [](const Field& field) -> Json {
    return {{"name", field.name}, {"type", format_as(field.type)}, {"is_number", field.type.is_number()}};
  });
}

std::string cell_text(const Field& field, const Row& row) {
  constexpr std::size_t longest = 2000;
  std::string text = printed(read_field(field, row), field.type);
  if (text.size() <= longest) return text;
  return fmt::format("{}... ({} bytes in all)", std::string_view(text).substr(0, longest), grouped(text.size()));
}

Json record_json(const Object& object, const Row& row) {
  return {{"request", row.request == 0 ? Json() : Json(row.request)},
          {"record", row.number == 0 ? Json() : Json(row.number)},
          {"values", array_of(columns_of(object), [&](const Field& field) { return cell_text(field, row); })}};
}

Json editable_json(std::string_view table, std::string_view request, std::string_view record) {
  return {{"table", table}, {"request", request}, {"record", record}};
}

Json stack_json(const Dtp& dtp, Transaction& snapshot, Page page) {
  const Table& table = dtp.tables.at(Table::Facet::errors);
  const StatePtr state = dtp.target->is_stored() ? snapshot.get(*dtp.target) : std::make_shared<const ObjectState>();
  const std::shared_ptr<const ReadableTable> stack = open_stored(table, *state);
  const auto own_fields = std::span(table.schema.fields()).last<3>();
  Arena arena;
  Json json = page.answer(stack->row_count(), "rows", rows_json(*stack, page, [&](const Row& row) {
                            Json record = record_json(*dtp.source, unstacked(dtp, row, arena));
                            record["message"] = cell_text(own_fields[2], row);
                            return record;
                          }));
  json.update({{"dtp", dtp.name},
               {"source", dtp.source->name},
               {"target", dtp.target->name},
               {"columns", columns_json(*dtp.source)},
               {"editable", editable_json(table.name, own_fields[0].name, own_fields[1].name)}});
  return json;
}

std::optional<RecordLog> records_of_request(const ObjectState& state, std::int64_t number) {
  const auto found = std::ranges::find(state.requests, number, &bwchain::Request::number);
  if (found == state.requests.end()) return std::nullopt;
  RecordLog log;
  log.add(**found);
  return log;
}

/// The rows of a keyed store have no numbers, so a message tells them only by their key.
void find_by_key(const Dtp& dtp, const ObjectState& state, Json& faults) {
  constexpr std::size_t most_scanned = 1'000'000;
  const Object& source = *dtp.source;
  std::multimap<std::string, Json*> wanted;
  for (Json& fault : faults) wanted.emplace(fault["key"], &fault);
  std::size_t scanned = 0;
  visit_from(*open_stored(source.content(), state), 0, [&](const Row& row) {
    const std::string key = describe_fields(source.schema, dtp.path.front()->source_key, row.record);
    while (const auto found = wanted.extract(key)) (*found.mapped())["values"] = record_json(source, row)["values"];
    return !wanted.empty() && ++scanned < most_scanned;
  });
}

void find_by_number(const Object& source, const ObjectState& state, Json& faults) {
  for (Json& fault : faults) {
    const auto log = fault["record"].is_null() ? std::nullopt : records_of_request(state, fault["request"]);
    if (!log) continue;
    visit_from(*log, fault["record"].get<std::size_t>() - 1, [&](const Row& row) {
      fault["values"] = record_json(source, row)["values"];
      return false;
    });
  }
}

/// Reads a line that `record_name` has begun.
std::optional<Json> fault_in(std::string_view line) {
  static const RE2 pattern(R"(  (?:record (\d+) of request (\d+)|a row of .+?)(?: \((.*?)\))?: (.*))");
  std::optional<std::int64_t> record;
  std::optional<std::int64_t> request;
  std::optional<std::string> key;
  std::string cause;
  if (!RE2::FullMatch(line, pattern, &record, &request, &key, &cause)) return std::nullopt;
  return Json{{"request", request ? Json(*request) : Json()},
              {"record", record ? Json(*record) : Json()},
              {"key", key.value_or("")},
              {"values", nullptr},
              {"message", cause}};
}

/// As the DTP that has failed, or by its stack, as a failed `expect count(DTP.errors) == 0` does.
bool speaks_of(std::string_view line, const Dtp& dtp) {
  return line.contains(dtp.name) &&
         RE2::PartialMatch(line, fmt::format(R"(run {0}: |(^|[^\pL\d_]){0}\.errors)", RE2::QuoteMeta(dtp.name)));
}

/// A run that aborts keeps no records, but its source still has those that its message names.
Json aborted_json(const Dtp& dtp, Transaction& snapshot, Json faults) {
  const Object& source = *dtp.source;
  if (source.is_stored()) {
    const StatePtr state = snapshot.get(source);
    source.is_log() ? find_by_number(source, *state, faults) : find_by_key(dtp, *state, faults);
  }
  return {
      {"dtp", dtp.name},
      {"source", source.name},
      {"stacked", 0},
      {"columns", columns_json(source)},
      {"rows", std::move(faults)},
      {"editable", source.kind == ObjectKind::datasource ? editable_json(source.name, "request", "record") : Json()}};
}

}  // namespace

Json records(const Call& call) {
  const Page page = call.page();
  const Object& object = call.named(call.run.program.objects, "object", "object");
  const std::int64_t number = call.number("request");
  const std::unique_ptr<Transaction> snapshot = call.snapshot();
  const auto log = object.is_stored() ? records_of_request(*snapshot->get(object), number) : std::nullopt;
  if (!log) throw HttpError(404, "{} has no request {}", object.name, number);
  Json json = page.answer(log->row_count(), "rows",
                          rows_json(*log, page, [&](const Row& row) { return record_json(object, row); }));
  json["columns"] = columns_json(object);
  return json;
}

Json errors(const Call& call) {
  return stack_json(call.named(call.run.program.dtps, "dtp", "DTP"), *call.snapshot(), call.page());
}

Json faults(const Call& call) {
  const RunRecord record = call.run_record();
  const std::vector<StepRecord> steps = Journal(call.run.warehouse).steps(record);
  const auto step = std::ranges::find(steps, call.text("step"), &StepRecord::step);
  if (step == steps.end()) throw HttpError(404, "run {} has no step `{}`", record.number, call.text("step"));

  // The message of a step that calls a chain has those of its steps, one after the other.
  std::vector<std::pair<const Dtp*, Json>> named;
  for (const auto part : std::views::split(step->message, '\n')) {
    const std::string_view line(part);
    if (std::optional<Json> fault = fault_in(line)) {
      if (!named.empty()) named.back().second.push_back(*std::move(fault));
      continue;
    }
    for (const Dtp& dtp : call.run.program.dtps) {
      if (speaks_of(line, dtp)) named.emplace_back(&dtp, Json::array());
    }
  }

  const std::unique_ptr<Transaction> snapshot = call.snapshot();
  Json found = Json::array();
  std::set<const Dtp*> stacks_shown;
  for (auto& [dtp, rows] : named) {
    if (rows.empty() && !stacks_shown.insert(dtp).second) continue;
    Json entry = rows.empty() ? stack_json(*dtp, *snapshot, {.limit = most_faults})
                              : aborted_json(*dtp, *snapshot, std::move(rows));
    if (entry.contains("total")) entry["stacked"] = Json(entry["total"]);
    if (!entry["rows"].empty()) found.push_back(std::move(entry));
  }
  return {{"faults", found}};
}

}  // namespace bwchain::web::api
