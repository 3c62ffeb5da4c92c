  METHOD expert_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      RESULT_FIELDS      TYPE _ty_s_TG_1.

*$*$ begin of routine - insert your code only below this line        *-*
    TYPES: BEGIN OF ty_total,
             gl_account TYPE /bi0/oigl_account,
             fiscper    TYPE /bi0/oifiscper,
             amount     TYPE /bi0/oiamount,
           END OF ty_total.
    DATA lt_totals TYPE HASHED TABLE OF ty_total WITH UNIQUE KEY gl_account fiscper.

    LOOP AT source_package ASSIGNING FIELD-SYMBOL(<posting>).
      COLLECT CORRESPONDING ty_total( <posting> ) INTO lt_totals.
    ENDLOOP.
    SORT lt_totals BY gl_account fiscper.

    LOOP AT lt_totals ASSIGNING FIELD-SYMBOL(<total>).
      DATA(ls_before) = result_fields.
      result_fields = CORRESPONDING #( <total> ).
      result_fields-record  = lines( result_package ) + 1.
      result_fields-balance = <total>-amount + COND /bi0/oiamount( WHEN ls_before-gl_account = <total>-gl_account
                                                                   THEN ls_before-balance ).
      APPEND result_fields TO result_package.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "expert_routine
