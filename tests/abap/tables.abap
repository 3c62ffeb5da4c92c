* Standard, sorted and hashed tables. `items` starts with the ids 3, 1, 2, 1.

TYPES: BEGIN OF item, id TYPE i, name TYPE c LENGTH 5, amount TYPE p LENGTH 8 DECIMALS 2, END OF item.
DATA: items TYPE STANDARD TABLE OF item WITH DEFAULT KEY, wa TYPE item.
FIELD-SYMBOLS <item> TYPE item.
items = VALUE #( ( id = 3 name = 'c' amount = 30 ) ( id = 1 name = 'b' amount = 10 )
                 ( id = 2 name = 'a' amount = 20 ) ( id = 1 name = 'a' amount = 5 ) ).

*# APPEND sets sy-tabix
APPEND wa TO items.
show: sy-tabix, lines( items ).
*> |5|5|

*# APPEND INITIAL LINE
APPEND INITIAL LINE TO items ASSIGNING <item>.
<item>-id = 9.
show: items[ 5 ]-id.
*> |9|

*# APPEND LINES OF with bounds
DATA others LIKE items.
APPEND LINES OF items FROM 2 TO 3 TO others.
LOOP AT others INTO wa. show: wa-id. ENDLOOP.
*> |1|
*> |2|

*# APPEND converts
TYPES code TYPE n LENGTH 3.
DATA codes TYPE TABLE OF code.
APPEND 7 TO codes. APPEND '12345' TO codes.
show: codes[ 1 ], codes[ 2 ].
*> |007|345|

*# INSERT at an index
wa-id = 9.
INSERT wa INTO items INDEX 2. show: sy-subrc, items[ 2 ]-id, items[ 3 ]-id.
INSERT wa INTO items INDEX 6. show: sy-subrc, lines( items ).
*> |0|9|1|
*> |0|6|

*# INSERT beyond the end
INSERT wa INTO items INDEX 9.
show: sy-subrc, lines( items ).
*! With an index above the count of lines plus one, nothing is inserted and sy-subrc is 4.
*> |4|4|

*# INSERT INTO TABLE appends to a standard table
wa-id = 9.
INSERT wa INTO TABLE items.
show: items[ 5 ]-id.
*> |9|

*# INSERT LINES OF at an index
DATA others LIKE items.
others = VALUE #( ( id = 8 ) ( id = 9 ) ).
INSERT LINES OF others INTO items INDEX 2.
LOOP AT items INTO wa TO 4. show: wa-id. ENDLOOP.
*! The transpiler fails here. The lines are inserted in their order, before the line with that index.
*> |3|
*> |8|
*> |9|
*> |1|

*# READ by index
READ TABLE items INTO wa INDEX 3. show: sy-subrc, sy-tabix, wa-id.
READ TABLE items INTO wa INDEX 5. show: sy-subrc, wa-id.
*> |0|3|2|
*> |4|2|

*# READ finds the first line with the key
READ TABLE items INTO wa WITH KEY id = 1. show: sy-subrc, sy-tabix, wa-name.
READ TABLE items INTO wa WITH KEY id = 1 name = 'a'. show: sy-subrc, sy-tabix.
*> |0|2|b|
*> |0|4|

*# a failed READ keeps the work area
wa-name = 'kept'.
READ TABLE items INTO wa WITH KEY id = 7.
show: sy-subrc, wa-name.
*> |4|kept|

*# READ TRANSPORTING NO FIELDS
READ TABLE items TRANSPORTING NO FIELDS WITH KEY name = 'a'.
show: sy-subrc, sy-tabix.
*> |0|3|

*# READ TRANSPORTING a component
READ TABLE items INTO wa INDEX 1 TRANSPORTING name.
show: wa-id, wa-name.
*> |0|c|

*# READ ASSIGNING
READ TABLE items ASSIGNING <item> WITH KEY id = 2.
<item>-amount = <item>-amount * 2.
show: items[ 3 ]-amount.
*> |40.00|

*# READ converts the key
DATA id TYPE n LENGTH 3 VALUE 2.
READ TABLE items INTO wa WITH KEY id = id.
show: sy-subrc, wa-name.
*> |0|a|

*# READ by table_line
DATA words TYPE TABLE OF string.
words = VALUE #( ( `x` ) ( `y` ) ).
READ TABLE words TRANSPORTING NO FIELDS WITH KEY table_line = `y`.
show: sy-subrc, sy-tabix.
*> |0|2|

*# BINARY SEARCH finds the first of equal lines
SORT items BY id name.
READ TABLE items INTO wa WITH KEY id = 1 BINARY SEARCH.
show: sy-subrc, sy-tabix, wa-name.
*> |0|1|a|

*# BINARY SEARCH tells where a line belongs
SORT items BY name.
READ TABLE items TRANSPORTING NO FIELDS WITH KEY name = 'bb' BINARY SEARCH. show: sy-subrc, sy-tabix.
READ TABLE items TRANSPORTING NO FIELDS WITH KEY name = 'z' BINARY SEARCH. show: sy-subrc, sy-tabix.
*! With sy-subrc 8, sy-tabix is the count of lines plus one.
*> |4|4|
*> |8|5|

