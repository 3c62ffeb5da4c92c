#include <cstdlib>
#include <future>

#include "runtime/io/sql/sql_table.h"
#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

// tests/cli/databases_test.py runs this against PostgreSQL too.
TEST_CASE("of writers that race with one receipt, one writes") {
  const SampleFolder folder;
  const char* const uri = std::getenv("BWCHAIN_TEST_DATABASE");
  const SqlTable table{.uri = uri ? uri : "sqlite:test.db", .folder = uri ? "." : folder.path(), .table = "t"};
  const Schema schema({{"n", int_type}});
  const Workers workers = workers_of(1);

  const auto write = [&](const std::string& receipt, bool commits) {
    const std::unique_ptr<SqlWriter> writer = write_sql(table, workers);
    if (!writer->leave_receipt(receipt)) return false;
    writer->append(schema, SampleTable(schema, {{"1"}}));
    if (commits) writer->commit();
    return commits;
  };
  for (const std::string receipt : {"a", "b", "c", "it's", "\\"}) {
    std::vector<std::future<bool>> racers;
    for (const bool commits : {false, true, true, true})
      racers.push_back(std::async(std::launch::async, write, receipt, commits));
    CHECK(std::ranges::count_if(racers, [](std::future<bool>& racer) { return racer.get(); }) == 1);
  }

  SampleTable rows;
  CHECK(read_sql(table, {}, {}, {schema, workers, rows}).rows == 5);
}

}  // namespace
}  // namespace bwchain
