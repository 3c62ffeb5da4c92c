IF source_fields-recordmode CA 'XR'.
  result = -1.
ELSE.
  result = 1.
ENDIF.
