FORM compute_day TABLES l_t_range STRUCTURE rssdlrange USING i_r_request i_fieldnm CHANGING p_subrc LIKE sy-subrc.
  l_t_range-fieldname = i_fieldnm.
  l_t_range-sign = 'I'.
  l_t_range-option = 'BT'.
  l_t_range-high = sy-datum.
  DATA(lv_first) = CONV d( sy-datum - 1 ).
  l_t_range-low = lv_first.
  APPEND l_t_range.
  APPEND VALUE #( fieldname = 'DOC' sign = 'E' option = 'EQ' low = '3' ) TO l_t_range.
  p_subrc = 0.
ENDFORM.
