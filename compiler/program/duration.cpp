#include "compiler/program/duration.h"

#include <charconv>
#include <map>

namespace bwchain {

Outcome<std::chrono::microseconds> parse_duration(std::string_view text) {
  using namespace std::chrono_literals;
  static const std::map<std::string_view, std::chrono::microseconds> units{
      {"ms", 1ms}, {"s", 1s}, {"m", 1min}, {"h", 1h}, {"d", 24h}};
  constexpr std::uint32_t most = 10'000'000;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const auto unit = units.find({end, text.end()});
  if (error != std::errc() || unit == units.end() || number > most)
    return fault(R"(takes a number and one of ms, s, m, h and d, such as "30d", not "{}")", text);
  return number * unit->second;
}

}  // namespace bwchain
