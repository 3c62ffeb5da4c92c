* Structures, field symbols and constructor expressions.

TYPES: BEGIN OF item, id TYPE i, name TYPE c LENGTH 5, amount TYPE p LENGTH 8 DECIMALS 2, END OF item.
TYPES item_table TYPE STANDARD TABLE OF item WITH EMPTY KEY.
TYPES number_table TYPE STANDARD TABLE OF i WITH EMPTY KEY.

*# a structure is copied
DATA: a TYPE item, b TYPE item.
a-id = 1. a-name = 'one'. b = a. a-id = 2.
show: a-id, b-id, b-name.
*> |2|1|one|

*# components with start values
DATA: BEGIN OF s, count TYPE i VALUE 3, unit TYPE c LENGTH 2 VALUE 'KG', END OF s.
show: s-count, s-unit.
CLEAR s. show: s-count, s-unit.
*> |3|KG|
*> |0||

*# a constant structure
CONSTANTS: BEGIN OF status, open TYPE c LENGTH 1 VALUE 'O', done TYPE c LENGTH 1 VALUE 'D', END OF status.
show: status-open, status-done.
*> |O|D|

*# nested structures
DATA: BEGIN OF order, number TYPE i, first TYPE item, END OF order.
DATA copy TYPE item.
order-first-name = 'deep'. copy = order-first.
show: copy-name, order-first-name+1(2).
*> |deep|ee|

*# INCLUDE TYPE
TYPES BEGIN OF wide.
INCLUDE TYPE item.
TYPES: flag TYPE c LENGTH 1, END OF wide.
DATA w TYPE wide.
w-id = 4. w-flag = 'X'.
show: w-id, w-flag.
*> |4|X|

*# structures are compared
DATA: a TYPE item, b TYPE item.
show: xsdbool( a = b ), xsdbool( a IS INITIAL ).
a-amount = '0.01'.
show: xsdbool( a = b ), xsdbool( a IS INITIAL ).
*> |X|X|
*> |||

*# a structure of characters as a text
DATA: BEGIN OF key, country TYPE c LENGTH 3, number TYPE n LENGTH 4, END OF key.
DATA c TYPE c LENGTH 10.
key-country = 'DE'. key-number = 12. c = key.
show: c.
*> |DE 0012|

*# a text is spread over a structure
DATA: BEGIN OF parts, year TYPE n LENGTH 4, month TYPE n LENGTH 2, day TYPE n LENGTH 2, END OF parts.
DATA c TYPE c LENGTH 8 VALUE '20240315'.
parts = c.
show: parts-year, parts-month, parts-day.
*> |2024|03|15|

*# MOVE-CORRESPONDING converts and keeps the others
DATA: BEGIN OF other, amount TYPE i, id TYPE n LENGTH 3, note TYPE string, END OF other.
DATA a TYPE item.
a-id = 7. a-amount = '2.60'. other-note = `kept`.
MOVE-CORRESPONDING a TO other.
show: other-id, other-amount, other-note.
*> |007|3|kept|

*# MOVE-CORRESPONDING of tables
TYPES: BEGIN OF short, name TYPE string, END OF short.
DATA: items TYPE item_table, names TYPE TABLE OF short.
items = VALUE #( ( name = 'a' ) ( name = 'b' ) ).
MOVE-CORRESPONDING items TO names.
LOOP AT names INTO DATA(each). show: each-name. ENDLOOP.
*! The transpiler fails here. Each line is assigned by the names of its components.
*> |a|
*> |b|

*# a field symbol writes through
DATA a TYPE i VALUE 1.
FIELD-SYMBOLS <a> TYPE i.
ASSIGN a TO <a>. <a> = <a> + 4.
show: a.
*> |5|

*# a field symbol is moved
DATA: a TYPE i, b TYPE i.
FIELD-SYMBOLS <either> TYPE i.
DO 3 TIMES.
  IF sy-index = 2. ASSIGN b TO <either>. ELSE. ASSIGN a TO <either>. ENDIF.
  <either> = <either> + sy-index.
ENDDO.
show: a, b.
*> |4|2|

