  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA lt_periods LIKE result_package.

    LOOP AT result_package INTO DATA(ls_year).
      DATA(lv_share) = CONV /bi0/oiamount( ls_year-amount / 12 ).
      DO 12 TIMES.
        APPEND VALUE #( BASE ls_year
                        fiscper3 = sy-index
                        amount   = COND #( WHEN sy-index < 12 THEN lv_share ELSE ls_year-amount - 11 * lv_share ) )
          TO lt_periods ASSIGNING FIELD-SYMBOL(<period>).
        me->new_record__end_routine( EXPORTING source_segid = 1 source_record = ls_year-record
                                     IMPORTING record_new = <period>-record ).
      ENDDO.
    ENDLOOP.

    result_package = lt_periods.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
