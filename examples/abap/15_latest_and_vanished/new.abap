  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    CHECK result_package IS NOT INITIAL.
    SORT result_package BY contract item ch_on DESCENDING.
    DELETE ADJACENT DUPLICATES FROM result_package COMPARING contract item.

    SELECT contract, item, ch_on, amount
      FROM /bic/aznew2
      FOR ALL ENTRIES IN @result_package
      WHERE contract = @result_package-contract
      INTO TABLE @DATA(lt_stored).

    DATA lt_sent TYPE HASHED TABLE OF _ty_s_tg_1 WITH UNIQUE KEY contract item.
    lt_sent = result_package.

    LOOP AT lt_stored INTO DATA(ls_stored).
      CHECK NOT line_exists( lt_sent[ contract = ls_stored-contract item = ls_stored-item ] ).
      APPEND CORRESPONDING #( ls_stored ) TO result_package ASSIGNING FIELD-SYMBOL(<gone>).
      <gone>-/bic/zdeleted = abap_true.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
