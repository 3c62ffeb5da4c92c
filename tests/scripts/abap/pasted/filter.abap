program conversion_routine.
* Type pools used by conversion program
type-pools: rsarc, rsarr, rssm.
tables: rssdlrange.
* Global code used by conversion rules
*$*$ begin of global - insert your declaration only below this line  *-*
* TABLES: ...
* DATA:   ...
*$*$ end of global - insert your declaration only before this line   *-*
form compute_CALDAY
  tables l_t_range structure rssdlrange
  using i_r_request type ref to IF_RSBK_REQUEST_ADMINTAB_VIEW
        i_fieldnm type RSFIELDNM
  changing p_subrc like sy-subrc.
*$*$ begin of routine - insert your code only below this line        *-*
  data: l_idx like sy-tabix.
  read table l_t_range with key
       fieldname = 'CALDAY'.
  l_idx = sy-tabix.
  l_t_range-iobjnm = '0CALDAY'.
  l_t_range-fieldname = 'CALDAY'.
  l_t_range-sign = 'I'.
  l_t_range-option = 'BT'.
  l_t_range-low = '20260101'.
  l_t_range-high = '20261231'.
  if l_idx <> 0.
    modify l_t_range index l_idx.
  else.
    append l_t_range.
  endif.
  p_subrc = 0.
*$*$ end of routine - insert your code only before this line         *-*
endform.
