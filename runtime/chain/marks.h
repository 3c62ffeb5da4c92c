#pragma once

#include "runtime/storage/warehouse.h"

/// Named values that a warehouse keeps: how often an event has been raised, and how far a schedule has got.
namespace bwchain {

struct Mark {
  std::string name;
  std::string value;
};

/// Empty if there is none.
std::string read_mark(Warehouse& warehouse, std::string_view name);
JournalWork writing(Mark mark);

/// How often it has been raised. Letter case does not count.
std::int64_t event_count(Warehouse& warehouse, std::string_view event);
JournalWork raising(std::string_view event);

/// What the end of a green run raises.
std::string event_after(std::string_view chain);

}  // namespace bwchain
