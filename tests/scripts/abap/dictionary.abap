* Each method is the rule of the field that it is named after.

METHOD compute_p_table.
  SELECT * FROM /bi0/pcustomer INTO TABLE @DATA(rows) WHERE objvers = 'A'.
  result = |{ lines( rows ) } { rows[ 1 ]-customer } { rows[ 1 ]-objvers } { rows[ 1 ]-country }|.
ENDMETHOD.

METHOD compute_no_modified_version.
  SELECT COUNT(*) FROM /bi0/pcustomer WHERE objvers = 'M'.
  result = |{ sy-dbcnt }|.
ENDMETHOD.

METHOD compute_q_table.
  DATA row TYPE /bi0/qcustomer.
  SELECT SINGLE * FROM /bi0/qcustomer INTO row
    WHERE customer = 'ACME' AND objvers = 'A' AND dateto >= '20251231' AND datefrom <= '20251231'.
  result = |{ row-/bic/zrep } { row-datefrom } { row-dateto }|.
ENDMETHOD.

METHOD compute_m_view.
  SELECT SINGLE country, /bic/zrep FROM /bi0/mcustomer WHERE customer = 'ACME' AND dateto = '99991231' INTO @DATA(row).
  result = row-country && row-/bic/zrep.
ENDMETHOD.

METHOD compute_own_p_table.
  SELECT SINGLE /bic/zboss FROM /bic/pzregion INTO result WHERE /bic/zregion = 'NORTH' AND objvers = 'A'.
ENDMETHOD.

METHOD compute_t_table.
  SELECT SINGLE txtmd FROM /bic/tzregion INTO result WHERE /bic/zregion = 'NORTH' AND langu = 'D'.
ENDMETHOD.

METHOD compute_active_tables.
  DATA: a TYPE /bic/azsales00, b TYPE /bic/azsales2, c TYPE /bic/azsales7-/bic/zweight.
  SELECT SINGLE * FROM /bic/azsales00 INTO a WHERE doc_number = '1'.
  SELECT SINGLE * FROM /bic/azsales2 INTO b WHERE doc_number = '1'.
  SELECT SINGLE /bic/zweight FROM /bic/azsales7 INTO c WHERE doc_number = '1'.
  result = |{ a-/bic/zweight } { b-doc_number } { c }|.
ENDMETHOD.

METHOD compute_info_object_types.
  DATA: region TYPE /bic/oizregion, weight TYPE /bic/oizweight, doc TYPE /bi0/oidoc_number, period TYPE /bi0/oifiscper.
  region = 'NORTHWEST'. weight = 2 / 3. doc = '123456789012'. period = 12.
  result = |{ region } { weight } { doc } { period }|.
ENDMETHOD.

METHOD compute_data_elements.
  DATA: company TYPE bukrs, amount TYPE dmbtr, year TYPE gjahr, code TYPE char3, number TYPE numc5.
  company = '10000'. amount = '1.005'. year = 26. code = 'ABCD'. number = 7.
  result = |{ company } { amount } { year } { code } { number }|.
ENDMETHOD.

METHOD compute_generated_types.
  DATA: row TYPE _ty_s_sc_1, rows TYPE _ty_t_sc_1, id TYPE _ty_s_tg_1-id.
  row = source_fields.
  APPEND row TO rows.
  id = rows[ 1 ]-id + 1.
  result = |{ id }|.
ENDMETHOD.
