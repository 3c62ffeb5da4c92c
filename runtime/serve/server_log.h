#pragma once

#include <set>

#include "runtime/process/shared_reporter.h"

namespace bwchain {

struct SilentReporter final : Reporter {
  void process_ended(const ProcessLog& /*log*/) override {}
  void progress(std::string_view /*what*/, double /*share*/) override {}
  void warning(std::string_view /*text*/) override {}
  void note(std::string_view /*text*/) override {}
  void detail(std::string_view /*text*/) override {}
  void result(std::string_view /*line*/) override {}
  void result(const Schema& /*schema*/, const ReadableTable& /*table*/, const Workers& /*workers*/) override {}
};

/// Puts the time in front of each line. Any thread may use it, and a log that cannot be written stops nothing.
class ServerLog : public Reporter {
 public:
  explicit ServerLog(Reporter& out) : out_(out) {}

  void process_ended(const ProcessLog& log) override { note(format_as(log)); }
  void progress(std::string_view /*what*/, double /*share*/) override {}
  void warning(std::string_view text) override { write(&Reporter::warning, text); }
  void note(std::string_view text) override { write(&Reporter::note, text); }
  void detail(std::string_view text) override { write(&Reporter::detail, text); }
  void result(std::string_view line) override { write(&Reporter::result, line); }
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override {
    result("\n" + table_excerpt(schema, table, workers));
  }

 private:
  void write(void (Reporter::*kind)(std::string_view), std::string_view text);

  SharedReporter out_;
};

/// The lines of one chain's runs, each with the chain and the run in front. A run that follows closely on another is
/// routine, and tells only what is news: rows, output, and warnings that the one before did not have. The rest is
/// detail. For one run at a time.
class ChainLog final : public Reporter {
 public:
  ChainLog(Reporter& out, std::string chain) : out_(out), chain_(std::move(chain)) {}

  void begin(bool is_scheduled);
  void started(std::int64_t run, std::string_view how);
  void ended_green();
  void ended_red(std::string_view message);

  void process_ended(const ProcessLog& log) override;
  void progress(std::string_view /*what*/, double /*share*/) override {}
  void warning(std::string_view text) override;
  void note(std::string_view text) override { tell(!is_routine_, text); }
  void detail(std::string_view text) override { tell(false, text); }
  void result(std::string_view line) override { out_.result(labelled(line)); }
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override {
    result("\n" + table_excerpt(schema, table, workers));
  }

 private:
  using Moment = std::chrono::steady_clock::time_point;

  std::string labelled(std::string_view text) const;
  void tell(bool is_news, std::string_view text);

  Reporter& out_;
  const std::string chain_;
  std::int64_t run_ = 0;
  bool is_routine_ = false;
  bool was_red_ = false;
  Moment began_;
  std::optional<Moment> told_in_full_;
  std::set<std::string, std::less<>> warnings_;
  std::set<std::string, std::less<>> earlier_warnings_;
};

}  // namespace bwchain