*# a loop from the line that a search has found
SORT items BY name id.
READ TABLE items TRANSPORTING NO FIELDS WITH KEY name = 'a' BINARY SEARCH.
LOOP AT items INTO wa FROM sy-tabix.
  IF wa-name <> 'a'. EXIT. ENDIF.
  show: wa-id.
ENDLOOP.
*> |1|
*> |2|

*# LOOP with WHERE
LOOP AT items INTO wa WHERE id = 1 OR amount > 25. show: sy-tabix, wa-name. ENDLOOP.
show: sy-subrc.
*> |1|c|
*> |2|b|
*> |4|a|
*> |0|

*# LOOP finds no line
LOOP AT items INTO wa WHERE id > 5. show: wa-id. ENDLOOP.
show: sy-subrc.
*> |4|

*# LOOP with FROM and TO
LOOP AT items INTO wa FROM 2 TO 3. show: sy-tabix, wa-id. ENDLOOP.
*> |2|1|
*> |3|2|

*# LOOP with a range and a pattern
DATA ids TYPE RANGE OF i.
ids = VALUE #( sign = 'I' option = 'EQ' ( low = 1 ) ( low = 3 ) ).
LOOP AT items INTO wa WHERE id IN ids AND name NP 'b*'. show: sy-tabix. ENDLOOP.
*> |1|
*> |4|

*# LOOP INTO works on a copy
LOOP AT items INTO wa. wa-amount = 0. ENDLOOP.
show: items[ 1 ]-amount, wa-id.
*> |30.00|1|

*# LOOP ASSIGNING works on the line
LOOP AT items ASSIGNING <item>. <item>-amount = <item>-amount + sy-tabix. ENDLOOP.
show: items[ 1 ]-amount, items[ 4 ]-amount.
*> |31.00|9.00|

*# sy-tabix of nested loops
LOOP AT items INTO wa TO 2.
  LOOP AT items ASSIGNING <item> WHERE id = wa-id. show: 'inner', sy-tabix. ENDLOOP.
  show: 'outer', sy-tabix.
ENDLOOP.
*> |inner|1|
*> |outer|1|
*> |inner|2|
*> |inner|4|
*> |outer|2|

*# a READ in a loop changes sy-tabix
LOOP AT items INTO wa TO 2.
  READ TABLE items TRANSPORTING NO FIELDS WITH KEY id = 2.
  show: sy-tabix.
ENDLOOP.
*> |3|
*> |3|

*# a loop deletes its line
LOOP AT items INTO wa.
  show: sy-tabix, wa-id.
  IF wa-id = 1. DELETE items. ENDIF.
ENDLOOP.
show: lines( items ).
*> |1|3|
*> |2|1|
*> |2|2|
*> |3|1|
*> |2|

*# a loop deletes by sy-tabix
LOOP AT items INTO wa.
  IF wa-id <> 2. DELETE items INDEX sy-tabix. ENDIF.
ENDLOOP.
show: lines( items ), items[ 1 ]-id.
*> |1|2|

*# a loop deletes lines ahead
LOOP AT items INTO wa.
  DELETE items WHERE id = 1.
  show: wa-id.
ENDLOOP.
*> |3|
*> |2|

*# a loop meets the lines that it appends
LOOP AT items INTO wa.
  IF wa-id = 2. wa-id = 20. APPEND wa TO items. ELSE. show: wa-id. ENDIF.
ENDLOOP.
*> |3|
*> |1|
*> |1|
*> |20|

*# a loop inserts before its line
LOOP AT items INTO wa.
  show: sy-tabix, wa-id.
  IF wa-id = 2. wa-id = 0. INSERT wa INTO items INDEX 1. ENDIF.
  IF lines( items ) > 8. EXIT. ENDIF.
ENDLOOP.
*> |1|3|
*> |2|1|
*> |3|2|
*> |5|1|

*# a loop modifies its line
LOOP AT items INTO wa.
  wa-amount = wa-id. MODIFY items FROM wa.
ENDLOOP.
show: items[ 1 ]-amount, items[ 3 ]-amount.
*> |3.00|2.00|

*# MODIFY by index
wa-id = 8.
MODIFY items FROM wa INDEX 2. show: sy-subrc, items[ 2 ]-id, items[ 2 ]-name.
MODIFY items FROM wa INDEX 7. show: sy-subrc.
*> |0|8||
*> |4|

*# MODIFY TRANSPORTING
wa-name = 'new'.
MODIFY items FROM wa INDEX 1 TRANSPORTING name.
show: items[ 1 ]-id, items[ 1 ]-name.
*> |3|new|

*# MODIFY WHERE
wa-amount = 99.
MODIFY items FROM wa TRANSPORTING amount WHERE id = 1.
LOOP AT items INTO wa. show: wa-amount. ENDLOOP.
*> |30.00|
*> |99.00|
*> |20.00|
*> |99.00|

