#include "runtime/table/sort.h"

#include <catch2/catch_get_random_seed.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <random>
#include <tuple>

#include "runtime/table/local_table.h"

namespace bwchain {

TEST_CASE("rows sort as a stable sort of their values does, on any number of threads") {
  const std::size_t count = GENERATE(20U, 3000U, 70'000U);
  const unsigned threads = GENERATE(1U, 3U);
  const Schema schema({{.name = "name", .type = string_type}, {.name = "amount", .type = int_type}});
  std::mt19937 random(Catch::getSeed());

  LocalTable table;
  std::vector<std::tuple<std::string, std::int64_t, std::uint32_t>> expected;
  for (std::uint32_t row = 0; row < count; ++row) {
    // Long common starts make ties in the first bytes, and few values make ties in all.
    const std::string name =
        std::string(random() % 3 * 13, 'a') + (random() % 2 ? "ö" : "z") + std::to_string(random() % 9);
    const std::int64_t amount = static_cast<std::int64_t>(random() % 41) - 20;
    table.add_values(schema, std::array{Datum::of_text(name), Datum::of_number(amount)});
    table.rows[row].number = row;
    expected.emplace_back(name, -amount, row);
  }
  std::ranges::sort(expected);

  const std::atomic<bool> never = false;
  table.sort(schema, std::array{ir::SortField{0, false}, ir::SortField{1, true}}, Workers(threads, never));
  CHECK(std::ranges::equal(table.all(), expected, {}, &Row::number, [](const auto& row) { return std::get<2>(row); }));
}

}  // namespace bwchain
