#pragma once

#include "runtime/process/step.h"

/// When a schedule is due by the clock, whether a server runs or not.
namespace bwchain {

/// A server holds this lock of its warehouse.
constexpr std::string_view server_lock = "Server";

/// "cron 0 2 * * * Europe/Berlin", "every 5s", "after nightly"
std::string format_as(const Trigger& trigger);

/// The mark that tells how far a trigger has got. For `cron` and `every` it holds a time.
std::string mark_name(const Chain& chain, const Trigger& trigger);
std::string mark_value(Timestamp time);
Timestamp time_in_mark(const std::string& value);

/// Throws if it is the system's, and that has no name.
const std::chrono::time_zone& zone_of(const Trigger& cron);
/// For a trigger with `workdays`.
bool is_working_day(Run& run, const Trigger& trigger, Date date);

/// The next time that `cron` or `every` gives. It is in the past if a run is due.
std::optional<Timestamp> next_run(Run& run, const Chain& chain);

/// Reports a table with a row for each chain: its last run and its next.
void report_chains(Run& run);

}  // namespace bwchain
