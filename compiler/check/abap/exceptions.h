#pragma once

#include <string>
#include <string_view>

/// The exception classes that a routine can meet.
namespace bwchain::abap {

bool is_exception_class(std::string_view name);
/// False for a runtime error that nothing can catch, which is no class.
bool is_kind_of(std::string_view exception, std::string_view ancestor);

constexpr std::string_view zero_divide = "cx_sy_zerodivide";
constexpr std::string_view arithmetic_overflow = "cx_sy_arithmetic_overflow";
constexpr std::string_view conversion_overflow = "cx_sy_conversion_overflow";
constexpr std::string_view no_number = "cx_sy_conversion_no_number";
constexpr std::string_view out_of_bounds = "cx_sy_range_out_of_bounds";
constexpr std::string_view line_not_found = "cx_sy_itab_line_not_found";
constexpr std::string_view duplicate_key = "cx_sy_itab_duplicate_key";

}  // namespace bwchain::abap
