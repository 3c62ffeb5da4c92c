*$*$ begin of global - insert your declaration only below this line  *-*
    TYPES: BEGIN OF ty_control,
             plant    TYPE /bi0/oiplant,
             movetype TYPE /bi0/oimovetype,
           END OF ty_control.
    DATA: gt_control TYPE STANDARD TABLE OF ty_control,
          gv_read    TYPE c LENGTH 1.
*$*$ end of global - insert your declaration only before this line   *-*

  METHOD start_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    DATA: lv_tabix TYPE sy-tabix.

    IF gv_read IS INITIAL.
      SELECT plant movetype FROM /bic/azcontrol00
        INTO TABLE gt_control
        WHERE /bic/zactive = 'X'.
      SORT gt_control BY plant movetype.
      gv_read = 'X'.
    ENDIF.

    LOOP AT SOURCE_PACKAGE ASSIGNING <SOURCE_FIELDS>.
      lv_tabix = sy-tabix.
      READ TABLE gt_control TRANSPORTING NO FIELDS
        WITH KEY plant    = <SOURCE_FIELDS>-plant
                 movetype = <SOURCE_FIELDS>-movetype
        BINARY SEARCH.
      IF sy-subrc NE 0.
        DELETE SOURCE_PACKAGE INDEX lv_tabix.
      ENDIF.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine
