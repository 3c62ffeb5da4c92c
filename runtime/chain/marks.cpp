#include "runtime/chain/marks.h"

#include "compiler/source/characters.h"
#include "runtime/storage/database.h"

namespace bwchain {
namespace {

void make_table(Database& journal) {
  journal.run("CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID");
}

std::string mark_of(std::string_view event) { return "event " + lower_case(event); }

}  // namespace

std::string read_mark(Warehouse& warehouse, std::string_view name) {
  std::string value;
  warehouse.use_journal(Warehouse::Journaling::read, [&](Database& journal) {
    if (journal.has_table("marks"))
      journal.run("SELECT value FROM marks WHERE name = ?", {name},
                  [&](const Database::Row& row) { value = row.bytes(0); });
  });
  return value;
}

JournalWork writing(Mark mark) {
  return [mark = std::move(mark)](Database& journal) {
    make_table(journal);
    journal.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", {mark.name, mark.value});
  };
}

std::int64_t event_count(Warehouse& warehouse, std::string_view event) {
  const std::string count = read_mark(warehouse, mark_of(event));
  return count.empty() ? 0 : std::stoll(count);
}

JournalWork raising(std::string_view event) {
  return [name = mark_of(event)](Database& journal) {
    make_table(journal);
    journal.run("INSERT INTO marks VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1", {name});
  };
}

std::string event_after(std::string_view chain) { return fmt::format("after({})", chain); }

}  // namespace bwchain
