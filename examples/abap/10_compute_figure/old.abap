  METHOD compute_ZPRICE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    IF SOURCE_FIELDS-quantity NE 0.
      RESULT = SOURCE_FIELDS-revenue / SOURCE_FIELDS-quantity.
    ELSE.
      RESULT = 0.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZPRICE

  METHOD compute_ZMARGIN.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lv_profit TYPE p LENGTH 9 DECIMALS 2.

    MOVE SOURCE_FIELDS-revenue TO lv_profit.
    SUBTRACT SOURCE_FIELDS-cost FROM lv_profit.
    IF NOT SOURCE_FIELDS-revenue IS INITIAL.
      COMPUTE RESULT = lv_profit * 100 / SOURCE_FIELDS-revenue.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZMARGIN

  METHOD compute_ZFEE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lv_units TYPE /bi0/oiquantity.

    lv_units = SOURCE_FIELDS-quantity.
    IF lv_units LE 100.
      RESULT = lv_units * '0.30'.
    ELSEIF lv_units LE 500.
      RESULT = 30 + ( lv_units - 100 ) * '0.20'.
    ELSE.
      RESULT = 110 + ( lv_units - 500 ) * '0.12'.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZFEE
