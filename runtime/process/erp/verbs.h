#pragma once

#include "runtime/process/step.h"

/// The processes of the source system. One that is refused changes nothing, and leaves no red request.
namespace bwchain {

/// Also `update` and `delete` of an application table.
void post(Run& run, const Process& statement);

void collect(Run& run, const Process& statement);
void fill_setup(Run& run, const Process& statement);
void delete_setup(Run& run, const Process& statement);
void mirror(Run& run, const Process& statement);

void load_from_system(Run& run, const Object& datasource, const Process& statement);
/// `process` and `replay`
void process_idoc(Run& run, const Process& statement);
void adopt(Run& run, const Process& statement);

void enable_delta(Run& run, const Process& statement);
void delete_queue(Run& run, const Process& statement);
void reset_pointers(Run& run, const Process& statement);
void purge_pointers(Run& run, const Process& statement);

/// Makes what these requests of a DataSource have fetched due again, as part of their rollback.
void roll_back_subscription(Step& step, const Object& datasource,
                            std::span<const std::shared_ptr<const Request>> undone);

/// Tells an extractor's tables of it, so that they refuse a posting by a script that lacks it.
void make_known_to_tables(Run& run, const Object& extractor);

/// Refuses a mirror that has not been made.
void require_existing(Step& step, const System& system);

/// The rows that an extractor gives now, in its own schema.
SegmentPtr present_rows(Step& step, const Object& extractor);

}  // namespace bwchain
