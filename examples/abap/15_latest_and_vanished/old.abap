  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lt_active TYPE STANDARD TABLE OF /bic/azold00,
          ls_active TYPE /bic/azold00,
          lt_gone   TYPE _ty_t_TG_1,
          ls_gone   TYPE _ty_s_TG_1.

    CHECK RESULT_PACKAGE[] IS NOT INITIAL.
    SORT RESULT_PACKAGE BY contract ASCENDING item ASCENDING ch_on DESCENDING.
    DELETE ADJACENT DUPLICATES FROM RESULT_PACKAGE COMPARING contract item.

    SELECT * FROM /bic/azold00 INTO TABLE lt_active
      FOR ALL ENTRIES IN RESULT_PACKAGE
      WHERE contract = RESULT_PACKAGE-contract.

    LOOP AT lt_active INTO ls_active.
      READ TABLE RESULT_PACKAGE TRANSPORTING NO FIELDS
        WITH KEY contract = ls_active-contract
                 item     = ls_active-item BINARY SEARCH.
      IF sy-subrc <> 0.
        MOVE-CORRESPONDING ls_active TO ls_gone.
        ls_gone-/bic/zdeleted = 'X'.
        APPEND ls_gone TO lt_gone.
      ENDIF.
    ENDLOOP.
    APPEND LINES OF lt_gone TO RESULT_PACKAGE.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