*# IS ASSIGNED and UNASSIGN
DATA a TYPE i.
FIELD-SYMBOLS <a> TYPE any.
show: xsdbool( <a> IS ASSIGNED ).
ASSIGN a TO <a>. show: xsdbool( <a> IS ASSIGNED ).
UNASSIGN <a>. show: xsdbool( <a> IS NOT ASSIGNED ).
*> ||
*> |X|
*> |X|

*# ASSIGN COMPONENT
DATA a TYPE item.
FIELD-SYMBOLS <part> TYPE any.
ASSIGN COMPONENT 'NAME' OF STRUCTURE a TO <part>. <part> = 'toolong'. show: sy-subrc, a-name.
ASSIGN COMPONENT 1 OF STRUCTURE a TO <part>. <part> = 9. show: sy-subrc, a-id.
ASSIGN COMPONENT 'NONE' OF STRUCTURE a TO <part>. show: sy-subrc.
*> |0|toolo|
*> |0|9|
*> |4|

*# a field symbol follows its line
DATA(items) = VALUE item_table( ( id = 1 ) ( id = 2 ) ).
READ TABLE items INDEX 2 ASSIGNING FIELD-SYMBOL(<item>).
INSERT VALUE #( id = 0 ) INTO items INDEX 1.
<item>-name = 'mine'.
show: items[ 3 ]-name, items[ 2 ]-name.
*> |mine||

*# a field symbol is assigned again after a SORT
DATA(items) = VALUE item_table( ( id = 2 ) ( id = 1 ) ).
READ TABLE items INDEX 1 ASSIGNING FIELD-SYMBOL(<item>).
show: <item>-id.
SORT items BY id.
READ TABLE items INDEX 1 ASSIGNING <item>.
show: <item>-id.
*> |2|
*> |1|

*# ASSIGN of a table expression
DATA(items) = VALUE item_table( ( id = 1 ) ).
ASSIGN items[ id = 1 ] TO FIELD-SYMBOL(<item>). show: sy-subrc.
<item>-amount = 5. show: items[ 1 ]-amount.
ASSIGN items[ id = 2 ] TO <item>. show: sy-subrc.
*> |0|
*> |5.00|
*> |4|

*# VALUE of a structure clears the rest
DATA a TYPE item.
a-name = 'old'.
a = VALUE #( id = 3 amount = '1.5' ).
show: a-id, a-name, a-amount.
*> |3||1.50|

*# VALUE with BASE
DATA(a) = VALUE item( id = 1 name = 'kept' ).
a = VALUE #( BASE a id = 2 ).
show: a-id, a-name.
*> |2|kept|

*# VALUE of a table with shared components
DATA(items) = VALUE item_table( name = 'a' ( id = 1 ) ( id = 2 ) name = 'b' ( id = 3 ) ).
LOOP AT items INTO DATA(each). show: each-id, each-name. ENDLOOP.
*> |1|a|
*> |2|a|
*> |3|b|

*# VALUE adds lines to a BASE
DATA(numbers) = VALUE number_table( ( 1 ) ).
numbers = VALUE #( BASE numbers ( 2 ) ( 3 ) ).
show: lines( numbers ), numbers[ 3 ].
*> |3|3|

*# VALUE with LINES OF
DATA(some) = VALUE number_table( ( 1 ) ( 2 ) ).
DATA(more) = VALUE number_table( ( 0 ) ( LINES OF some ) ( 3 ) ).
show: lines( more ), more[ 2 ].
*> |4|1|

*# FOR over a table
DATA(items) = VALUE item_table( ( id = 1 ) ( id = 2 ) ( id = 3 ) ).
DATA(numbers) = VALUE number_table( FOR each IN items WHERE ( id > 1 ) ( each-id * 10 ) ).
LOOP AT numbers INTO DATA(number). show: number. ENDLOOP.
*> |20|
*> |30|

*# FOR with UNTIL
DATA(numbers) = VALUE number_table( FOR k = 1 UNTIL k > 3 ( k * k ) ).
LOOP AT numbers INTO DATA(number). show: number. ENDLOOP.
*> |1|
*> |4|
*> |9|

