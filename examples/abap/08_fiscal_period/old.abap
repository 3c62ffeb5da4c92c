  METHOD compute_0FISCPER.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lv_year(4)   TYPE n,
          lv_month(2)  TYPE n,
          lv_period(3) TYPE n.

    CLEAR RESULT.
    CHECK NOT SOURCE_FIELDS-calday IS INITIAL.

    lv_year  = SOURCE_FIELDS-calday+0(4).
    lv_month = SOURCE_FIELDS-calday+4(2).
    IF lv_month GE '04'.
      lv_period = lv_month - 3.
    ELSE.
      lv_period = lv_month + 9.
      lv_year   = lv_year - 1.
    ENDIF.
    CONCATENATE lv_year lv_period INTO RESULT.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_0FISCPER
