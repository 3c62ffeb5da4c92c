CLASS lcl_transform DEFINITION.
  PRIVATE SECTION.
    TYPES: BEGIN OF _ty_s_sc_1, doc TYPE /bic/oidoc, END OF _ty_s_sc_1.
*$*$ begin of global - insert your declaration only below this line  *-*
    DATA: gv_seen TYPE i, gv_package TYPE n LENGTH 6, gv_last TYPE string VALUE `none`.
*$*$ end of global - insert your declaration only before this line   *-*
    METHODS start_routine CHANGING source_package TYPE _ty_t_sc_1.
ENDCLASS.

CLASS lcl_transform IMPLEMENTATION.
  METHOD start_routine.
    gv_package = datapackid.
  ENDMETHOD.

  METHOD compute_place.
    gv_seen = gv_seen + 1.
    result = |{ gv_seen } in { gv_package + 0 } after { gv_last }|.
    gv_last = source_fields-doc.
    DATA(lv_share) = 1 / source_fields-parts.
  ENDMETHOD.
ENDCLASS.
