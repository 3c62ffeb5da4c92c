DATA: MONITOR_REC TYPE rstmonitor.
result = source_fields-parts.
CASE source_fields-parts.
  WHEN 1.
    RAISE EXCEPTION TYPE cx_rsrout_skip_val.
  WHEN 2.
    RAISE EXCEPTION TYPE cx_rsrout_skip_record.
  WHEN 3 OR 4.
    monitor_rec = VALUE #( msgid = 'ZBW' msgty = 'E' msgno = 7 msgv1 = source_fields-doc ).
    APPEND monitor_rec TO monitor.
    IF source_fields-parts = 4.
      RAISE EXCEPTION TYPE cx_rsrout_abort.
    ENDIF.
    RAISE EXCEPTION TYPE cx_rsrout_skip_record.
ENDCASE.
