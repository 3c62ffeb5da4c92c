TYPES: BEGIN OF ty_sum, doc TYPE n LENGTH 4, amount TYPE p LENGTH 8 DECIMALS 2, END OF ty_sum.
DATA: lt_sums TYPE TABLE OF ty_sum, ls_sum TYPE ty_sum.
LOOP AT source_package INTO source_fields.
  MOVE-CORRESPONDING source_fields TO ls_sum.
  COLLECT ls_sum INTO lt_sums.
ENDLOOP.
LOOP AT lt_sums INTO ls_sum.
  MOVE-CORRESPONDING ls_sum TO result_fields.
  APPEND result_fields TO result_package.
ENDLOOP.
