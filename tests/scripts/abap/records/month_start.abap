LOOP AT result_package ASSIGNING FIELD-SYMBOL(<line>).
  <line>-day+4(2) = <line>-day+4(2) + 1.
  <line>-day+6(2) = '01'.
  IF <line>-doc = 9.
    APPEND VALUE #( msgid = 'ZBW' msgty = 'E' msgno = 1 recno = <line>-record ) TO monitor.
  ENDIF.
ENDLOOP.
