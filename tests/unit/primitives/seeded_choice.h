#pragma once

#include <catch2/catch_get_random_seed.hpp>

#include <initializer_list>
#include <random>

// Random choices for property tests, repeatable with --rng-seed.

namespace bwchain {

inline int below(std::size_t limit) {
  static std::mt19937 random(Catch::getSeed());
  return static_cast<int>(random() % limit);
}

template <typename T>
T one_of(std::initializer_list<T> choices) {
  return choices.begin()[below(choices.size())];
}

}  // namespace bwchain
