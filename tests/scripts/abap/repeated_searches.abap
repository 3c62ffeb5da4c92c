* Each method is the rule of the field that it is named after.
TYPES: BEGIN OF ty_line,
         period TYPE n LENGTH 7,
         day    TYPE d,
         name   TYPE c LENGTH 12,
         count  TYPE i,
       END OF ty_line.

METHOD compute_by_digits.
  DATA: lines TYPE STANDARD TABLE OF ty_line, line TYPE ty_line, number TYPE i.
  line-count = 1.
  DO 1000 TIMES.
    number = sy-index MOD 40.
    line-period = number.
    COLLECT line INTO lines.
  ENDDO.
  result = |{ lines( lines ) } { lines[ 1 ]-count } { lines[ 40 ]-count }|.
ENDMETHOD.

METHOD compute_by_date.
  DATA: lines TYPE STANDARD TABLE OF ty_line, line TYPE ty_line, number TYPE i.
  line-count = 1.
  DO 1000 TIMES.
    number = sy-index MOD 40.
    line-day = 740000 + number.
    COLLECT line INTO lines.
  ENDDO.
  result = |{ lines( lines ) } { lines[ 1 ]-count } { lines[ 40 ]-count }|.
ENDMETHOD.

METHOD compute_by_short_text.
  DATA: lines TYPE STANDARD TABLE OF ty_line, line TYPE ty_line, number TYPE i.
  line-count = 1.
  DO 1000 TIMES.
    number = sy-index MOD 40.
    line-name = |{ number }|.
    COLLECT line INTO lines.
  ENDDO.
  result = |{ lines( lines ) } { lines[ 1 ]-count } { lines[ 40 ]-count }|.
ENDMETHOD.

METHOD compute_by_long_text.
  DATA: lines TYPE STANDARD TABLE OF ty_line, line TYPE ty_line, number TYPE i.
  line-count = 1.
  DO 1000 TIMES.
    number = sy-index MOD 40.
    line-name = |LONG NAME { number }|.
    COLLECT line INTO lines.
  ENDDO.
  result = |{ lines( lines ) } { lines[ 1 ]-count } { lines[ 40 ]-count }|.
ENDMETHOD.

METHOD compute_tabix_after_a_miss.
  DATA numbers TYPE STANDARD TABLE OF i.
  DATA: twice TYPE i, total TYPE i.
  numbers = VALUE #( FOR n = 1 UNTIL n > 50 ( 2 * n ) ).
  LOOP AT numbers INTO DATA(number).
    total = total + sy-tabix.
    READ TABLE numbers TRANSPORTING NO FIELDS WITH KEY table_line = number - 1 BINARY SEARCH.
    twice = twice + sy-tabix.
  ENDLOOP.
  result = |{ total } { twice }|.
ENDMETHOD.