*# DELETE by index
DELETE items INDEX 1. show: sy-subrc, items[ 1 ]-id.
DELETE items INDEX 4. show: sy-subrc.
*> |0|1|
*> |4|

*# DELETE WHERE
DELETE items WHERE amount < 15. show: sy-subrc, lines( items ).
DELETE items WHERE amount < 15. show: sy-subrc.
*> |0|2|
*> |4|

*# DELETE FROM and TO
DELETE items FROM 2 TO 3.
LOOP AT items INTO wa. show: wa-amount. ENDLOOP.
*> |30.00|
*> |5.00|

*# DELETE ADJACENT DUPLICATES keeps the first
SORT items BY id amount DESCENDING.
DELETE ADJACENT DUPLICATES FROM items COMPARING id.
LOOP AT items INTO wa. show: wa-id, wa-amount. ENDLOOP.
*> |1|10.00|
*> |2|20.00|
*> |3|30.00|

*# DELETE ADJACENT DUPLICATES sees only neighbours
DELETE ADJACENT DUPLICATES FROM items COMPARING id.
show: lines( items ).
*> |4|

*# DELETE ADJACENT DUPLICATES by the default key
DELETE ADJACENT DUPLICATES FROM items.
show: lines( items ).
*> |3|

*# DELETE ADJACENT DUPLICATES by all fields
APPEND items[ 4 ] TO items.
DELETE ADJACENT DUPLICATES FROM items COMPARING ALL FIELDS.
show: lines( items ).
*> |4|

*# SORT in two directions
SORT items BY name ASCENDING id DESCENDING.
LOOP AT items INTO wa. show: wa-name, wa-id. ENDLOOP.
*> |a|2|
*> |a|1|
*> |b|1|
*> |c|3|

*# SORT DESCENDING
SORT items DESCENDING BY amount.
LOOP AT items INTO wa. show: wa-amount. ENDLOOP.
*! A direction before BY holds for each component that has none of its own.
*> |30.00|
*> |20.00|
*> |10.00|
*> |5.00|

*# SORT STABLE
SORT items STABLE BY id.
LOOP AT items INTO wa. show: wa-name. ENDLOOP.
*> |b|
*> |a|
*> |a|
*> |c|

*# SORT by the default key leaves numbers out
SORT items STABLE.
LOOP AT items INTO wa. show: wa-name, wa-id. ENDLOOP.
*> |a|2|
*> |a|1|
*> |b|1|
*> |c|3|

*# SORT of numbers
DATA numbers TYPE TABLE OF i.
numbers = VALUE #( ( 10 ) ( -2 ) ( 9 ) ).
SORT numbers.
show: numbers[ 1 ], numbers[ 2 ], numbers[ 3 ].
*> |-2|9|10|

*# SORT of texts
DATA words TYPE TABLE OF string.
words = VALUE #( ( `b` ) ( `B` ) ( `10` ) ( `9` ) ( `` ) ).
SORT words.
show: concat_lines_of( table = words sep = `/` ).
*> |/10/9/B/b|

*# SORT of dates
DATA days TYPE TABLE OF d.
days = VALUE #( ( '20240301' ) ( '00000000' ) ( '19991231' ) ).
SORT days DESCENDING.
show: days[ 1 ], days[ 3 ].
*> |20240301|00000000|

*# COLLECT adds up by the default key
DATA sums LIKE items.
LOOP AT items INTO wa. COLLECT wa INTO sums. ENDLOOP.
LOOP AT sums INTO wa. show: wa-name, wa-id, wa-amount. ENDLOOP.
*> |c|3|30.00|
*> |b|1|10.00|
*> |a|3|25.00|

*# COLLECT into a hashed table
DATA sums TYPE HASHED TABLE OF item WITH UNIQUE KEY name.
LOOP AT items INTO wa. COLLECT wa INTO sums. ENDLOOP.
show: lines( sums ), sums[ name = 'a' ]-amount.
*> |3|25.00|

*# AT NEW and AT END OF
DATA sum TYPE p DECIMALS 2.
SORT items BY id.
LOOP AT items ASSIGNING <item>.
  AT NEW id. CLEAR sum. ENDAT.
  sum = sum + <item>-amount.
  AT END OF id. show: <item>-id, sum. ENDAT.
ENDLOOP.
*> |1|15.00|
*> |2|20.00|
*> |3|30.00|

*# AT FIRST and AT LAST
LOOP AT items INTO wa.
  AT FIRST. show: 'first'. ENDAT.
  show: wa-id.
  AT LAST. show: 'last'. ENDAT.
ENDLOOP.
*> |first|
*> |3|
*> |1|
*> |2|
*> |1|
*> |last|

*# AT hides the components to the right
LOOP AT items INTO wa.
  AT NEW id. show: wa-id, wa-name, wa-amount. ENDAT.
  show: wa-name.
  EXIT.
