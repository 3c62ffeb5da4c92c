* Each method is the rule of the field that it is named after.

METHOD compute_single_by_key.
  DATA row TYPE orders.
  SELECT SINGLE * FROM orders INTO row WHERE doc = 'A' AND item = 2.
  result = |{ row-plant } { row-day } { row-amount } { sy-subrc } { sy-dbcnt }|.
ENDMETHOD.

METHOD compute_single_miss_keeps_target.
  DATA plant TYPE werks_d VALUE 'OLD'.
  SELECT SINGLE plant INTO plant FROM orders WHERE doc = 'Z' AND item = '1'.
  result = |{ plant } { sy-subrc } { sy-dbcnt }|.
ENDMETHOD.

METHOD compute_single_by_other_field.
  SELECT SINGLE doc, amount FROM orders WHERE plant = 'P2' INTO @DATA(row).
  result = |{ row-doc } { row-amount }|.
ENDMETHOD.

METHOD compute_single_into_list.
  DATA: day TYPE d, whole TYPE i.
  SELECT SINGLE day amount FROM orders INTO (day, whole) WHERE doc = 'B'.
  result = |{ day } { whole }|.
ENDMETHOD.

METHOD compute_single_into_inline_list.
  SELECT SINGLE FROM orders FIELDS plant, day WHERE doc = 'B' INTO (@DATA(plant), @DATA(day)).
  result = plant && day.
ENDMETHOD.

METHOD compute_single_corresponding.
  DATA: BEGIN OF row, note TYPE c VALUE 'n', site TYPE werks_d, doc(4), END OF row.
  SELECT SINGLE doc plant AS site FROM orders INTO CORRESPONDING FIELDS OF row WHERE doc = 'B'.
  result = row-note && row-site && row-doc.
ENDMETHOD.

METHOD compute_existence.
  SELECT SINGLE @abap_true FROM orders WHERE doc = 'A' INTO @DATA(has_a).
  SELECT SINGLE @abap_true FROM orders WHERE doc = 'Z' INTO @DATA(has_z).
  result = |[{ has_a }][{ has_z }]|.
ENDMETHOD.

METHOD compute_descending.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * INTO TABLE found FROM orders ORDER BY amount DESCENDING.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_nothing_empties_the_table.
  DATA found TYPE STANDARD TABLE OF orders.
  APPEND INITIAL LINE TO found.
  SELECT * FROM orders INTO TABLE found WHERE doc = 'Z'.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_appending.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE doc = 'C'.
  SELECT item doc FROM orders APPENDING CORRESPONDING FIELDS OF TABLE found WHERE doc = 'B'.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_up_to.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders UP TO 2 ROWS INTO TABLE found ORDER BY day DESCENDING.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_up_to_last.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders ORDER BY doc DESCENDING, item INTO TABLE @found UP TO 3 ROWS.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_distinct_values.
  SELECT DISTINCT plant FROM orders ORDER BY plant INTO TABLE @DATA(plants).
  result = |{ sy-dbcnt } { plants[ 2 ]-plant } { plants[ 3 ]-plant }|.
ENDMETHOD.

METHOD compute_into_sorted_table.
  DATA found TYPE SORTED TABLE OF orders WITH NON-UNIQUE KEY amount.
  SELECT * FROM orders INTO TABLE found.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_into_range.
  DATA docs TYPE RANGE OF orders-doc.
  SELECT 'I' AS sign, 'EQ' AS option, doc AS low FROM orders WHERE amount < 6 INTO CORRESPONDING FIELDS OF TABLE @docs.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE doc IN docs ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_comparisons.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE amount GE '5.50' AND NOT ( plant = 'P1' AND item <> 1 ) ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_either.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE doc = 'C' OR day BETWEEN '20260115' AND '20260131' ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_pattern.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE plant LIKE 'P_' AND plant NOT LIKE '%1' ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_list.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE doc IN ('B', 'C') ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_initial_values.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE plant = space AND day = '00000000' ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_empty_range.
  DATA docs TYPE RANGE OF orders-doc.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE doc IN docs ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_host_named_as_column.
  DATA doc(4) VALUE 'B'.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found WHERE doc = doc ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_entries.
  DATA wanted TYPE STANDARD TABLE OF orders.
  wanted = VALUE #( ( doc = 'B' ) ( doc = 'A' ) ( doc = 'Z' ) ( doc = 'A' ) ).
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found FOR ALL ENTRIES IN wanted WHERE doc = wanted-doc AND item = 1 ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_entries_drop_equal_rows.
  DATA wanted TYPE STANDARD TABLE OF char4.
  wanted = VALUE #( ( 'A' ) ).
  SELECT plant FROM orders FOR ALL ENTRIES IN @wanted WHERE doc = @wanted-table_line INTO TABLE @DATA(plants).
  result = |{ lines( plants ) } { sy-dbcnt }|.
