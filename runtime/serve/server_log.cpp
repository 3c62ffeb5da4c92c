#include "runtime/serve/server_log.h"

#include <fmt/chrono.h>

#include <utility>

#include "stdlib/primitives/elapsed.h"

namespace bwchain {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

void ServerLog::write(void (Reporter::*kind)(std::string_view), std::string_view text) {
  const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  std::tm local{};
  localtime_r(&now, &local);
  try {
    (out_.*kind)(fmt::format("{:%F %T} {}", local, text));
  } catch (const std::exception&) {
    // The journal has the lines of every run.
    return;
  }
}

void ChainLog::begin(bool is_scheduled) {
  const Moment now = steady_clock::now();
  is_routine_ = is_scheduled && told_in_full_ && now - *told_in_full_ < 1h && now - began_ < 90s;
  if (!is_routine_) told_in_full_ = now;
  began_ = now;
  run_ = 0;
  earlier_warnings_ = std::exchange(warnings_, {});
}

void ChainLog::started(std::int64_t run, std::string_view how) {
  run_ = run;
  note(how);
}

void ChainLog::ended_green() {
  if (run_ != 0)
    tell(std::exchange(was_red_, false) || !is_routine_, fmt::format("green ({:.3f} s)", seconds_since(began_)));
}

void ChainLog::ended_red(std::string_view message) {
  const std::string known = fmt::format("run {} of {} is red: ", run_, chain_);
  if (message.starts_with(known)) message.remove_prefix(known.size());
  was_red_ = true;
  warning(fmt::format("{}: {}", run_ == 0 ? "cannot start" : "red", message));
}

void ChainLog::process_ended(const ProcessLog& log) {
  if (log.process != "run" || log.object != chain_) tell(!is_routine_ || log.rows > 0, format_as(log));
}

void ChainLog::warning(std::string_view text) {
  constexpr std::size_t most_remembered = 100;
  if (warnings_.size() < most_remembered) warnings_.emplace(text);
  is_routine_&& earlier_warnings_.contains(text) ? detail(text) : out_.warning(labelled(text));
}

std::string ChainLog::labelled(std::string_view text) const {
  return run_ == 0 ? fmt::format("{}: {}", chain_, text) : fmt::format("{} #{}: {}", chain_, run_, text);
}

void ChainLog::tell(bool is_news, std::string_view text) {
  is_news ? out_.note(labelled(text)) : out_.detail(labelled(text));
}

}  // namespace bwchain