ENDLOOP.
*! Within AT, character components right of the group's key are asterisks, and the others are initial.
*> |3|*****|0.00|
*> |c|

*# DESCRIBE TABLE
DATA count TYPE i.
DESCRIBE TABLE items LINES count.
show: count.
*> |4|

*# CLEAR, REFRESH and FREE
DATA: a LIKE items, b LIKE items.
a = items. b[] = items[].
CLEAR a. REFRESH b. show: lines( a ), lines( b ), xsdbool( items IS INITIAL ).
FREE items. show: xsdbool( items[] IS INITIAL ).
*> |0|0||
*> |X|

*# a table is copied
DATA copy LIKE items.
copy = items. copy[ 1 ]-id = 7.
show: items[ 1 ]-id, copy[ 1 ]-id.
*> |3|7|

*# tables are compared
DATA copy LIKE items.
copy = items. show: xsdbool( copy = items ).
copy[ 4 ]-id = 7. show: xsdbool( copy = items ).
DELETE copy INDEX 4. show: xsdbool( copy <> items ).
*> |X|
*> ||
*> |X|

*# a sorted table orders what is inserted
DATA sorted TYPE SORTED TABLE OF item WITH NON-UNIQUE KEY amount.
LOOP AT items INTO wa. INSERT wa INTO TABLE sorted. ENDLOOP.
LOOP AT sorted INTO wa. show: sy-tabix, wa-amount. ENDLOOP.
*> |1|5.00|
*> |2|10.00|
*> |3|20.00|
*> |4|30.00|

*# a sorted table orders what is assigned
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY name id.
sorted = items.
LOOP AT sorted INTO wa. show: wa-name, wa-id. ENDLOOP.
*> |a|1|
*> |a|2|
*> |b|1|
*> |c|3|

*# a sorted table refuses a duplicate
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY id.
LOOP AT items INTO wa. INSERT wa INTO TABLE sorted. show: sy-subrc. ENDLOOP.
show: sorted[ 1 ]-name.
*> |0|
*> |0|
*> |0|
*> |4|
*> |b|

*# a duplicate goes above its equals
DATA sorted TYPE SORTED TABLE OF item WITH NON-UNIQUE KEY id.
LOOP AT items INTO wa. INSERT wa INTO TABLE sorted. ENDLOOP.
show: sorted[ 1 ]-name, sorted[ 2 ]-name.
*> |a|b|

*# READ of a sorted table by its key
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY amount.
sorted = items.
READ TABLE sorted INTO wa WITH TABLE KEY amount = 20.
show: sy-subrc, sy-tabix, wa-id.
*> |0|3|2|

*# a failed READ of a sorted table
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY amount.
sorted = items.
READ TABLE sorted INTO wa WITH TABLE KEY amount = 15. show: sy-subrc, sy-tabix.
READ TABLE sorted INTO wa WITH TABLE KEY amount = 99. show: sy-subrc, sy-tabix.
*> |4|3|
*> |8|5|

*# DELETE TABLE by key
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY amount.
sorted = items.
DELETE TABLE sorted WITH TABLE KEY amount = 10. show: sy-subrc, lines( sorted ).
DELETE TABLE sorted WITH TABLE KEY amount = 10. show: sy-subrc.
*> |0|3|
*> |4|

*# a hashed table refuses a duplicate
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY name.
LOOP AT items INTO wa. INSERT wa INTO TABLE hashed. show: sy-subrc. ENDLOOP.
*> |0|
*> |0|
*> |0|
*> |4|

*# a hashed table keeps the order of insertion
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY name id.
hashed = items.
LOOP AT hashed INTO wa. show: wa-amount. ENDLOOP.
*> |30.00|
*> |10.00|
*> |20.00|
*> |5.00|

*# a hashed table has no sy-tabix
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY name id.
hashed = items.
LOOP AT hashed INTO wa WHERE id = 2. show: sy-tabix. ENDLOOP.
*> |0|

*# READ of a hashed table
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY name id.
hashed = items.
READ TABLE hashed INTO wa WITH TABLE KEY id = 1 name = 'a'. show: sy-subrc, wa-amount.
READ TABLE hashed INTO wa WITH KEY amount = 30. show: sy-subrc, wa-name.
READ TABLE hashed INTO wa WITH TABLE KEY id = 3 name = 'a'. show: sy-subrc.
*> |0|5.00|
*> |0|c|
*> |4|

*# MODIFY TABLE and DELETE TABLE from a work area
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY name id.
hashed = items.
wa = VALUE #( id = 2 name = 'a' amount = 7 ).
MODIFY TABLE hashed FROM wa. show: sy-subrc, hashed[ name = 'a' id = 2 ]-amount.
DELETE TABLE hashed FROM wa. show: sy-subrc, lines( hashed ).
*> |0|7.00|
*> |0|3|

