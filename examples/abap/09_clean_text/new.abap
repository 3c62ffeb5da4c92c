  METHOD compute_ZREF.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    result = condense( replace( val = to_upper( source_fields-xblnr ) regex = `[^A-Z0-9 ./-]` with = ` ` occ = 0 ) ).
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZREF

  METHOD compute_ZDUE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    " An impossible date counts as day 0.
    DATA(lv_date) = CONV d( source_fields-zfbdt ).
    result = COND #( WHEN CONV i( lv_date ) > 0 THEN lv_date ).
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZDUE
