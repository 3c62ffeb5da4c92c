PROGRAM conversion_routine.
TYPE-POOLS: rsarc, rsarr, rssm.
TABLES: rssdlrange.

FORM compute_FISCPER
  TABLES l_t_range STRUCTURE rssdlrange
  CHANGING p_subrc LIKE sy-subrc.
*$*$ begin of routine - insert your code only below this line        *-*
  DATA: lt_tvarvc TYPE STANDARD TABLE OF tvarvc,
        ls_tvarvc TYPE tvarvc.

  SELECT * FROM tvarvc INTO TABLE lt_tvarvc
    WHERE name = 'ZBW_PERIODS'
      AND type = 'S'.
  IF sy-subrc = 0.
    LOOP AT lt_tvarvc INTO ls_tvarvc.
      CLEAR l_t_range.
      MOVE: 'FISCPER'      TO l_t_range-fieldname,
            ls_tvarvc-sign TO l_t_range-sign,
            ls_tvarvc-opti TO l_t_range-option,
            ls_tvarvc-low  TO l_t_range-low,
            ls_tvarvc-high TO l_t_range-high.
      APPEND l_t_range.
    ENDLOOP.
  ELSE.
    l_t_range-fieldname = 'FISCPER'.
    l_t_range-sign      = 'I'.
    l_t_range-option    = 'BT'.
    CONCATENATE sy-datum+0(4) '001' INTO l_t_range-low.
    CONCATENATE sy-datum+0(4) '016' INTO l_t_range-high.
    APPEND l_t_range.
  ENDIF.
  p_subrc = 0.
*$*$ end of routine - insert your code only before this line         *-*
ENDFORM.