*# a hashed table is sorted
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY name id.
hashed = items.
SORT hashed BY amount.
LOOP AT hashed INTO wa. show: wa-amount. ENDLOOP.
*! The transpiler fails here. SORT gives a hashed table the order in which a LOOP reads it.
*> |5.00|
*> |10.00|
*> |20.00|
*> |30.00|

*# a search sees a changed key
DO 30 TIMES. wa-id = sy-index + 10. APPEND wa TO items. ENDDO.
DO 30 TIMES. READ TABLE items ASSIGNING <item> WITH KEY id = 25. ENDDO.
<item>-id = 99.
READ TABLE items TRANSPORTING NO FIELDS WITH KEY id = 25. show: sy-subrc.
READ TABLE items TRANSPORTING NO FIELDS WITH KEY id = 99. show: sy-subrc, sy-tabix.
*> |4|
*> |0|19|

*# a search sees deletions and insertions
DATA sum TYPE i.
DO 100 TIMES. wa-id = sy-index + 10. APPEND wa TO items. ENDDO.
DO 100 TIMES.
  READ TABLE items INTO wa WITH KEY id = sy-index + 10.
  sum = sum + sy-tabix.
  IF sy-index MOD 3 = 0. DELETE items INDEX sy-tabix. ENDIF.
  IF sy-index MOD 7 = 0. INSERT wa INTO items INDEX 2. ENDIF.
ENDDO.
show: sum, lines( items ).
*> |4498|85|

*# a header line
DATA rows TYPE TABLE OF item WITH HEADER LINE.
rows-id = 1. APPEND rows. rows-id = 2. APPEND rows.
LOOP AT rows. show: rows-id. ENDLOOP.
*> |1|
*> |2|

*# CLEAR of a header line keeps the body
DATA rows TYPE TABLE OF item WITH HEADER LINE.
rows-id = 1. APPEND rows.
CLEAR rows. show: rows-id, lines( rows[] ).
CLEAR rows[]. show: lines( rows[] ).
*> |0|1|
*> |0|

*# READ and MODIFY through a header line
DATA rows TYPE TABLE OF item WITH HEADER LINE.
rows[] = items[].
READ TABLE rows WITH KEY id = 2.
rows-name = 'new'. MODIFY rows INDEX sy-tabix.
READ TABLE rows INTO wa INDEX 3.
show: wa-name.
*! The transpiler fails here. The header line is the work area where none is named.
*> |new|

*# OCCURS
DATA: BEGIN OF rows OCCURS 0, code TYPE c LENGTH 2, count TYPE i, END OF rows.
rows-code = 'a'. rows-count = 2. APPEND rows.
rows-code = 'b'. APPEND rows.
LOOP AT rows WHERE code = 'b'. show: rows-code, rows-count. ENDLOOP.
*> |b|2|

*# a text outlives its line
DATA: words TYPE TABLE OF string, kept TYPE string.
DO 3 TIMES. APPEND |a rather long word number { sy-index }| TO words. ENDDO.
READ TABLE words INTO kept INDEX 2.
CLEAR words.
DO 300 TIMES. APPEND |something else entirely, { sy-index }| TO words. ENDDO.
show: kept.
*> |a rather long word number 2|

*# a text outlives a change of its line
DATA kept TYPE c LENGTH 5.
READ TABLE items ASSIGNING <item> INDEX 1.
kept = <item>-name. <item>-name = 'x'.
show: kept, <item>-name.
*> |c|x|

*# two lines are swapped
wa = items[ 1 ]. items[ 1 ] = items[ 2 ]. items[ 2 ] = wa.
show: items[ 1 ]-name, items[ 2 ]-name.
*> |b|c|

*# a copy of a table shares no line
DATA copy LIKE items.
APPEND LINES OF items TO copy.
LOOP AT copy ASSIGNING <item>. <item>-amount = 0. <item>-name = 'z'. ENDLOOP.
show: items[ 1 ]-amount, items[ 1 ]-name, copy[ 1 ]-name.
*> |30.00|c|z|

*# a table is appended to itself
APPEND LINES OF items TO items.
items[ 5 ]-id = 9.
show: lines( items ), items[ 1 ]-id, items[ 8 ]-amount.
*> |8|3|5.00|

*# a field symbol survives many appends
READ TABLE items ASSIGNING <item> INDEX 2.
DO 2000 TIMES. APPEND <item> TO items. ENDDO.
<item>-id = 77.
show: items[ 2 ]-id, items[ 2004 ]-id.
*> |77|1|

*# a loop that assigns deletes its line
LOOP AT items ASSIGNING <item>.
  IF <item>-name = 'a'. DELETE items INDEX sy-tabix. CONTINUE. ENDIF.
  <item>-amount = 1.
ENDLOOP.
LOOP AT items INTO wa. show: wa-name, wa-amount. ENDLOOP.
*> |c|1.00|
*> |b|1.00|

*# a loop deletes a line behind it
LOOP AT items INTO wa.
  IF sy-tabix = 3 AND lines( items ) = 4. DELETE items INDEX 1. ENDIF.
  show: wa-amount.
