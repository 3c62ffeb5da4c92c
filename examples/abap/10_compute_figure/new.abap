  METHOD compute_ZPRICE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    TRY.
        result = source_fields-revenue / source_fields-quantity.
      CATCH cx_sy_zerodivide.
        CLEAR result.
    ENDTRY.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZPRICE

  METHOD compute_ZMARGIN.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    result = COND #( WHEN source_fields-revenue <> 0
                     THEN ( source_fields-revenue - source_fields-cost ) * 100 / source_fields-revenue ).
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZMARGIN

  METHOD compute_ZFEE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA(lv_units) = source_fields-quantity.
    result = COND #( WHEN lv_units <= 100 THEN lv_units * '0.30'
                     WHEN lv_units <= 500 THEN 30 + ( lv_units - 100 ) * '0.20'
                     ELSE 110 + ( lv_units - 500 ) * '0.12' ).
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZFEE
