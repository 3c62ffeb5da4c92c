#pragma once

#include <string>

#include "runtime/table/parallel.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

struct ProcessLog {
  std::string_view process;
  std::string object;
  std::size_t rows = 0;
  double seconds = 0;
  std::string summary;  ///< "5 read, 1 filtered, 4 written"
};

/// Is told what a run does and finds. Only `progress` is called by more than one thread at a time.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void process_ended(const ProcessLog& log) = 0;
  virtual void progress(std::string_view what, double share) = 0;
  virtual void warning(std::string_view text) = 0;
  /// Belongs in the log, beside the line of each process.
  virtual void note(std::string_view text) = 0;
  /// For those who ask for more.
  virtual void detail(std::string_view text) = 0;

  virtual void result(std::string_view line) = 0;
  virtual void result(const Schema& schema, const ReadableTable& table, const Workers& workers) = 0;
};

/// "load items: 5 read, 1 filtered, 4 written (0.001 s)"
std::string format_as(const ProcessLog& log);

/// "1,234,567"
std::string grouped(std::size_t number);

/// "1 record", "2,000 records"
std::string counted(std::size_t number, std::string_view noun);

/// The first rows as a table literal, and how many more there are.
std::string table_excerpt(const Schema& schema, const ReadableTable& table, const Workers& workers);

}  // namespace bwchain
