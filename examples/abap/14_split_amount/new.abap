  METHOD end_routine.
    FIELD-SYMBOLS:
      <RESULT_FIELDS>    TYPE _ty_s_TG_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    TYPES: BEGIN OF ty_order,
             doc_number TYPE /bi0/oidoc_number,
             net_value  TYPE /bi0/oinet_value,
             items_left TYPE i,
             given      TYPE /bic/oizfreight,
           END OF ty_order.
    DATA lt_orders TYPE HASHED TABLE OF ty_order WITH UNIQUE KEY doc_number.

    SORT result_package BY doc_number s_ord_item.
    LOOP AT result_package ASSIGNING FIELD-SYMBOL(<item>).
      COLLECT VALUE ty_order( doc_number = <item>-doc_number net_value = <item>-net_value items_left = 1 ) INTO lt_orders.
    ENDLOOP.

    LOOP AT result_package ASSIGNING <item>.
      ASSIGN lt_orders[ doc_number = <item>-doc_number ] TO FIELD-SYMBOL(<order>).
      <order>-items_left = <order>-items_left - 1.
      <item>-/bic/zfreight = COND #( WHEN <order>-items_left = 0 THEN <item>-/bic/zfreight - <order>-given
                                     WHEN <order>-net_value <> 0
                                     THEN <item>-/bic/zfreight * <item>-net_value / <order>-net_value ).
      <order>-given = <order>-given + <item>-/bic/zfreight.
    ENDLOOP.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "end_routine
