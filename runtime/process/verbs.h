#pragma once

#include "runtime/process/step.h"
#include "runtime/store/activation.h"

/// The processes. Each is one transaction, and throws `ProcessError` if it fails.
namespace bwchain {

/// `statement` has the load's `where` and options.
void load(Run& run, const Object& datasource, const Process& statement);
void run_dtp(Run& run, const Dtp& dtp, const Arguments& options);
void activate(Run& run, const Object& store, const Arguments& options);

/// A sequence of the three above.
void refresh(Run& run, const Process& statement);

void insert(Run& run, const Process& statement);
/// `update` and `delete`
void edit(Run& run, const Process& statement);
void rollback(Run& run, const Process& statement);
void release(Run& run, const Process& statement);
void compress(Run& run, const Process& statement);
void purge(Run& run, const Process& statement);
void verify(Run& run, const Process& statement);
void export_rows(Run& run, const Process& statement);

/// What `expect error` does not count as the error that it expects.
struct ExpectationError : ProcessError {
  using ProcessError::ProcessError;
};

void expect(Run& run, const Process& statement);
void expect_rows(Run& run, const Process& statement);

/// Segments and request numbers come from `writes`.
Activator activator(Step& step, const Object& store, ObjectState& state, Transaction& writes);

/// Adds a request of rows that a person has given, after the checks on write, and says how many it has.
std::size_t write_by_hand(Step& step, const Object& store, ObjectState& state, std::string_view mode,
                          std::shared_ptr<const ReadableTable> rows,
                          std::function<std::string(const Row&)> name_record);

/// The newest delivery of the object that some delta DTP has fetched, be it of another script.
std::int64_t fetched_by_any(Step& step, const Object& source);

/// The object, and all that delta DTPs take its data to.
std::vector<const Object*> with_delta_targets(const Object& object);

}  // namespace bwchain
