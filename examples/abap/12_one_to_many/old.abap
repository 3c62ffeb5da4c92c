  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lt_result TYPE _ty_t_TG_1,
          ls_result TYPE _ty_s_TG_1,
          lv_rest   TYPE _ty_s_TG_1-amount.

    LOOP AT RESULT_PACKAGE ASSIGNING <RESULT_FIELDS>.
      MOVE-CORRESPONDING <RESULT_FIELDS> TO ls_result.
      lv_rest = <RESULT_FIELDS>-amount.
      ls_result-amount = lv_rest / 12.
      DO 12 TIMES.
        ls_result-fiscper3 = sy-index.
        IF sy-index = 12.
          ls_result-amount = lv_rest.
        ENDIF.
        SUBTRACT ls_result-amount FROM lv_rest.
        CALL METHOD me->new_record__end_routine
          EXPORTING
            source_segid  = 1
            source_record = <RESULT_FIELDS>-record
          IMPORTING
            record_new    = ls_result-record.
        APPEND ls_result TO lt_result.
      ENDDO.
    ENDLOOP.

    REFRESH RESULT_PACKAGE.
    RESULT_PACKAGE[] = lt_result[].
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