ENDLOOP.
*> |30.00|
*> |10.00|
*> |20.00|
*> |5.00|

*# a loop with WHERE deletes its lines
DO 2 TIMES.
  LOOP AT items INTO wa WHERE name = 'a'. show: wa-id. DELETE items. ENDLOOP.
  show: sy-subrc.
ENDDO.
*> |2|
*> |1|
*> |0|
*> |4|

*# an inner loop with WHERE changes the key that it looks for
DO 2 TIMES.
  LOOP AT items ASSIGNING <item> WHERE id = 1. <item>-id = 2. show: sy-tabix. ENDLOOP.
ENDDO.
*> |2|
*> |4|

*# WHERE has a component on the left and a variable on the right
DATA id TYPE i VALUE 1.
LOOP AT items INTO wa WHERE id = id. show: wa-name. ENDLOOP.
*> |b|
*> |a|

*# WHERE on a part of a component
LOOP AT items INTO wa WHERE name(1) = 'a' AND amount BETWEEN 1 AND 10. show: wa-id. ENDLOOP.
*! The transpiler fails here. A part of a c field is a c field of that length.
*> |1|

*# WHERE with IS INITIAL and NOT
APPEND INITIAL LINE TO items.
DELETE items WHERE NOT ( name IS INITIAL OR id = 3 ).
show: lines( items ).
*> |2|

*# LOOP TRANSPORTING NO FIELDS
LOOP AT items TRANSPORTING NO FIELDS WHERE amount > 25. EXIT. ENDLOOP.
show: sy-subrc.
*> |0|

*# LOOP with an inline field symbol
LOOP AT items ASSIGNING FIELD-SYMBOL(<each>) WHERE name <> 'a'. CLEAR <each>-amount. ENDLOOP.
show: items[ 1 ]-amount, items[ 3 ]-amount.
*> |0.00|20.00|

*# a table is read backwards
DATA(at) = lines( items ).
WHILE at > 0.
  READ TABLE items INTO wa INDEX at.
  IF wa-id = 1. DELETE items INDEX at. ENDIF.
  at = at - 1.
ENDWHILE.
show: lines( items ), items[ 2 ]-id.
*> |2|2|

*# a table is kept sorted by BINARY SEARCH and INSERT
DATA: numbers TYPE TABLE OF i, number TYPE i.
DO 6 TIMES.
  number = ( sy-index * 5 ) MOD 7 - 6.
  IF sy-index = 1. APPEND 0 TO numbers. ENDIF.
  READ TABLE numbers TRANSPORTING NO FIELDS WITH KEY table_line = number BINARY SEARCH.
  IF sy-subrc <> 0. INSERT number INTO numbers INDEX sy-tabix. ENDIF.
ENDDO.
LOOP AT numbers INTO number. show: number. ENDLOOP.
*> |-5|
*> |-4|
*> |-3|
*> |-2|
*> |-1|
*> |0|

*# a table is sorted and searched by dates
TYPES: BEGIN OF rate, from TYPE d, value TYPE i, END OF rate.
DATA rates TYPE TABLE OF rate.
rates = VALUE #( ( from = '20240101' value = 1 ) ( from = '20240701' value = 2 ) ( from = '20250101' value = 3 ) ).
SORT rates BY from DESCENDING.
LOOP AT rates INTO DATA(each) WHERE from <= '20240815'. EXIT. ENDLOOP.
show: each-value.
READ TABLE rates INTO each WITH KEY from = '20250101'. show: each-value.
*> |2|
*> |3|

*# a hashed table of strings
DATA seen TYPE HASHED TABLE OF string WITH UNIQUE KEY table_line.
LOOP AT items INTO wa. INSERT |{ wa-name }| INTO TABLE seen. ENDLOOP.
show: lines( seen ), xsdbool( line_exists( seen[ table_line = `b` ] ) ).
*> |3|X|

*# a hashed table is emptied and filled again
DATA hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY id.
DO 2 TIMES.
  CLEAR hashed.
  DO 200 TIMES. wa-id = sy-index MOD 50. INSERT wa INTO TABLE hashed. ENDDO.
  DELETE hashed WHERE id > 9.
  READ TABLE hashed TRANSPORTING NO FIELDS WITH TABLE KEY id = 30.
  show: lines( hashed ), sy-subrc.
ENDDO.
*> |10|4|
*> |10|4|

*# INSERT ASSIGNING
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY id.
wa-id = 5. INSERT wa INTO TABLE sorted.
wa-id = 2. INSERT wa INTO TABLE sorted ASSIGNING <item>.
<item>-name = 'two'.
show: sorted[ 1 ]-name.
*> |two|

*# READ of a sorted table by the start of its key
DATA sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY name id.
sorted = items.
READ TABLE sorted INTO wa WITH KEY name = 'a'. show: sy-tabix, wa-id.
READ TABLE sorted INTO wa WITH KEY id = 3. show: sy-tabix, wa-name.
*> |1|1|
*> |4|c|

