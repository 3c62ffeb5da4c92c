#include "compiler/check/abap/exceptions.h"

#include <map>

namespace bwchain::abap {
namespace {

const std::map<std::string_view, std::string_view> parents{{"cx_root", ""},
                                                           {"cx_static_check", "cx_root"},
                                                           {"cx_dynamic_check", "cx_root"},
                                                           {"cx_sy_arithmetic_error", "cx_dynamic_check"},
                                                           {zero_divide, "cx_sy_arithmetic_error"},
                                                           {arithmetic_overflow, "cx_sy_arithmetic_error"},
                                                           {"cx_sy_arg_out_of_domain", "cx_sy_arithmetic_error"},
                                                           {"cx_sy_conversion_error", "cx_dynamic_check"},
                                                           {no_number, "cx_sy_conversion_error"},
                                                           {conversion_overflow, "cx_sy_conversion_error"},
                                                           {"cx_sy_data_access_error", "cx_dynamic_check"},
                                                           {out_of_bounds, "cx_sy_data_access_error"},
                                                           {"cx_sy_itab_error", "cx_dynamic_check"},
                                                           {line_not_found, "cx_sy_itab_error"},
                                                           {duplicate_key, "cx_sy_itab_error"},
                                                           {"cx_sy_replace_infinite_loop", "cx_dynamic_check"},
                                                           {"cx_sy_strg_par_val", "cx_dynamic_check"},
                                                           {"cx_sy_regex", "cx_dynamic_check"},
                                                           {"cx_sy_open_sql_db", "cx_dynamic_check"},
                                                           {"cx_rsrout_abort", "cx_static_check"},
                                                           {"cx_rsrout_skip_record", "cx_static_check"},
                                                           {"cx_rsrout_skip_val", "cx_static_check"},
                                                           {"cx_rsbk_errorcount", "cx_static_check"}};

}  // namespace

bool is_exception_class(std::string_view name) { return parents.contains(name); }

bool is_kind_of(std::string_view exception, std::string_view ancestor) {
  for (; parents.contains(exception); exception = parents.at(exception)) {
    if (exception == ancestor) return true;
  }
  return false;
}

}  // namespace bwchain::abap
