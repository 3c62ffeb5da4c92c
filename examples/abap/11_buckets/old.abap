  METHOD compute_ZBUCKET.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lv_until TYPE d,
          lv_days  TYPE i.

    IF SOURCE_FIELDS-clear_date EQ '00000000'.
      MOVE sy-datum TO lv_until.
    ELSE.
      MOVE SOURCE_FIELDS-clear_date TO lv_until.
    ENDIF.
    lv_days = lv_until - SOURCE_FIELDS-netduedate.

    IF lv_days LE 0.
      RESULT = 'NOT DUE'.
    ELSEIF lv_days BETWEEN 1 AND 30.
      RESULT = '1-30'.
    ELSEIF lv_days BETWEEN 31 AND 90.
      RESULT = '31-90'.
    ELSE.
      RESULT = 'OVER 90'.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZBUCKET
