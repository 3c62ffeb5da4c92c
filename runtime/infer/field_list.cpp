#include "runtime/infer/field_list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>

#include "compiler/program/cell.h"
#include "compiler/source/characters.h"
#include "runtime/infer/draft.h"

namespace bwchain::inference {
namespace {

struct Listed {
  std::string table, name, version, position, key, type, length, decimals, domain, routine, measure_table, measure,
      text;
};

/// The headers that lists use for each property.
const std::map<std::string, std::string Listed::*>& properties() {
  static const std::map<std::string, std::string Listed::*> by_header{
      {"tabname", &Listed::table},          {"fieldname", &Listed::name},   {"as4local", &Listed::version},
      {"position", &Listed::position},      {"pos.", &Listed::position},    {"keyflag", &Listed::key},
      {"datatype", &Listed::type},          {"leng", &Listed::length},      {"decimals", &Listed::decimals},
      {"domname", &Listed::domain},         {"convexit", &Listed::routine}, {"conversion routines", &Listed::routine},
      {"reftable", &Listed::measure_table}, {"reffield", &Listed::measure}, {"ddtext", &Listed::text},
      {"description", &Listed::text}};
  return by_header;
}

std::vector<Listed> read_list(const DataFile& data) {
  std::vector<std::size_t> columns;
  std::vector<std::string Listed::*> members;
  for (std::size_t column = 0; column < data.addresses.size(); ++column) {
    const auto found = properties().find(lower_case(data.addresses[column]));
    if (found == properties().end()) continue;
    columns.push_back(column);
    members.push_back(found->second);
  }
  std::map<std::size_t, std::vector<Listed>> by_task;
  std::mutex mutex;
  data.read_as_text(columns, [&](std::size_t task, std::span<const std::string_view> cells) {
    const std::scoped_lock lock(mutex);
    for (const auto row : cells | std::views::chunk(columns.size())) {
      Listed& listed = by_task[task].emplace_back();
      for (const auto& [member, cell] : std::views::zip(members, row)) listed.*member = without_blanks(cell);
    }
  });
  return by_task | std::views::values | std::views::join | std::ranges::to<std::vector>();
}

int number_in(const Listed& listed, std::string Listed::* property) {
  Arena arena;
  const Outcome<Datum> number = read_cell(listed.*property, Type::numc(6), arena);
  if (!number) throw ProcessError("the listed field {}: {}", shown_cell(listed.name), number.error());
  return static_cast<int>(number->integer());
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

std::optional<Type> type_of(const Listed& listed) {
  constexpr int longest_char = 30'000;
  const std::string& type = listed.type;
  const int length = number_in(listed, &Listed::length);
  const int decimals = number_in(listed, &Listed::decimals);
  const auto chars = [](int size, bool is_alpha = false) {
    return size >= 1 && size <= longest_char ? Type::chars(size, is_alpha ? size : 0) : string_type;
  };
  if (is_among(type, {"CHAR", "CLNT", "CUKY", "UNIT", "LANG", "LCHR"})) return chars(length, listed.routine == "ALPHA");
  if (is_among(type, {"NUMC", "ACCP"})) return length >= 1 && length <= max_digits ? Type::numc(length) : chars(length);
  if (is_among(type, {"DATS", "DATN"})) return date_type;
  if (is_among(type, {"TIMS", "TIMN"})) return time_type;
  if (is_among(type, {"UTCL", "UTCLONG"}) || is_among(listed.domain, {"TZNTSTMPS", "TZNTSTMPL"})) return timestamp_type;
  if (is_among(type, {"INT1", "INT2", "INT4", "INT8", "PREC"})) return int_type;
  if (is_among(type, {"STRG", "STRING", "SSTR", "SSTRING", "RSTR", "RAWSTRING", "LRAW"})) return string_type;
  if (type == "FLTP") return float_type;
  if (type == "RAW") return chars(2 * length);
  const bool fits_a_dec = length >= 1 && length <= most_decimal_digits && decimals <= length;
  if (is_among(type, {"DEC", "CURR", "QUAN", "D16D", "D34D"}) && fits_a_dec) return Type::fixed(length, decimals);
  return std::nullopt;
}

/// The fields of an include or a structure have rows of their own.
bool is_field(const Listed& listed) {
  return !listed.name.empty() && !listed.name.starts_with('.') && listed.type != "STRU" &&
         is_among(listed.version, {"", "A"});
}

bool is_record_mode(const Listed& listed) {
  return listed.domain == "RODMUPDMOD" || is_among(listed.name, {"RECORDMODE", "0RECORDMODE", "ROCANCEL"});
}

void tie_to_measures(std::span<const Listed> list, Draft& draft) {
  for (const auto& [listed, drafted] : std::views::zip(list, draft.fields)) {
    if (listed.measure.empty() || !is_among(listed.type, {"CURR", "QUAN"}) || !drafted.field.type.is_number()) continue;
    drafted.measure = listed.type == "CURR" ? "currency" : "unit";
    const auto found = std::ranges::find(list, listed.measure, &Listed::name);
    if (found != list.end() && is_among(listed.measure_table, {"", listed.table})) {
      drafted.field.measured_in = draft.fields[found - list.begin()].field.name;
    } else {
      drafted.comment += fmt::format("{}its {} is {}-{}", drafted.comment.empty() ? "" : "; ", drafted.measure,
                                     listed.measure_table, listed.measure);
    }
  }
}

Draft draft_of(std::vector<Listed> list, const std::string& name, bool is_store) {
  Draft draft{is_store ? "datastore" : "datasource", name};
  std::ranges::stable_sort(list, {}, [](const Listed& listed) { return number_in(listed, &Listed::position); });
  if (is_store && std::erase_if(list, is_record_mode) > 0) {
    draft.comments.emplace_back("The record mode is left out, since a store keeps its own.");
  }
  Names names = is_store ? store_field_names() : data_source_field_names();
  for (const Listed& listed : list) {
    const std::optional<Type> type = is_record_mode(listed) && listed.key.empty() ? record_mode_type : type_of(listed);
    Field field{names.take(listed.name, "field"), type.value_or(string_type),
                listed.key == "X" ? Place::key : Place::data};
    if (!is_store && field.name != lower_case(listed.name)) field.column = listed.name;
    draft.fields.push_back(
        {std::move(field),
         type ? listed.text : fmt::format("no type here matches {}({})", listed.type, listed.length)});
  }
  tie_to_measures(list, draft);
  if (!is_store) {
    draft.settings.push_back(fmt::format("from = csv({})  # name the data file here", quoted_text(name + ".csv")));
  } else if (!std::ranges::contains(list, "X", &Listed::key)) {
    draft.settings.emplace_back("kind = write_optimized  # the list marks no key");
  }
  return draft;
}

}  // namespace

bool is_field_list(const DataFile& data) {
  return std::ranges::all_of(std::array{"fieldname", "datatype", "leng"}, [&](std::string_view header) {
    return std::ranges::contains(data.addresses, header, lower_case);
  });
}

std::string declare_listed_tables(const DataFile& data) {
  std::map<std::string, std::vector<Listed>> tables;
  for (Listed& listed : read_list(data)) {
    if (is_field(listed)) tables[listed.table].push_back(std::move(listed));
  }
  if (tables.empty()) throw ProcessError("{} lists no active field", data.path.string());
  Names names;
  std::vector<std::string> texts;
  for (auto& [table, list] : tables) {
    try {
      const std::string name = names.take(table.empty() ? data.title() : table, "table");
      texts.push_back(draft_of(std::move(list), name, !table.empty()).text());
    } catch (const ProcessError& error) {
      throw ProcessError("{}: {}", data.path.string(), error.what());
    }
  }
  return fmt::format("{}", fmt::join(texts, "\n"));
}

}  // namespace bwchain::inference
