PROGRAM trans_routine.

*---------------------------------------------------------------------*
*       CLASS routine DEFINITION
*---------------------------------------------------------------------*
CLASS lcl_transform DEFINITION.
  PUBLIC SECTION.

*  Attributs
    DATA:
      p_check_master_data_exist
            TYPE RSODSOCHECKONLY READ-ONLY,
*-    Instance for getting request runtime attributs;
      p_r_request
            TYPE REF TO if_rsbk_request_admintab_view READ-ONLY.

  PRIVATE SECTION.

    TYPE-POOLS: rsd, rstr.

*   Rule specific types
    TYPES:
      BEGIN OF _ty_s_SC_1,
        DOC_NUMBER           TYPE /BI0/OIDOC_NUMBER,
        CUSTOMER           TYPE /BI0/OICUSTOMER,
        CALDAY           TYPE /BI0/OICALDAY,
        /BIC/ZNET           TYPE /BIC/OIZNET,
        RECORD           TYPE RSARECORD,
      END   OF _ty_s_SC_1.
    TYPES:
      _ty_t_SC_1        TYPE STANDARD TABLE OF _ty_s_SC_1
                        WITH NON-UNIQUE DEFAULT KEY.

*$*$ begin of global - insert your declaration only below this line  *-*
    TYPES: BEGIN OF ty_customer,
             customer TYPE /bi0/oicustomer,
             country  TYPE /bi0/pcustomer-country,
           END OF ty_customer.
    DATA: gt_customer TYPE SORTED TABLE OF ty_customer WITH UNIQUE KEY customer,
          gs_customer LIKE LINE OF gt_customer.
    CONSTANTS gc_tax TYPE p DECIMALS 2 VALUE '0.19'.
*$*$ end of global - insert your declaration only before this line   *-*
    METHODS
      start_routine
        IMPORTING
          request                  type rsrequest
          datapackid               type rsdatapid
          segid                    type rsbk_segid
        EXPORTING
          monitor                  type rstr_ty_t_monitors
        CHANGING
          SOURCE_PACKAGE              type _ty_t_SC_1
        RAISING
          cx_rsrout_abort
          cx_rsbk_errorcount.
ENDCLASS.                    "routine DEFINITION

*$*$ begin of 2nd part global - insert your code only below this line  *
... "insert your code here
*$*$ end of 2nd part global - insert your code only before this line   *

CLASS lcl_transform IMPLEMENTATION.

  METHOD start_routine.
*=== Segments ===

    FIELD-SYMBOLS:
      <SOURCE_FIELDS>    TYPE _ty_s_SC_1.

    DATA:
      MONITOR_REC     TYPE rstmonitor.

*$*$ begin of routine - insert your code only below this line        *-*
    ... "insert your code here
    IF sy-batch IS INITIAL. BREAK-POINT. ENDIF.
    " Kunden nur für dieses Paket lesen – größere Tabellen sind zu träge.
    DELETE SOURCE_PACKAGE WHERE doc_number CP '9*'.
    IF NOT SOURCE_PACKAGE[] IS INITIAL.
      SELECT customer country FROM /bi0/pcustomer
        INTO CORRESPONDING FIELDS OF TABLE gt_customer
        FOR ALL ENTRIES IN SOURCE_PACKAGE
        WHERE customer = SOURCE_PACKAGE-customer AND objvers = 'A'.
    ELSE..
      REFRESH gt_customer.
    ENDIF.
*$*$ end of routine - insert your code only before this line         *-*
  ENDMETHOD.                    "start_routine

  METHOD inverse_start_routine.
*$*$ begin of inverse routine - insert your code only below this line*-*
    ... "insert your code here
*$*$ end of inverse routine - insert your code only before this line *-*
  ENDMETHOD.                    "inverse_start_routine
ENDCLASS.                    "routine IMPLEMENTATION
