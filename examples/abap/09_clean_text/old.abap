  METHOD compute_ZREF.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    CONSTANTS: lc_allowed(40) TYPE c VALUE ' ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./-'.
    DATA: lv_length TYPE i,
          lv_offset TYPE i.

    RESULT = SOURCE_FIELDS-xblnr.
    TRANSLATE RESULT TO UPPER CASE.
    IF RESULT CN lc_allowed.
      lv_length = STRLEN( RESULT ).
      DO lv_length TIMES.
        lv_offset = sy-index - 1.
        IF RESULT+lv_offset(1) CN lc_allowed.
          RESULT+lv_offset(1) = space.
        ENDIF.
      ENDDO.
    ENDIF.
    CONDENSE RESULT.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZREF

  METHOD compute_ZDUE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lv_date TYPE sy-datum.

    lv_date = SOURCE_FIELDS-zfbdt.
    CALL FUNCTION 'DATE_CHECK_PLAUSIBILITY'
      EXPORTING
        date                      = lv_date
      EXCEPTIONS
        plausibility_check_failed = 1
        OTHERS                    = 2.
    IF sy-subrc = 0.
      RESULT = lv_date.
    ELSE.
      CLEAR RESULT.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZDUE
