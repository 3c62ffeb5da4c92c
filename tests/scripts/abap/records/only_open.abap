LOOP AT source_package ASSIGNING <source_fields>.
  IF <source_fields>-status <> 'O'.
    DELETE source_package.
  ENDIF.
ENDLOOP.
