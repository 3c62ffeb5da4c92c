PROGRAM trans_routine.

CLASS lcl_transform DEFINITION.
  PUBLIC SECTION.
  PRIVATE SECTION.
    TYPE-POOLS: rsd, rstr.

*$*$ begin of global - insert your declaration only below this line  *-*
    DATA: gt_map TYPE STANDARD TABLE OF zmapping,
          gs_map TYPE zmapping.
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
    IF gt_map[] IS INITIAL.
      SELECT * FROM zmapping INTO TABLE gt_map.
      SORT gt_map BY comp_code gl_account.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine

  METHOD compute_ZLINE.
    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    READ TABLE gt_map INTO gs_map BINARY SEARCH
      WITH KEY comp_code  = SOURCE_FIELDS-comp_code
               gl_account = SOURCE_FIELDS-gl_account.
    IF sy-subrc <> 0.
      READ TABLE gt_map INTO gs_map BINARY SEARCH
        WITH KEY comp_code  = '*'
                 gl_account = SOURCE_FIELDS-gl_account.
    ENDIF.
    IF sy-subrc <> 0.
      READ TABLE gt_map INTO gs_map BINARY SEARCH
        WITH KEY comp_code  = SOURCE_FIELDS-comp_code
                 gl_account = '*'.
    ENDIF.
    IF sy-subrc = 0.
      RESULT = gs_map-zline.
    ELSE.
      RESULT = 'UNMAPPED'.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_ZLINE

ENDCLASS.                    "routine IMPLEMENTATION
