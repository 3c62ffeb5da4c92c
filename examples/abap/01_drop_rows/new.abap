  METHOD start_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    TYPES ty_companies TYPE RANGE OF /bi0/oicomp_code.
    DATA lr_accounts TYPE RANGE OF /bi0/oigl_account.

    DATA(lr_companies) = VALUE ty_companies( sign = 'I' option = 'EQ' ( low = '1000' ) ( low = '2000' ) ).
    lr_accounts = VALUE #( ( sign = 'I' option = 'BT' low = '0000400000' high = '0000899999' ) ).

    DELETE source_package WHERE comp_code NOT IN lr_companies
                             OR gl_account NOT IN lr_accounts
                             OR fiscper3 > 12.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine
