#include "compiler/program/abap_operations.h"

#include <algorithm>

#include "compiler/program/builtins_entry.h"
#include "stdlib/primitives/abap_conversion.h"
#include "stdlib/primitives/abap_text.h"

namespace bwchain::operations {
namespace {

using namespace abap;

template <auto Body, typename Call = decltype(native_call<Body>(Body))>
Builtin entry(std::string_view name) {
  Builtin builtin{.name = name, .result = Call::result, .native = Call::call};
  for (const Type type : Call::parameters) builtin.parameters.push_back({.type = type});
  return builtin;
}

}  // namespace

const Builtin* of_abap(std::string_view name) {
  static const std::vector<Builtin> all{
      entry<number_in>("number_in"),
      entry<real_in>("real_in"),
      entry<digits_in>("digits_in"),
      entry<digit_text>("digit_text"),
      entry<commercial_text>("commercial_text"),
      entry<mathematical_text>("mathematical_text"),
      entry<scientific_text>("scientific_text"),
      entry<template_text>("template_text"),
      entry<floating_text>("floating_text"),
      entry<day_number>("day_number"),
      entry<day_text>("day_text"),
      entry<date_digits>("date_digits"),
      entry<date_text>("date_text"),
      entry<date_in>("date_in"),
      entry<second_number>("second_number"),
      entry<time_text>("time_text"),
      entry<time_in>("time_in"),
      entry<time_at>("time_at"),
      entry<seconds_of>("seconds_of"),
      entry<stamp_digits>("stamp_digits"),
      entry<stamp_in>("stamp_in"),
      entry<cut>("cut"),
      entry<padded>("padded"),
      entry<part>("part"),
      entry<spliced>("spliced"),
      entry<first_among>("first_among"),
      entry<first_not_among>("first_not_among"),
      entry<pattern_offset>("pattern_offset"),
      entry<match_offset>("match_offset"),
      entry<match_length>("match_length"),
      entry<match_count>("match_count"),
      entry<replaced>("replaced"),
      entry<before>("before"),
      entry<behind>("behind"),
      entry<without_leading>("without_leading"),
      entry<without_trailing>("without_trailing"),
      entry<translated>("translated"),
      entry<reversed>("reversed"),
      entry<repeated>("repeated"),
  };
  const auto found = std::ranges::find(all, name, &Builtin::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace bwchain::operations