ENDMETHOD.

METHOD compute_entries_with_intervals.
  DATA wanted TYPE STANDARD TABLE OF orders.
  wanted = VALUE #( doc = 'A' ( day = '20260110' ) ( day = '20260131' ) ( day = '20260120' ) ).
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found FOR ALL ENTRIES IN wanted WHERE doc = wanted-doc AND day <= wanted-day ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_no_entries_mean_no_where.
  DATA wanted TYPE STANDARD TABLE OF orders.
  DATA found TYPE STANDARD TABLE OF orders.
  SELECT * FROM orders INTO TABLE found FOR ALL ENTRIES IN wanted WHERE doc = wanted-doc AND item = 2 ORDER BY PRIMARY KEY.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_entries_into_themselves.
  DATA found TYPE STANDARD TABLE OF orders.
  found = VALUE #( ( doc = 'B' ) ).
  SELECT * FROM orders INTO TABLE found FOR ALL ENTRIES IN found WHERE doc = found-doc.
  DATA(code) = sy-subrc.
  LOOP AT found INTO DATA(line).
    result = |{ result }{ line-doc }{ line-item } |.
  ENDLOOP.
  result = |{ result }rc { code }|.
ENDMETHOD.

METHOD compute_where_reads_the_target.
  DATA found TYPE STANDARD TABLE OF orders.
  APPEND VALUE #( doc = 'B' ) TO found ASSIGNING FIELD-SYMBOL(<first>).
  SELECT * FROM orders INTO TABLE found WHERE doc = <first>-doc.
  result = |{ lines( found ) } { found[ 1 ]-plant }|.
ENDMETHOD.

METHOD compute_entries_with_header_line.
  DATA: BEGIN OF wanted OCCURS 0, code(6), END OF wanted.
  wanted-code = 'A   01'. APPEND wanted.
  wanted-code = 'A   02'. APPEND wanted.
  SELECT * FROM orders INTO TABLE @DATA(found) FOR ALL ENTRIES IN @wanted WHERE doc = @wanted-code(4).
  result = |{ lines( found ) } { wanted-code }|.
ENDMETHOD.

METHOD compute_entries_in_a_loop.
  DATA wanted TYPE STANDARD TABLE OF orders.
  DO 2 TIMES.
    wanted = VALUE #( ( doc = 'A' item = sy-index ) ( doc = 'Z' ) ).
    SELECT doc, item, amount FROM orders FOR ALL ENTRIES IN @wanted[]
      WHERE doc = @wanted-doc AND item = @wanted-item INTO TABLE @DATA(found).
    result = |{ result }{ sy-dbcnt }:{ found[ 1 ]-amount };|.
  ENDDO.
ENDMETHOD.

METHOD compute_by_source_field.
  SELECT SINGLE amount FROM orders INTO @DATA(amount) WHERE doc = 'B' AND item = @source_fields-id.
  result = |{ amount }|.
ENDMETHOD.

METHOD compute_select_loop.
  DATA row TYPE orders.
  SELECT * FROM orders INTO row ORDER BY PRIMARY KEY.
    CHECK row-item = 1.
    result = |{ result }{ sy-dbcnt }{ row-doc } |.
    IF row-doc = 'B'. EXIT. ENDIF.
  ENDSELECT.
  result = |{ result }rc { sy-subrc }|.
ENDMETHOD.

METHOD compute_latest.
  DATA day TYPE d.
  SELECT day FROM orders UP TO 1 ROWS INTO day WHERE doc = 'A' ORDER BY day DESCENDING.
  ENDSELECT.
  result = day.
ENDMETHOD.

METHOD compute_aggregates.
  SELECT COUNT(*), SUM( amount ), MIN( amount ), MAX( day ) FROM orders INTO (@DATA(n), @DATA(total), @DATA(low), @DATA(last)).
  result = |{ n } { total } { low } { last }|.
ENDMETHOD.

METHOD compute_single_aggregate.
  DATA last TYPE d.
  SELECT SINGLE MAX( day ) FROM orders INTO last WHERE doc = 'A'.
  result = last.
ENDMETHOD.

METHOD compute_count_alone.
  SELECT COUNT( * ) FROM orders WHERE doc = 'A'.
  result = |{ sy-dbcnt } { sy-subrc }|.
  SELECT COUNT(*) FROM orders WHERE doc = 'Z'.
  result = |{ result } { sy-dbcnt } { sy-subrc }|.
ENDMETHOD.