*# COLLECT of one column drops duplicates
DATA names TYPE TABLE OF item-name.
LOOP AT items INTO wa. COLLECT wa-name INTO names. ENDLOOP.
show: lines( names ).
*> |3|

*# READ with an inline declaration
READ TABLE items INTO DATA(found) WITH KEY amount = '20.00'.
show: found-id.
*> |2|

*# DELETE by a range
DATA names TYPE RANGE OF item-name.
names = VALUE #( ( sign = 'I' option = 'BT' low = 'b' high = 'c' ) ).
DELETE items WHERE name NOT IN names.
show: lines( items ).
*> |2|

*# many searches by keys of each type
TYPES: BEGIN OF row, n TYPE n LENGTH 4, d TYPE d, t TYPE t, p TYPE p LENGTH 8 DECIMALS 2, f TYPE f, x TYPE decfloat34, END OF row.
DATA: rows TYPE TABLE OF row, one TYPE row, other TYPE row, sum TYPE i.
DO 60 TIMES.
  one-n = sy-index. one-d = 738000 + sy-index. one-t = sy-index. one-p = sy-index. one-f = sy-index. one-x = sy-index.
  APPEND one TO rows.
ENDDO.
LOOP AT rows INTO one.
  READ TABLE rows INTO other WITH KEY n = one-n. sum = sum + sy-tabix.
  READ TABLE rows INTO other WITH KEY d = one-d t = one-t. sum = sum + sy-tabix.
  READ TABLE rows INTO other WITH KEY p = one-p. sum = sum + sy-tabix.
  READ TABLE rows INTO other WITH KEY f = one-f. sum = sum + sy-tabix.
  READ TABLE rows INTO other WITH KEY x = one-x. sum = sum + sy-tabix.
ENDLOOP.
show: sum.
*> |9150|

*# many COLLECTs
TYPES: BEGIN OF total, month TYPE n LENGTH 2, count TYPE i, END OF total.
DATA: totals TYPE TABLE OF total, one TYPE total.
DO 500 TIMES. one-month = sy-index MOD 12 + 1. one-count = 1. COLLECT one INTO totals. ENDDO.
show: lines( totals ), totals[ 1 ]-month, totals[ 1 ]-count.
*> |12|02|42|

*# many inner loops with WHERE
DATA sum TYPE i.
DO 100 TIMES. wa-id = sy-index MOD 7. wa-amount = sy-index. APPEND wa TO items. ENDDO.
DO 21 TIMES.
  DATA(id) = sy-index MOD 7.
  LOOP AT items ASSIGNING <item> WHERE id = id. sum = sum + sy-tabix. <item>-amount = 0. ENDLOOP.
ENDDO.
show: sum.
*> |16380|

*# many inner loops that move lines to another key
DATA sum TYPE i.
DO 100 TIMES. wa-id = sy-index MOD 7. APPEND wa TO items. ENDDO.
DO 21 TIMES.
  DATA(id) = sy-index MOD 7.
  LOOP AT items INTO wa WHERE id = id.
    sum = sum + sy-tabix.
    IF sy-tabix MOD 3 = 0. wa-id = ( id + 2 ) MOD 7. MODIFY items FROM wa. ENDIF.
  ENDLOOP.
ENDDO.
show: sum.
*> |27561|

*# many binary searches
DATA: hits TYPE i, sum TYPE i.
CLEAR items.
DO 90 TIMES. wa-id = sy-index DIV 3 * 2. wa-amount = sy-index. APPEND wa TO items. ENDDO.
DO 60 TIMES.
  READ TABLE items INTO wa WITH KEY id = sy-index BINARY SEARCH.
  IF sy-subrc = 0. hits = hits + 1. sum = sum + wa-amount. ENDIF.
ENDDO.
show: hits, sum.
*> |30|1395|

*# many insertions and deletions in a sorted table
DATA: sorted TYPE SORTED TABLE OF item WITH UNIQUE KEY id, sum TYPE i.
DO 300 TIMES.
  wa-id = ( sy-index * 37 ) MOD 101.
  INSERT wa INTO TABLE sorted.
  IF sy-subrc <> 0 AND sy-index MOD 2 = 0. DELETE TABLE sorted WITH TABLE KEY id = wa-id. ENDIF.
ENDDO.
LOOP AT sorted INTO wa. sum = sum + sy-tabix * wa-id. ENDLOOP.
show: lines( sorted ), sum.
*> |50|83035|

*# appends and deletions take turns
DATA sum TYPE i.
DO 200 TIMES.
  wa-id = sy-index. APPEND wa TO items.
  IF sy-index MOD 3 <> 0. DELETE items INDEX 2. ENDIF.
ENDDO.
LOOP AT items INTO wa. sum = sum + sy-tabix * wa-id. ENDLOOP.
show: lines( items ), sum.
*> |70|439717|

