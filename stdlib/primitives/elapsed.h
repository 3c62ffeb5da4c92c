#pragma once

#include <chrono>
#include <utility>

#include "stdlib/primitives/calendar.h"

namespace bwchain {

constexpr std::chrono::microseconds between(Timestamp from, Timestamp to) {
  return std::chrono::microseconds(std::to_underlying(to) - std::to_underlying(from));
}

constexpr double in_seconds(std::chrono::duration<double> length) { return length.count(); }

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return in_seconds(std::chrono::steady_clock::now() - start);
}

}  // namespace bwchain
