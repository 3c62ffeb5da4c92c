  METHOD compute_ZBUCKET.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA(lv_until) = COND d( WHEN source_fields-clear_date IS INITIAL THEN sy-datum ELSE source_fields-clear_date ).
    DATA(lv_days) = lv_until - source_fields-netduedate.

    result = COND #( WHEN lv_days <= 0  THEN 'NOT DUE'
                     WHEN lv_days <= 30 THEN '1-30'
                     WHEN lv_days <= 90 THEN '31-90'
                     ELSE 'OVER 90' ).
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZBUCKET
