#pragma once

#include "runtime/chain/journal.h"
#include "runtime/process/clock.h"
#include "runtime/process/reporter.h"

namespace bwchain {

/// Keeps what a step reports in the journal, and passes it on.
class StepLog final : public Reporter {
 public:
  StepLog(Journal& journal, const StepRecord& step, const Clock& clock, Reporter& out)
      : journal_(journal), step_(step), clock_(clock), out_(out) {}

  void process_ended(const ProcessLog& log) override;
  void progress(std::string_view what, double share) override { out_.progress(what, share); }
  void warning(std::string_view text) override;
  void note(std::string_view text) override;
  void detail(std::string_view text) override { out_.detail(text); }
  void result(std::string_view line) override;
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override;

  /// Only kept: whoever has started the run tells of its failure.
  void error(std::string_view text) { keep("error", text); }

 private:
  void keep(std::string_view level, std::string_view text);

  Journal& journal_;
  const StepRecord& step_;
  const Clock& clock_;
  Reporter& out_;
  std::atomic<std::size_t> lines_ = 0;
};

/// Valid UTF-8 of a size that a journal can take, whatever a program or a file has put into it.
std::string fit_for_journal(std::string_view text);

}  // namespace bwchain