*# a table is copied and sorted after deletions
DATA copy LIKE items.
DELETE items INDEX 2.
copy = items. APPEND LINES OF items TO copy.
DELETE copy INDEX 1.
SORT copy BY amount.
LOOP AT copy INTO wa. show: wa-amount. ENDLOOP.
*> |5.00|
*> |5.00|
*> |20.00|
*> |20.00|
*> |30.00|

*# an assignment orders a sorted table with duplicates
DATA sorted TYPE SORTED TABLE OF item WITH NON-UNIQUE KEY name.
DELETE items INDEX 1.
sorted = items.
LOOP AT sorted INTO wa WHERE name = 'b'. show: sy-tabix, wa-id. ENDLOOP.
*> |3|1|

*# a hashed table is assigned after deletions
DATA: hashed TYPE HASHED TABLE OF item WITH UNIQUE KEY amount, copy LIKE hashed.
hashed = items.
DELETE TABLE hashed WITH TABLE KEY amount = 10.
copy = hashed.
show: lines( copy ).
*> |3|

*# DELETE ADJACENT DUPLICATES sets sy-subrc
DELETE ADJACENT DUPLICATES FROM items COMPARING name. show: sy-subrc, lines( items ).
*> |0|3|

*# DELETE WHERE converts its values
DELETE items WHERE id = '1' AND amount = 5.
show: lines( items ).
*> |3|

*# a line is cleared
READ TABLE items ASSIGNING <item> INDEX 1.
CLEAR <item>.
show: xsdbool( items[ 1 ] IS INITIAL ).
*> |X|

*# a part of a component is written through a field symbol
LOOP AT items ASSIGNING <item>. <item>-name+2(1) = 'x'. TRANSLATE <item>-name TO UPPER CASE. ENDLOOP.
show: items[ 2 ]-name.
*> |B X|

*# a field symbol for a component of a line
FIELD-SYMBOLS <amount> TYPE p.
LOOP AT items ASSIGNING <item>.
  ASSIGN <item>-amount TO <amount>.
  <amount> = <amount> / 4.
ENDLOOP.
show: items[ 4 ]-amount.
*> |1.25|

*# COND within VALUE and FOR
DATA sizes TYPE TABLE OF string.
sizes = VALUE #( FOR each IN items ( COND #( WHEN each-amount > 15 THEN `big` ELSE `small` ) ) ).
show: concat_lines_of( table = sizes sep = ` ` ).
*> |big small big small|

*# APPEND of VALUE and CORRESPONDING
DATA: BEGIN OF other, name TYPE string VALUE `other`, END OF other.
APPEND VALUE #( id = 7 ) TO items.
APPEND CORRESPONDING #( other ) TO items.
show: items[ 5 ]-id, items[ 6 ]-name, items[ 6 ]-id.
*> |7|other|0|

*# a loop over a constructed table
TYPES number_table TYPE STANDARD TABLE OF i WITH EMPTY KEY.
DO 2 TIMES.
  LOOP AT VALUE number_table( ( sy-index ) ( 7 ) ) INTO DATA(number). show: number. ENDLOOP.
ENDDO.
*> |1|
*> |7|
*> |2|
*> |7|

*# an exception leaves a loop
TRY.
    LOOP AT items INTO wa. wa-amount = 1 / ( wa-id - 2 ). ENDLOOP.
  CATCH cx_sy_zerodivide.
    show: wa-name.
ENDTRY.
*> |a|

*# MODIFY with a constructed line
MODIFY items FROM VALUE #( name = 'z' ) TRANSPORTING name WHERE id > 1.
show: items[ 1 ]-name, items[ 2 ]-name.
*> |z|b|

*# SORT by a nested component
TYPES: BEGIN OF nested, inner TYPE item, END OF nested.
DATA rows TYPE TABLE OF nested.
rows = VALUE #( FOR each IN items ( inner = each ) ).
SORT rows BY inner-amount.
show: rows[ 1 ]-inner-name, rows[ 4 ]-inner-id.
*> |a|3|

*# a table is emptied within its loop
LOOP AT items INTO wa. show: wa-id. DELETE items WHERE id > 0. ENDLOOP.
*> |3|

*# READ with a key that its component cannot hold
READ TABLE items INTO wa WITH KEY name = 'a    long'.
show: sy-subrc.
*! The value is converted to the type of the component before the comparison.
*> |0|

*# READ sets sy-tfill
READ TABLE items INTO wa INDEX 1.
show: sy-tfill.
*! READ TABLE also fills sy-tfill.
*> |4|

*# a key is calculated in the type of its component
DATA(a) = 5.
APPEND VALUE #( name = 'half' amount = '2.5' ) TO items.
READ TABLE items INTO wa WITH KEY amount = a / 2. show: wa-name.
LOOP AT items INTO wa WHERE amount = a / 2. show: wa-name. ENDLOOP.
*> |half|
*> |half|

*# CONV # takes the type of a key's component
READ TABLE items INTO wa WITH KEY id = CONV #( `2` ).
show: wa-name.
*> |a|
