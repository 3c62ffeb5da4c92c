#include "compiler/program/cron.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <ranges>
#include <sstream>

#include "compiler/source/characters.h"

namespace bwchain {
namespace {

using namespace std::chrono;

/// 29 February can take 40 years to fall on the same day of the week again.
constexpr days horizon{41 * 366};
constexpr int sunday = 0;
constexpr int saturday = 6;
constexpr int sunday_again = 7;

struct CronField {
  std::string_view noun;
  int first;
  int last;
  std::vector<std::string_view> names;

  Outcome<int> value(std::string_view text) const {
    if (const auto name = std::ranges::find(names, text); name != names.end())
      return first + static_cast<int>(name - names.begin());
    const std::optional<int> number = number_in(text);
    if (number && *number >= first && *number <= last) return *number;
    return fault("has `{}` for the {}, which goes from {} to {}{}", text, noun, first, last,
                 names.empty() ? "" : fmt::format(", or from {} to {}", names.front(), names.back()));
  }

  /// `*`, `5` or `1-5`, and the same with a step, such as `/2`.
  Outcome<void> add(std::string_view item, std::bitset<64>& values) const {
    const std::size_t slash = item.find('/');
    const std::string_view range = item.substr(0, slash);
    const std::size_t dash = range.find('-');
    const bool has_step = slash != std::string_view::npos;
    const Outcome<int> low = range == "*" ? first : value(range.substr(0, dash));
    Outcome<int> high = dash != std::string_view::npos ? value(range.substr(dash + 1))
                        : range == "*" || has_step     ? last
                                                       : low;
    if (!low || !high) return std::unexpected(low ? high.error() : low.error());
    if (last == sunday_again && *high == sunday && *low > sunday) high = sunday_again;
    if (*low > *high) {
      return fault("has the range `{}`, which runs backwards; write it as `{}-{},{}-{}`", range, *low, last, first,
                   *high);
    }
    const int step = has_step ? number_in(item.substr(slash + 1)).value_or(0) : 1;
    if (step < 1 || step > last - first + 1)
      return fault("has `{}`, but a step of the {} goes from 1 to {}", item, noun, last - first + 1);
    for (int each = *low; each <= *high; each += step) values.set(each);
    return {};
  }

