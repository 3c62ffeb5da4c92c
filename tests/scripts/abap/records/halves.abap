* The result is numbered anew, and no line is given a mode.
DATA lv_record TYPE i.
LOOP AT source_package INTO source_fields.
  DO 2 TIMES.
    CLEAR result_fields.
    lv_record = lv_record + 1.
    result_fields-record = lv_record.
    result_fields-doc    = source_fields-doc.
    result_fields-part   = sy-index.
    result_fields-amount = source_fields-amount / source_fields-parts.
    APPEND result_fields TO result_package.
  ENDDO.
ENDLOOP.
