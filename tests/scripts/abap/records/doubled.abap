LOOP AT result_package ASSIGNING <result_fields>.
  <result_fields>-amount = <result_fields>-amount * 2.
ENDLOOP.
