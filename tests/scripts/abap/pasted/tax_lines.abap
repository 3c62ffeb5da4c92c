  METHOD end_routine.
*=== Segments ===
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.
    DATA:
      MONITOR_REC     TYPE rstmonitor.
*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lt_all TYPE _ty_t_tg_1, ls_tax TYPE _ty_s_tg_1, lv_tax TYPE dmbtr, lv_last TYPE sy-datum.

    LOOP AT RESULT_PACKAGE ASSIGNING <RESULT_FIELDS>.
      <RESULT_FIELDS>-/bic/zkind = 'N'.
      APPEND <RESULT_FIELDS> TO lt_all.
      CHECK <RESULT_FIELDS>-country = 'DE'.

      MOVE-CORRESPONDING <RESULT_FIELDS> TO ls_tax.
      CALL METHOD me->new_record__end_routine
        EXPORTING
          source_segid  = 1
          source_record = <RESULT_FIELDS>-record
        IMPORTING
          record_new    = ls_tax-record.
      CALL FUNCTION 'RP_LAST_DAY_OF_MONTHS'
        EXPORTING
          day_in            = ls_tax-calday
        IMPORTING
          last_day_of_month = lv_last
        EXCEPTIONS
          day_in_no_date    = 1
          OTHERS            = 2.
      lv_tax = ls_tax-/bic/znet * gc_tax.
      ls_tax-/bic/zkind = 'T'.
      ls_tax-/bic/znet = lv_tax.
      ls_tax-calday = lv_last.
      APPEND ls_tax TO lt_all.
    ENDLOOP.
    RESULT_PACKAGE[] = lt_all[].
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
