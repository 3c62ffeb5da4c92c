PROGRAM conversion_routine.
TYPE-POOLS: rsarc, rsarr, rssm.
TABLES: rssdlrange.

FORM compute_CALDAY
  TABLES l_t_range STRUCTURE rssdlrange
  USING i_r_request TYPE REF TO if_rsbk_request_admintab_view
        i_fieldnm TYPE rsfieldnm
  CHANGING p_subrc LIKE sy-subrc.
*$*$ begin of routine - insert your code only below this line        *-*
  DATA(lv_last) = CONV d( CONV d( |{ sy-datum(6) }01| ) - 1 ).

  DELETE l_t_range WHERE fieldname = i_fieldnm.
  APPEND VALUE #( fieldname = i_fieldnm sign = 'I' option = 'BT'
                  low = |{ lv_last(6) }01| high = lv_last ) TO l_t_range.
  p_subrc = 0.
*$*$ end of routine - insert your code only before this line         *-*
ENDFORM.
