  METHOD compute_0FISCPER.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    CHECK source_fields-calday IS NOT INITIAL.

    DATA(lv_month) = CONV i( source_fields-calday+4(2) ).
    DATA(lv_year)  = CONV i( source_fields-calday(4) ) - COND i( WHEN lv_month < 4 THEN 1 ELSE 0 ).
    result = |{ lv_year }{ ( lv_month + 8 ) MOD 12 + 1 WIDTH = 3 ALIGN = RIGHT PAD = '0' }|.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_0FISCPER
