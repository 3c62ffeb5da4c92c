  METHOD compute_0COUNTRY.
*   IMPORTING
*     request     type rsrequest
*     datapackid  type rsdatapid
*    EXPORTING
*      RESULT type _ty_s_TG_1-COUNTRY

    DATA:
      MONITOR_REC    TYPE rsmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    READ TABLE gt_customer INTO gs_customer WITH TABLE KEY customer = SOURCE_FIELDS-customer.
    IF sy-subrc EQ 0.
      MOVE gs_customer-country TO RESULT.
    ELSE.
      RESULT = '??'.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "compute_0COUNTRY
