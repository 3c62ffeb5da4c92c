PROGRAM trans_routine.

CLASS lcl_transform DEFINITION.
  PUBLIC SECTION.
  PRIVATE SECTION.
    TYPE-POOLS: rsd, rstr.

*$*$ begin of global - insert your declaration only below this line  *-*
    DATA gt_map TYPE HASHED TABLE OF zmapping WITH UNIQUE KEY comp_code gl_account.
*$*$ end of global - insert your declaration only before this line   *-*

    METHODS
      start_routine
        IMPORTING
          request        TYPE rsrequest
          datapackid     TYPE rsdatapid
        EXPORTING
          monitor        TYPE rstr_ty_t_monitors
        CHANGING
          SOURCE_PACKAGE TYPE _ty_t_SC_1
        RAISING
          cx_rsrout_abort.
    METHODS
      compute_ZLINE
        IMPORTING
          request        TYPE rsrequest
          datapackid     TYPE rsdatapid
          SOURCE_FIELDS  TYPE _ty_s_SC_1
        EXPORTING
          RESULT         TYPE _ty_s_TG_1-/BIC/ZLINE
          monitor        TYPE rstr_ty_t_monitor
        RAISING
          cx_rsrout_abort
          cx_rsrout_skip_record
          cx_rsrout_skip_val.
ENDCLASS.                    "routine DEFINITION

CLASS lcl_transform IMPLEMENTATION.

  METHOD start_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    IF gt_map IS INITIAL.
      SELECT * FROM zmapping INTO TABLE @gt_map.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine

  METHOD compute_ZLINE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA(lv_company) = source_fields-comp_code.
    DATA(lv_account) = source_fields-gl_account.

    result = VALUE #( gt_map[ comp_code = lv_company gl_account = lv_account ]-zline
             DEFAULT VALUE #( gt_map[ comp_code = '*' gl_account = lv_account ]-zline
             DEFAULT VALUE #( gt_map[ comp_code = lv_company gl_account = '*' ]-zline
             DEFAULT 'UNMAPPED' ) ) ).
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZLINE

ENDCLASS.                    "routine IMPLEMENTATION
