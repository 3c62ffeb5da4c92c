  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    TYPES: BEGIN OF ty_material,
             material    TYPE /bi0/oimaterial,
             matl_group  TYPE /bi0/pmaterial-matl_group,
             /bic/zbrand TYPE /bic/oizbrand,
           END OF ty_material.
    DATA: lt_material TYPE STANDARD TABLE OF ty_material,
          ls_material TYPE ty_material.

    CHECK NOT RESULT_PACKAGE[] IS INITIAL.

    SELECT material matl_group /bic/zbrand
      INTO CORRESPONDING FIELDS OF TABLE lt_material
      FROM /bi0/pmaterial
      FOR ALL ENTRIES IN RESULT_PACKAGE
      WHERE material = RESULT_PACKAGE-material
        AND objvers  = 'A'.
    SORT lt_material BY material.

    LOOP AT RESULT_PACKAGE ASSIGNING <RESULT_FIELDS>.
      CLEAR ls_material.
      READ TABLE lt_material INTO ls_material
        WITH KEY material = <RESULT_FIELDS>-material BINARY SEARCH.
      IF sy-subrc EQ 0.
        <RESULT_FIELDS>-matl_group  = ls_material-matl_group.
        <RESULT_FIELDS>-/bic/zbrand = ls_material-/bic/zbrand.
      ENDIF.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
