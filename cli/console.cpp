#include "cli/console.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <ranges>

#include "compiler/source/excerpt.h"

namespace bwchain::cli {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto progress_delay = 500ms;
constexpr auto progress_interval = 100ms;

}  // namespace

std::string printable_lines(std::string_view text, std::string_view indent) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string lines;
  for (const auto line : std::views::split(text, '\n'))
    lines += fmt::format("{}{}\n", indent, printable(std::string_view(line)));
  return lines;
}

Console::Console(const Command& command)
    : format_(command.format),
      verbosity_(command.verbosity),
      is_terminal_(isatty(STDERR_FILENO) != 0),
      has_colour_(is_terminal_ && !std::getenv("NO_COLOR")),
      next_progress_(steady_clock::now() + progress_delay) {
  if (command.timings.empty()) return;
  timings_.open(command.timings);
  if (!timings_) throw std::system_error(errno, std::generic_category(), "cannot write " + command.timings.string());
}

void Console::clear_progress() {
  const std::scoped_lock lock(progress_mutex_);
  if (std::exchange(shows_progress_, false)) fmt::print(stderr, "\r\x1b[K");
  next_progress_ = steady_clock::now() + progress_delay;
}

void Console::log(std::string_view label, std::string_view colour, std::string_view text) {
  clear_progress();
  const bool is_coloured = has_colour_ && !label.empty();
  const std::string line =
      (is_coloured ? fmt::format("\x1b[1;{}m{}\x1b[0m", colour, label) : std::string(label)) + printable_lines(text);
  // A log that no one reads any more must not fail what has committed.
  (void)std::fwrite(line.data(), 1, line.size(), stderr);
}

void Console::keep_timing(const ProcessLog& log) {
  if (!timings_.is_open()) return;
  const nlohmann::ordered_json line{{"process", log.process},
                                    {"object", log.object},
                                    {"rows", log.rows},
                                    {"seconds", log.seconds},
                                    {"processor_seconds_so_far", static_cast<double>(std::clock()) / CLOCKS_PER_SEC}};
  timings_ << line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n' << std::flush;
}

void Console::process_ended(const ProcessLog& log) {
  keep_timing(log);
  clear_progress();
  note(format_as(log));
}

void Console::progress(std::string_view what, double share) {
  if (!is_terminal_ || verbosity_ == Verbosity::quiet) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  if (!lock || steady_clock::now() < next_progress_) return;
  next_progress_ = steady_clock::now() + progress_interval;
  shows_progress_ = true;
  constexpr int width = 30;
  const int done = static_cast<int>(std::clamp(share, 0.0, 1.0) * width);
  fmt::print(stderr, "\r\x1b[K{:.40} [{:#<{}}{:.<{}}] {:.0f}%", printable(what), "", done, "", width - done,
             100 * share);
}

void Console::warning(std::string_view text) { log("warning: ", "33", text); }
void Console::error(std::string_view text) { log("error: ", "31", text); }

void Console::error(const ScriptError& mistakes) {
  fmt::print(stderr, "{}", has_colour_ ? mistakes.in_colour() : mistakes.what());
}

void Console::note(std::string_view text) {
  if (verbosity_ != Verbosity::quiet) log("", "", text);
}

void Console::detail(std::string_view text) {
  if (verbosity_ == Verbosity::verbose) log("  ", "0", text);
}

void Console::write_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw ProcessError("cannot write to standard output: {}", std::generic_category().message(errno));
  }
}

void Console::result(std::string_view line) {
  clear_progress();
  write_result(isatty(STDOUT_FILENO) && !line.empty() ? printable_lines(line) : fmt::format("{}\n", line));
}

void Console::result(const Schema& schema, const ReadableTable& table, const Workers& workers) {
  clear_progress();
  print_table(schema, table, format_, workers, [this](std::string_view text) { write_result(text); });
}

}  // namespace bwchain::cli
