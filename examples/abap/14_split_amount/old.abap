  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    TYPES: BEGIN OF ty_sum,
             doc_number TYPE /bi0/oidoc_number,
             net_value  TYPE /bi0/oinet_value,
           END OF ty_sum.
    DATA: lt_sum     TYPE STANDARD TABLE OF ty_sum,
          ls_sum     TYPE ty_sum,
          ls_item    TYPE _ty_s_TG_1,
          lv_tabix   TYPE sy-tabix,
          lv_is_last TYPE c,
          lv_given   TYPE /bic/oizfreight.

    SORT RESULT_PACKAGE BY doc_number s_ord_item.
    LOOP AT RESULT_PACKAGE INTO ls_item.
      MOVE-CORRESPONDING ls_item TO ls_sum.
      COLLECT ls_sum INTO lt_sum.
    ENDLOOP.

    LOOP AT RESULT_PACKAGE INTO ls_item.
      lv_tabix = sy-tabix.
      AT NEW doc_number.
        CLEAR: lv_given, lv_is_last.
        READ TABLE lt_sum INTO ls_sum
          WITH KEY doc_number = ls_item-doc_number BINARY SEARCH.
      ENDAT.
      AT END OF doc_number.
        lv_is_last = 'X'.
      ENDAT.

      IF lv_is_last = 'X'.
        SUBTRACT lv_given FROM ls_item-/bic/zfreight.
      ELSEIF ls_sum-net_value = 0.
        CLEAR ls_item-/bic/zfreight.
      ELSE.
        ls_item-/bic/zfreight = ls_item-/bic/zfreight * ls_item-net_value / ls_sum-net_value.
      ENDIF.
      ADD ls_item-/bic/zfreight TO lv_given.
      MODIFY RESULT_PACKAGE FROM ls_item INDEX lv_tabix TRANSPORTING /bic/zfreight.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
