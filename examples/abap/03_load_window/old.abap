PROGRAM conversion_routine.
TYPE-POOLS: rsarc, rsarr, rssm.
TABLES: rssdlrange.

FORM compute_CALDAY
  TABLES l_t_range STRUCTURE rssdlrange
  CHANGING p_subrc LIKE sy-subrc.
*$*$ begin of routine - insert your code only below this line        *-*
  DATA: l_idx   LIKE sy-tabix,
        l_first LIKE sy-datum,
        l_last  LIKE sy-datum.

  IF sy-batch IS INITIAL.
    BREAK-POINT.
  ENDIF.

  l_last = sy-datum.
  l_last+6(2) = '01'.
  SUBTRACT 1 FROM l_last.
  CONCATENATE l_last(6) '01' INTO l_first.

  READ TABLE l_t_range WITH KEY fieldname = 'CALDAY'.
  l_idx = sy-tabix.
  l_t_range-fieldname = 'CALDAY'.
  l_t_range-sign      = 'I'.
  l_t_range-option    = 'BT'.
  l_t_range-low       = l_first.
  l_t_range-high      = l_last.
  IF l_idx <> 0.
    MODIFY l_t_range INDEX l_idx.
  ELSE.
    APPEND l_t_range.
  ENDIF.
  p_subrc = 0.
*$*$ end of routine - insert your code only before this line         *-*
ENDFORM.