  static std::optional<int> number_in(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
  }
};

const CronField cron_fields[] = {
    {"minute", 0, 59},
    {"hour", 0, 23},
    {"day of the month", 1, 31},
    {"month", 1, 12, {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}},
    {"day of the week", sunday, sunday_again, {"sun", "mon", "tue", "wed", "thu", "fri", "sat"}}};

const std::map<std::string_view, std::string_view> short_forms{
    {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@weekly", "0 0 * * 0"},
    {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}};

constexpr microseconds unix_epoch{std::to_underlying(midnight_of(Date::unix_epoch))};

sys_seconds moment_of(Timestamp time) {
  return sys_seconds(floor<seconds>(microseconds(std::to_underlying(time)) - unix_epoch));
}

Timestamp timestamp_of(sys_seconds moment) { return Timestamp{(moment.time_since_epoch() + unix_epoch).count()}; }

}  // namespace

Outcome<const time_zone*> zone_named(std::string_view name) {
  // `today()` follows the C library, which heeds TZ and takes UTC where no zone is set. `current_zone` does neither.
  const char* const variable = name.empty() ? std::getenv("TZ") : nullptr;
  if (variable) name = variable + (*variable == ':' ? 1 : 0);
  constexpr std::string_view system_file = "/etc/localtime";
  try {
    if (!name.empty() && name != system_file) return locate_zone(name);
    return (variable && name.empty()) || !std::filesystem::exists(system_file) ? locate_zone("UTC") : current_zone();
  } catch (const std::runtime_error&) {
    if (!variable && !name.empty()) return fault("`{}` is not a time zone; use a name such as Europe/Berlin", name);
    return fault(R"(the system's time zone has no name that is known; give `cron` one, as in `zone: "Europe/Berlin"`)");
  }
}

Outcome<Cron> Cron::parse(std::string_view line) {
  std::istringstream stream(lower_case(line));
  const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  if (words.size() == 1 && words.front().starts_with('@')) {
    const auto form = short_forms.find(words.front());
    if (form == short_forms.end())
      return fault("has no `{}`, but knows {}", words.front(), fmt::join(short_forms | std::views::keys, ", "));
    return parse(form->second);
  }
  if (words.size() != std::size(cron_fields)) {
    return fault("needs 5 fields, and has {}: minute, hour, day of the month, month and day of the week", words.size());
  }
  Cron cron;
  for (const auto& [word, field, values] : std::views::zip(
           words, cron_fields,
           std::array{&cron.minutes_, &cron.hours_, &cron.days_of_month_, &cron.months_, &cron.days_of_week_})) {
    for (const auto item : std::views::split(word, ',')) {
      if (const Outcome<void> added = field.add(std::string_view(item), *values); !added)
        return std::unexpected(added.error());
    }
  }
  if (cron.days_of_week_[sunday_again]) cron.days_of_week_.set(sunday).reset(sunday_again);
  cron.needs_both_days_ = words[2].starts_with('*') || words[4].starts_with('*');
  if (!cron.first_named({}, WallClock(horizon), {})) return fault("never fires: none of its months has such a day");
  return cron;
}

bool Cron::is_for_every_hour() const { return hours(hours_.count()) == days(1); }

bool Cron::is_only_for_weekends() const {
  return needs_both_days_ && Values(days_of_week_).reset(saturday).reset(sunday).none();
}

bool Cron::names(local_days day) const {
  const year_month_day date(day);
  const bool of_month = days_of_month_[static_cast<unsigned>(date.day())];
  const bool of_week = days_of_week_[weekday(day).c_encoding()];
  return months_[static_cast<unsigned>(date.month())] && (needs_both_days_ ? of_month && of_week : of_month || of_week);
}

std::optional<Cron::WallClock> Cron::first_named(WallClock from, WallClock until, const Days& counts) const {
  for (local_days day = floor<days>(from); day <= until; day += days(1)) {
    if (!names(day)) continue;
    for (WallClock time = std::max<WallClock>(from, day); time < day + days(1) && time <= until; time += 1min) {
      if (!hours_[(time - day) / 1h] || !minutes_[(time - day) % 1h / 1min]) continue;
      if (!counts || counts(date_of(timestamp_of(sys_days(day.time_since_epoch()))))) return time;
      break;
    }
  }
  return std::nullopt;
}

std::optional<Timestamp> Cron::next(Timestamp after, const time_zone& zone, const Days& counts,
                                    std::optional<Timestamp> until) const {
  const sys_seconds start = moment_of(after) + 1s;
  const sys_seconds last = until ? moment_of(*until) : start + horizon;
  // Goes through the zone's periods of one offset each.
  for (sys_seconds from = start; from <= last;) {
    const sys_info period = zone.get_info(from);
    const auto on_the_wall = [](sys_seconds moment, seconds offset) {
      return local_seconds(moment.time_since_epoch() + offset);
    };
    local_seconds first = on_the_wall(from, period.offset);
    if (!is_for_every_hour()) {
      // It goes on at the time which the clocks showed before they changed, so it neither skips nor repeats one.
      const sys_seconds change = std::max(period.begin, from - days(2));
      const local_seconds left_off = on_the_wall(change, zone.get_info(change - 1s).offset);
      first = from == change ? left_off : std::max(first, left_off);
    }
    const local_seconds end = on_the_wall(std::min(period.end - 1s, last), period.offset);
    if (const std::optional<WallClock> time = first_named(ceil<minutes>(first), floor<minutes>(end), counts))
      return timestamp_of(std::max(from, sys_seconds(time->time_since_epoch() - period.offset)));
    from = period.end;
  }
  return std::nullopt;
}

}  // namespace bwchain
