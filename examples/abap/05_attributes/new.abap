  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    IF result_package IS INITIAL.
      RETURN.
    ENDIF.

    SELECT material, matl_group, /bic/zbrand
      FROM /bi0/pmaterial
      FOR ALL ENTRIES IN @result_package
      WHERE material = @result_package-material AND objvers = 'A'
      INTO TABLE @DATA(lt_materials).
    SORT lt_materials BY material.

    LOOP AT result_package ASSIGNING FIELD-SYMBOL(<row>).
      READ TABLE lt_materials ASSIGNING FIELD-SYMBOL(<material>) WITH KEY material = <row>-material BINARY SEARCH.
      CHECK sy-subrc = 0.
      <row> = CORRESPONDING #( BASE ( <row> ) <material> ).
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
