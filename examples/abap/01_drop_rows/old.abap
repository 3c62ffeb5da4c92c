  METHOD start_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    RANGES: lr_bukrs FOR /bic/azold00-comp_code.
    CONSTANTS: lc_first TYPE /bi0/oigl_account VALUE '0000400000',
               lc_last  TYPE /bi0/oigl_account VALUE '0000899999'.

    lr_bukrs-sign   = 'I'.
    lr_bukrs-option = 'EQ'.
    lr_bukrs-low    = '1000'. APPEND lr_bukrs.
    lr_bukrs-low    = '2000'. APPEND lr_bukrs.

    DELETE SOURCE_PACKAGE WHERE NOT comp_code IN lr_bukrs.
    DELETE SOURCE_PACKAGE WHERE gl_account LT lc_first
                             OR gl_account GT lc_last.
* Special periods 13 to 16
    DELETE SOURCE_PACKAGE WHERE fiscper3 GT '012'.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine
