  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA lt_centers TYPE SORTED TABLE OF /bi0/qcostcenter WITH UNIQUE KEY costcenter dateto.

    CHECK result_package IS NOT INITIAL.
    SELECT costcenter, dateto, datefrom, profit_ctr
      FROM /bi0/qcostcenter
      FOR ALL ENTRIES IN @result_package
      WHERE costcenter = @result_package-costcenter AND objvers = 'A'
      INTO CORRESPONDING FIELDS OF TABLE @lt_centers.

    LOOP AT result_package ASSIGNING FIELD-SYMBOL(<row>).
      LOOP AT lt_centers INTO DATA(ls_center)
           WHERE costcenter = <row>-costcenter AND dateto >= <row>-pstng_date AND datefrom <= <row>-pstng_date.
        <row>-profit_ctr = ls_center-profit_ctr.
        EXIT.
      ENDLOOP.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
