#pragma once

#include <cstddef>

/// They bound the stack and the time that a script can take, here and in later phases. docs/language.md states them.
namespace bwchain::check {

/// Of declarations that each need the next, and so of imports, compounds, InfoSources and virtual providers.
constexpr int longest_row = 100;
/// Of operators, blocks and joins, counted through all declarations that wait for one another.
constexpr std::size_t deepest_check = 1'500;

constexpr std::size_t most_mistakes = 100;
constexpr std::size_t most_parameters = 1'000;
constexpr std::size_t most_joins = 100;
constexpr std::size_t most_columns = 10'000;
constexpr std::size_t most_grouped_values = 1'000;
/// For one kernel; see `Scope::count_as_repeated`.
constexpr std::size_t most_repeated_operations = 500'000;
constexpr std::size_t most_dtps_on_a_route = 100;
constexpr std::size_t most_infosource_steps = 100'000;

}  // namespace bwchain::check
