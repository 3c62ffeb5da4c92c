  METHOD expert_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      RESULT_FIELDS      TYPE _ty_s_TG_1.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: BEGIN OF ls_total,
            gl_account TYPE /bi0/oigl_account,
            fiscper    TYPE /bi0/oifiscper,
            amount     TYPE /bi0/oiamount,
          END OF ls_total,
          lt_total   LIKE STANDARD TABLE OF ls_total,
          lv_balance TYPE /bi0/oiamount.

    LOOP AT SOURCE_PACKAGE ASSIGNING <SOURCE_FIELDS>.
      MOVE-CORRESPONDING <SOURCE_FIELDS> TO ls_total.
      COLLECT ls_total INTO lt_total.
    ENDLOOP.
    SORT lt_total BY gl_account fiscper.

    LOOP AT lt_total INTO ls_total.
      ADD ls_total-amount TO lv_balance.
      MOVE-CORRESPONDING ls_total TO RESULT_FIELDS.
      RESULT_FIELDS-balance = lv_balance.
      ADD 1 TO RESULT_FIELDS-record.
      APPEND RESULT_FIELDS TO RESULT_PACKAGE.
      AT END OF gl_account.
        CLEAR lv_balance.
      ENDAT.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "expert_routine
