  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lt_center TYPE STANDARD TABLE OF /bi0/qcostcenter,
          lv_from   TYPE sy-tabix.
    FIELD-SYMBOLS: <ls_center> TYPE /bi0/qcostcenter.

    IF RESULT_PACKAGE[] IS NOT INITIAL.
      SELECT * FROM /bi0/qcostcenter INTO TABLE lt_center
        FOR ALL ENTRIES IN RESULT_PACKAGE
        WHERE costcenter EQ RESULT_PACKAGE-costcenter
          AND objvers    EQ 'A'.
      SORT lt_center BY costcenter dateto.
    ENDIF.

    LOOP AT RESULT_PACKAGE ASSIGNING <RESULT_FIELDS>.
      READ TABLE lt_center TRANSPORTING NO FIELDS
        WITH KEY costcenter = <RESULT_FIELDS>-costcenter BINARY SEARCH.
      CHECK sy-subrc = 0.
      lv_from = sy-tabix.
      LOOP AT lt_center ASSIGNING <ls_center> FROM lv_from.
        IF <ls_center>-costcenter NE <RESULT_FIELDS>-costcenter.
          EXIT.
        ENDIF.
        IF <ls_center>-datefrom LE <RESULT_FIELDS>-pstng_date AND
           <ls_center>-dateto   GE <RESULT_FIELDS>-pstng_date.
          <RESULT_FIELDS>-profit_ctr = <ls_center>-profit_ctr.
          EXIT.
        ENDIF.
      ENDLOOP.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
