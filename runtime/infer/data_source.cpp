#include "runtime/infer/data_source.h"

#include <algorithm>
#include <mutex>
#include <ranges>

#include "compiler/program/modes.h"
#include "compiler/program/vocabulary.h"
#include "compiler/source/characters.h"
#include "runtime/infer/draft.h"
#include "runtime/infer/type_choice.h"
#include "runtime/io/csv/csv_header.h"

namespace bwchain::inference {
namespace {

std::optional<std::size_t> find_column(const DataFile& data, std::string_view name) {
  const auto found = std::ranges::find(data.addresses, name, lower_case);
  return found == data.addresses.end() ? std::nullopt : std::optional<std::size_t>(found - data.addresses.begin());
}

/// One for each column; it is empty where the file declares the type.
std::vector<Profile> profiles_of(const DataFile& data) {
  std::vector<std::size_t> untyped;
  for (std::size_t column = 0; column < data.columns.size(); ++column) {
    if (data.columns[column].is_readable && !data.columns[column].type) untyped.push_back(column);
  }
  std::vector<Profile> profiles(data.columns.size());
  std::mutex mutex;
  data.read_as_text(untyped, [&](std::size_t, std::span<const std::string_view> cells) {
    std::vector<Profile> seen(untyped.size());
    for (const auto row : cells | std::views::chunk(untyped.size())) {
      for (const auto& [profile, cell] : std::views::zip(seen, row)) profile.add(cell);
    }
    const std::scoped_lock lock(mutex);
    for (const auto& [column, profile] : std::views::zip(untyped, seen)) profiles[column].merge(profile);
  });
  return profiles;
}

/// The options that were given, and the conventions that the file proves.
FileOptions settled_options(const DataFile& data, std::span<const Profile> profiles) {
  FileOptions options = data.options;
  const CellConventions proven = proven_conventions(profiles);
  if (options.decimal.empty() && proven.decimal != DecimalMark::unknown) {
    options.decimal = static_cast<char>(proven.decimal);
  }
  if (options.date.empty() && proven.date_order != DateOrder::unknown) {
    options.date = proven.date_order == DateOrder::day_first ? "DD/MM/YYYY" : "MM/DD/YYYY";
  }
  return options;
}

std::string source_text(const DataFile& data, const FileOptions& options) {
  const std::string_view function = std::ranges::find(endpoints(), data.format, &EndpointEntry::format)->name;
  std::string text = fmt::format("from = {}({}", function, quoted_text(data.path.string()));
  for (const auto& [name, value] : {std::pair("sheet", options.sheet),
                                    {"record", options.record},
                                    {"encoding", options.encoding},
                                    {"separator", options.separator},
                                    {"decimal", options.decimal},
                                    {"date", options.date}}) {
    if (!value.empty()) text += fmt::format(", {}: {}", name, quoted_text(value));
  }
  return text + (options.header ? ")" : ", header: false)");
}

/// Whether an update takes its old values back, which only a source with before images does.
bool has_before_images(const DataFile& data, std::size_t mode, std::size_t counter) {
  std::atomic<bool> is_found = false;
  const std::array columns{mode, counter};
  data.read_as_text(columns, [&](std::size_t, std::span<const std::string_view> cells) {
    for (const auto row : cells | std::views::chunk(columns.size())) {
      if (row.front() == "U" && row.back().contains('-')) is_found = true;
    }
  });
  return is_found;
}

void declare_modes(const DataFile& data, Draft& draft) {
  const std::optional<std::size_t> odp = find_column(data, odp_mode_column);
  const std::optional<std::size_t> counter = odp ? find_column(data, odp_counter_column) : std::nullopt;
  if (!odp && !find_column(data, datasphere_mode_column)) return;
  const bool is_abr = odp && counter && has_before_images(data, *odp, *counter);
  draft.settings.emplace_back(odp ? "modes = odp" : "modes = datasphere");
  draft.settings.emplace_back(is_abr ? "delta = abr" : "delta = aim");
  if (counter && !is_abr) draft.settings.back() += "  # abr, if other files have before images";
  draft.comments.emplace_back("Mark the key fields with `key`.");
  if (is_abr) draft.comments.emplace_back("Mark a number that before images do not negate with `keeps_sign`.");
  for (DraftField& each : draft.fields) {
    const std::string& name = each.field.name;
    if (name == (odp ? odp_mode_column : datasphere_mode_column))
      each = {{.name = name, .type = Type::chars(1), .letters = odp ? odp_letters : datasphere_letters}};
    if (odp && name == odp_counter_column) each = {{.name = name, .type = int_type}};
  }
}

bool is_spelled_like(std::string_view header, std::string_view name) {
  return skip_prefix(header, name) && header.empty();
}

std::string proven_script(const DataFile& data, std::span<const Profile> profiles, const FileOptions& options,
                          CellConventions conventions) {
  Draft draft{"datasource", Names().take(data.title(), "file"), {}, {source_text(data, options)}};

  Names names = data_source_field_names();
  for (const auto& [column, address, profile] : std::views::zip(data.columns, data.addresses, profiles)) {
    if (!column.is_readable) {
      draft.comments.push_back(
          fmt::format("No field can hold the values of {}, so it is left out.", shown_cell(address)));
      continue;
    }
    if (options.header && column.name.empty() && !column.type && profile.count == 0) continue;
    const std::string name = names.take(column.name.empty() ? address : column.name, "column");
    auto [type, doubt] = column.type ? TypeChoice{*column.type} : choose_type(profile, name, conventions);
    if (type.kind == Kind::fixed) {
      type =
          Type::fixed(std::min<int>(type.length, most_decimal_digits), std::min<int>(type.scale, most_decimal_digits));
    }
    const bool needs_column = options.header && !is_spelled_like(address, name);
    draft.fields.push_back({{.name = name, .type = type, .column = needs_column ? address : ""}, std::move(doubt)});
  }
  declare_modes(data, draft);
  if (draft.fields.empty()) throw ProcessError("{} has no column that a field can hold", data.path.string());

  const ReadSummary summary =
      data.try_load(draft.fields | std::views::transform(&DraftField::field) | std::ranges::to<std::vector>(), options);
  std::string origin = fmt::format("Inferred from {} row{}", summary.rows, summary.rows == 1 ? "" : "s");
  if (summary.skipped_lines > 0)
    origin += fmt::format("; lines skipped as titles, rules or totals: {}", summary.skipped_lines);
  draft.comments.insert(draft.comments.begin(), origin + ".");
  if (std::ranges::any_of(data.columns, looks_like_value, &Column::name)) {
    draft.comments.emplace_back("The header holds numbers or dates. If it is a row of data, give --no-header.");
  }
  return draft.text();
}

}  // namespace

std::string declare_data_source(const DataFile& data) {
  std::vector<Profile> profiles = profiles_of(data);
  const FileOptions options = settled_options(data, profiles);
  const CellConventions conventions = stated_conventions(options);
  if (data.format != Endpoint::Format::csv && conventions.decimal == DecimalMark::comma) {
    std::ranges::for_each(profiles, &Profile::allow_for_points);
  }
  const auto fits_both_marks = [](const Profile& column) {
    return column.with(DecimalMark::point).fits == column.with(DecimalMark::comma).fits || column.has_code;
  };
  if (conventions.decimal != DecimalMark::unknown || !std::ranges::all_of(profiles, fits_both_marks)) {
    return proven_script(data, profiles, options, conventions);
  }
  // Only the reader knows whether `1.234` needs no proof, as in a comma-separated file or as a number of JSON.
  try {
    return proven_script(data, profiles, options, {DecimalMark::point, conventions.date_order});
  } catch (const ProcessError&) {
    return proven_script(data, profiles, options, conventions);
  }
}

}  // namespace bwchain::inference
