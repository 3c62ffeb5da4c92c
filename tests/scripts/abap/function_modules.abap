* Each method is the rule of the field that it is named after.

METHOD compute_plausible.
  DATA day TYPE d VALUE '20240229'.
  CALL FUNCTION 'DATE_CHECK_PLAUSIBILITY'
    EXPORTING date = day
    EXCEPTIONS plausibility_check_failed = 1 OTHERS = 2.
  result = |{ sy-subrc }|.
ENDMETHOD.

METHOD compute_impossible.
  DATA day TYPE d VALUE '20250229'.
  CALL FUNCTION 'DATE_CHECK_PLAUSIBILITY'
    EXPORTING date = day
    EXCEPTIONS plausibility_check_failed = 1 OTHERS = 2.
  result = |{ sy-subrc }|.
ENDMETHOD.

METHOD compute_initial_date.
  DATA day TYPE d VALUE '00000000'.
  CALL FUNCTION 'DATE_CHECK_PLAUSIBILITY'
    EXPORTING date = day
    EXCEPTIONS plausibility_check_failed = 1 OTHERS = 2.
  result = |{ sy-subrc }|.
ENDMETHOD.

METHOD compute_no_digits.
  DATA day TYPE d VALUE '2026-1-1'.
  CALL FUNCTION 'DATE_CHECK_PLAUSIBILITY'
    EXPORTING date = day
    EXCEPTIONS plausibility_check_failed = 1 OTHERS = 2.
  result = |{ sy-subrc }|.
ENDMETHOD.

METHOD compute_add_month.
  DATA day TYPE d VALUE '20240331'.
  CALL FUNCTION 'UJD_ADD_MONTH_TO_DATE'
    EXPORTING i_months = -1 i_old_date = day
    IMPORTING e_new_date = day.
  result = day.
ENDMETHOD.

METHOD compute_last_day.
  DATA day TYPE d VALUE '20261205'.
  CALL FUNCTION 'RP_LAST_DAY_OF_MONTHS'
    EXPORTING day_in = day
    IMPORTING last_day_of_month = day
    EXCEPTIONS day_in_no_date = 1 OTHERS = 2.
  result = day.
ENDMETHOD.

METHOD compute_alpha.
  DATA customer TYPE kunnr.
  CALL FUNCTION 'CONVERSION_EXIT_ALPHA_INPUT' EXPORTING input = '4711' IMPORTING output = customer.
  result = customer.
  CALL FUNCTION 'CONVERSION_EXIT_ALPHA_OUTPUT' EXPORTING input = customer IMPORTING output = customer.
  result = |{ result } { customer }|.
ENDMETHOD.

METHOD compute_own_with_default.
  DATA gross TYPE dmbtr.
  CALL FUNCTION 'Z_GROSS' EXPORTING i_net = '10.05' IMPORTING e_gross = gross.
  result = |{ gross }|.
ENDMETHOD.

METHOD compute_own_in_any_order.
  DATA gross TYPE dmbtr.
  CALL FUNCTION 'Z_GROSS' EXPORTING i_rate = '0.07' i_net = 100 IMPORTING e_gross = gross.
  result = |{ gross }|.
ENDMETHOD.

METHOD compute_own_with_exception.
  DATA gross TYPE dmbtr VALUE 1.
  CALL FUNCTION 'Z_GROSS' EXPORTING i_net = -5 IMPORTING e_gross = gross EXCEPTIONS negative = 3 OTHERS = 9.
  result = |{ sy-subrc } { gross }|.
ENDMETHOD.
