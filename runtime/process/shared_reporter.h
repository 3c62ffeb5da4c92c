#pragma once

#include <mutex>

#include "runtime/process/reporter.h"

namespace bwchain {

/// Lets any number of threads report to another reporter, one at a time.
class SharedReporter : public Reporter {
 public:
  explicit SharedReporter(Reporter& out) : out_(out) {}

  void process_ended(const ProcessLog& log) override { (guard(), out_.process_ended(log)); }
  void progress(std::string_view what, double share) override { out_.progress(what, share); }
  void warning(std::string_view text) override { (guard(), out_.warning(text)); }
  void note(std::string_view text) override { (guard(), out_.note(text)); }
  void detail(std::string_view text) override { (guard(), out_.detail(text)); }
  void result(std::string_view line) override { (guard(), out_.result(line)); }
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override {
    (guard(), out_.result(schema, table, workers));
  }

 private:
  std::unique_lock<std::mutex> guard() { return std::unique_lock(mutex_); }

  Reporter& out_;
  std::mutex mutex_;
};

}  // namespace bwchain
