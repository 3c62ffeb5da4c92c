*$*$ begin of global - insert your declaration only below this line  *-*
    DATA gt_control TYPE HASHED TABLE OF /bic/azcontrol2 WITH UNIQUE KEY plant movetype.
*$*$ end of global - insert your declaration only before this line   *-*

  METHOD start_routine.
    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    IF gt_control IS INITIAL.
      SELECT * FROM /bic/azcontrol2 WHERE /bic/zactive = @abap_true INTO TABLE @gt_control.
    ENDIF.

    LOOP AT source_package ASSIGNING FIELD-SYMBOL(<row>).
      IF NOT line_exists( gt_control[ plant = <row>-plant movetype = <row>-movetype ] ).
        DELETE source_package.
      ENDIF.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine
