PROGRAM conversion_routine.
TYPE-POOLS: rsarc, rsarr, rssm.
TABLES: rssdlrange.

FORM compute_FISCPER
  TABLES l_t_range STRUCTURE rssdlrange
  USING i_r_request TYPE REF TO if_rsbk_request_admintab_view
        i_fieldnm TYPE rsfieldnm
  CHANGING p_subrc LIKE sy-subrc.
*$*$ begin of routine - insert your code only below this line        *-*
  SELECT sign, opti AS option, low, high
    FROM tvarvc
    WHERE name = 'ZBW_PERIODS' AND type = 'S'
    INTO TABLE @DATA(lt_periods).
  IF sy-subrc <> 0.
    lt_periods = VALUE #( ( sign = 'I' option = 'BT' low = |{ sy-datum(4) }001| high = |{ sy-datum(4) }016| ) ).
  ENDIF.

  l_t_range[] = VALUE #( FOR ls_period IN lt_periods
                         ( VALUE #( BASE CORRESPONDING #( ls_period ) fieldname = 'FISCPER' ) ) ).
  p_subrc = 0.
*$*$ end of routine - insert your code only before this line         *-*
ENDFORM.