*# FOR with THEN and WHILE
DATA(numbers) = VALUE number_table( FOR k = 10 THEN k - 4 WHILE k > 0 ( k ) ).
LOOP AT numbers INTO DATA(number). show: number. ENDLOOP.
*> |10|
*> |6|
*> |2|

*# COND
DO 3 TIMES.
  DATA(size) = COND string( WHEN sy-index < 2 THEN `small` WHEN sy-index < 3 THEN `medium` ELSE `large` ).
  show: size.
ENDDO.
*> |small|
*> |medium|
*> |large|

*# COND without ELSE is initial
DATA a TYPE i VALUE 5.
a = COND #( WHEN a > 9 THEN 1 ).
show: a.
*> |0|

*# SWITCH
DO 3 TIMES.
  DATA(word) = SWITCH string( sy-index WHEN 1 THEN `one` WHEN 2 THEN `two` ELSE `more` ).
  show: word.
ENDDO.
*> |one|
*> |two|
*> |more|

*# CONV
TYPES code TYPE n LENGTH 4.
DATA s TYPE string VALUE `12`.
show: CONV code( s ), CONV i( s ) + 1.
*> |0012|13|

*# CONV sets the calculation type
DATA a TYPE i VALUE 1.
show: CONV decfloat34( a / 4 ).
*> |0.25|

*# CORRESPONDING clears the others
DATA: BEGIN OF other, id TYPE i, note TYPE string, END OF other.
DATA(a) = VALUE item( id = 7 ).
other-note = `old`.
other = CORRESPONDING #( a ).
show: other-id, other-note.
*> |7||

*# CORRESPONDING with BASE
DATA: BEGIN OF other, id TYPE i, note TYPE string, END OF other.
DATA(a) = VALUE item( id = 7 ).
other-note = `old`.
other = CORRESPONDING #( BASE ( other ) a ).
show: other-id, other-note.
*> |7|old|

*# CORRESPONDING with MAPPING and EXCEPT
DATA: BEGIN OF other, id TYPE i, note TYPE string, END OF other.
DATA(a) = VALUE item( id = 7 name = 'seven' ).
other = CORRESPONDING #( a MAPPING note = name EXCEPT id ).
show: other-id, other-note.
*! The transpiler fails here. MAPPING names a component's source, and EXCEPT leaves one initial.
*> |0|seven|

*# table expressions
DATA(items) = VALUE item_table( ( id = 1 name = 'a' ) ( id = 2 name = 'b' ) ).
show: items[ 2 ]-name, items[ name = 'a' ]-id, items[ id = 2 name = 'b' ]-id.
*> |b|1|2|

*# a table expression is written
DATA(items) = VALUE item_table( ( id = 1 ) ( id = 2 ) ).
items[ id = 2 ]-name = 'new'.
show: items[ 2 ]-name.
*> |new|

*# a table expression finds no line
DATA: items TYPE item_table, a TYPE item.
TRY. a = items[ id = 1 ]. CATCH cx_sy_itab_line_not_found. show: 'no line'. ENDTRY.
*> |no line|

*# OPTIONAL and DEFAULT
DATA(items) = VALUE item_table( ( id = 1 name = 'a' ) ).
DATA name TYPE c LENGTH 5.
name = VALUE #( items[ id = 9 ]-name OPTIONAL ). show: name.
name = VALUE #( items[ id = 9 ]-name DEFAULT 'none' ). show: name.
name = VALUE #( items[ id = 1 ]-name DEFAULT 'none' ). show: name.
*> ||
*> |none|
*> |a|

*# line_exists and line_index
DATA(items) = VALUE item_table( ( id = 5 ) ( id = 6 ) ).
show: xsdbool( line_exists( items[ id = 6 ] ) ), xsdbool( line_exists( items[ id = 7 ] ) ).
show: line_index( items[ id = 6 ] ), line_index( items[ id = 7 ] ).
*> |X||
*> |2|0|

*# an inline declaration takes the length of a literal
DATA(c) = 'abc'.
c = 'longer'.
show: c.
*> |lon|
