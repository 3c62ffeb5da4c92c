* Comparisons, control flow and exceptions.

*# the signs of comparison
DATA a TYPE i VALUE 5.
show: xsdbool( a = 5 ), xsdbool( a <> 5 ), xsdbool( a < 6 ), xsdbool( a <= 4 ), xsdbool( a > 4 ), xsdbool( a >= 6 ).
*> |X||X||X||

*# the words of comparison
DATA a TYPE i VALUE 5.
show: xsdbool( a EQ 4 ), xsdbool( a NE 4 ), xsdbool( a LT 5 ), xsdbool( a LE 5 ), xsdbool( a GT 5 ), xsdbool( a GE 5 ).
*> ||X||X||X|

*# c fields of different lengths
DATA: a TYPE c LENGTH 3 VALUE 'ab', b TYPE c LENGTH 9 VALUE 'ab'.
show: xsdbool( a = b ), xsdbool( a < 'abc' ), xsdbool( a = 'AB' ).
*> |X|X||

*# trailing blanks count in strings
DATA: a TYPE string VALUE `ab`, b TYPE string VALUE `ab `.
show: xsdbool( a = b ), xsdbool( a < b ).
*> ||X|

*# a string and a c field
DATA: s TYPE string VALUE `ab`, c TYPE c LENGTH 5 VALUE 'ab', empty TYPE string.
show: xsdbool( s = c ), xsdbool( empty = space ).
*> |X|X|

*# digits in c fields compare as text
DATA: a TYPE c LENGTH 3 VALUE '9', b TYPE c LENGTH 3 VALUE '10'.
show: xsdbool( a > b ).
*> |X|

*# capitals come before small letters
DATA: a TYPE string VALUE `Zebra`, b TYPE string VALUE `apple`.
show: xsdbool( a < b ).
*> |X|

*# n and a number
DATA n TYPE n LENGTH 4 VALUE '0010'.
show: xsdbool( n = 10 ), xsdbool( n > 9 ).
*> |X|X|

*# n and c compare as numbers
DATA n TYPE n LENGTH 4 VALUE '0010'.
show: xsdbool( n = '10' ), xsdbool( n = '0010' ).
*! The comparison type of n and c is p.
*> |X|X|

*# n fields of different lengths
DATA: a TYPE n LENGTH 2 VALUE 7, b TYPE n LENGTH 5 VALUE 7.
show: xsdbool( a = b ).
*! The shorter of two n fields is filled with zeros on the left.
*> |X|

*# c and a number
DATA: c TYPE c LENGTH 5 VALUE ' 012', i TYPE i VALUE 12.
show: xsdbool( c = i ), xsdbool( c < 100 ).
*> |X|X|

*# p and a literal
DATA p TYPE p DECIMALS 2 VALUE '1.50'.
show: xsdbool( p = '1.5' ), xsdbool( p > 1 ), xsdbool( p < 2 ).
*> |X|X|X|

*# a text is rounded to the p that it meets
DATA p TYPE p DECIMALS 2 VALUE '1.50'.
show: xsdbool( p = '1.504' ).
*! A text that is compared with a p is converted to that number's decimals.
*> |X|

*# p, f and int8
DATA: p TYPE p DECIMALS 2 VALUE '0.25', f TYPE f VALUE '0.25', big TYPE int8 VALUE 1.
show: xsdbool( p = f ), xsdbool( big > f ), xsdbool( big > p ).
*! The transpiler fails here. Numbers are compared in the type with the larger range.
*> |X|X|X|

*# dates
DATA: a TYPE d VALUE '20231231', b TYPE d VALUE '20240101'.
show: xsdbool( a < b ), xsdbool( a = '20231231' ), xsdbool( b > '20240101' ).
*> |X|X||

*# the initial date is not blank
DATA d TYPE d.
show: xsdbool( d IS INITIAL ), xsdbool( d = '00000000' ), xsdbool( d = space ).
*> |X|X||

*# times
DATA t TYPE t VALUE '120000'.
show: xsdbool( t > '115959' ), xsdbool( t < '120000' ).
*> |X||

*# calculations are compared
DATA: a TYPE i VALUE 4, b TYPE i VALUE 6.
IF a + 2 = b. show: 'equal'. ENDIF.
IF b MOD a <> 0. show: 'rest'. ENDIF.
*> |equal|
*> |rest|

*# IS INITIAL
DATA: c TYPE c LENGTH 2 VALUE '0', n TYPE n LENGTH 2, s TYPE string VALUE ` `, p TYPE p DECIMALS 1.
show: xsdbool( c IS INITIAL ), xsdbool( n IS INITIAL ), xsdbool( s IS NOT INITIAL ), xsdbool( p IS INITIAL ).
*> ||X|X|X|

*# BETWEEN
DATA: i TYPE i VALUE 5, d TYPE d VALUE '20240615'.
show: xsdbool( i BETWEEN 5 AND 9 ), xsdbool( i NOT BETWEEN 1 AND 4 ), xsdbool( d BETWEEN '20240101' AND '20240531' ).
*> |X|X||

*# AND binds before OR
DATA a TYPE i VALUE 1.
show: xsdbool( a = 1 OR a = 2 AND a = 3 ), xsdbool( ( a = 1 OR a = 2 ) AND a = 3 ), xsdbool( NOT a = 2 AND a = 1 ).
*> |X||X|

*# a condition stops when it is decided
DATA a TYPE i.
IF a <> 0 AND 10 / a > 1. show: 'large'. ELSE. show: 'guarded'. ENDIF.
*> |guarded|

*# CO and CN
DATA s TYPE string VALUE `12a4`.
show: xsdbool( s CO '0123456789' ), xsdbool( s CN '0123456789' ), xsdbool( s CO '124a' ).
*> ||X|X|

*# CO sees the trailing blanks of a field
DATA c TYPE c LENGTH 5 VALUE '123'.
show: xsdbool( c CO '0123456789' ), xsdbool( c CO '0123456789 ' ).
*> ||X|

*# CA and its position
DATA s TYPE string VALUE `ab-cd`.
IF s CA '+-'. show: sy-fdpos. ENDIF.
IF s NA 'XYZ'. show: sy-fdpos. ENDIF.
*> |2|
*> |5|

*# CS ignores case
DATA s TYPE string VALUE `Hello World`.
IF s CS 'WORLD'. show: sy-fdpos. ENDIF.
IF s NS 'moon'. show: sy-fdpos. ENDIF.
*> |6|
*> |11|

*# CP
DATA c TYPE c LENGTH 12 VALUE 'Report.txt'.
show: xsdbool( c CP '*.TXT' ), xsdbool( c CP 'R+port*' ), xsdbool( c CP 'port*' ), xsdbool( c NP '*.csv' ).
*> |X|X||X|

*# CP with an escape
DATA s TYPE string VALUE `a*b`.
show: xsdbool( s CP 'a#*b' ), xsdbool( s CP 'a#+b' ).
*> |X||

*# empty texts in CO, CA and CS
DATA: empty TYPE string, s TYPE string VALUE `a`.
show: xsdbool( empty CO 'a' ), xsdbool( s CA empty ), xsdbool( s CS empty ).
*> |X||X|

*# an empty range takes all
DATA: range TYPE RANGE OF i, a TYPE i VALUE 3.
show: xsdbool( a IN range ).
*> |X|

*# a range that includes and excludes
DATA: range TYPE RANGE OF i, line LIKE LINE OF range.
line-sign = 'I'. line-option = 'BT'. line-low = 2. line-high = 4. APPEND line TO range.
line-sign = 'E'. line-option = 'EQ'. line-low = 3. APPEND line TO range.
DO 5 TIMES.
  IF sy-index IN range. show: sy-index. ENDIF.
ENDDO.
*> |2|
*> |4|

*# a range with a pattern
DATA: code TYPE c LENGTH 4 VALUE 'DE01', range LIKE RANGE OF code.
range = VALUE #( ( sign = 'I' option = 'CP' low = 'DE*' ) ).
show: xsdbool( code IN range ).
code = 'FR01'. show: xsdbool( code NOT IN range ).
*> |X|
*> |X|

*# RANGES
DATA a TYPE i VALUE 8.
RANGES range FOR a.
range-sign = 'I'. range-option = 'GE'. range-low = 5. APPEND range.
show: xsdbool( a IN range ).
*> |X|

*# boolc gives a string
DATA a TYPE i VALUE 1.
show: strlen( boolc( a = 2 ) ), boolc( a = 1 ).
*> |1|X|

*# IF, ELSEIF and ELSE
DO 3 TIMES.
  IF sy-index = 1. show: 'one'. ELSEIF sy-index = 2. show: 'two'. ELSE. show: 'many'. ENDIF.
ENDDO.
*> |one|
*> |two|
*> |many|

*# CASE
DO 4 TIMES.
  CASE sy-index.
    WHEN 1 OR 3. show: 'odd'.
    WHEN 2. show: 'two'.
    WHEN OTHERS. show: 'other'.
  ENDCASE.
ENDDO.
*> |odd|
*> |two|
*> |odd|
*> |other|

*# CASE takes the first that fits
DATA c TYPE c LENGTH 2 VALUE 'B'.
CASE c.
  WHEN 'A'. show: 1.
  WHEN 'B'. show: 2. c = 'C'.
  WHEN 'C'. show: 3.
ENDCASE.
*> |2|

*# sy-index of nested loops
DO 2 TIMES.
  DO 2 TIMES. show: 'inner', sy-index. ENDDO.
  show: 'outer', sy-index.
ENDDO.
*> |inner|1|
*> |inner|2|
*> |outer|1|
*> |inner|1|
*> |inner|2|
*> |outer|2|

*# DO reads its count once
DATA: count TYPE i VALUE 3, passes TYPE i.
DO count TIMES. count = count + 1. passes = passes + 1. ENDDO.
show: passes.
*> |3|

*# DO with no passes
DATA count TYPE i VALUE -1.
DO count TIMES. show: 'never'. ENDDO.
show: 'done'.
*> |done|

*# EXIT leaves the inner loop
DO 2 TIMES.
  DO.
    IF sy-index > 2. EXIT. ENDIF.
    show: sy-index.
  ENDDO.
ENDDO.
*> |1|
*> |2|
*> |1|
*> |2|

*# CONTINUE and CHECK
DO 6 TIMES.
  IF sy-index = 2. CONTINUE. ENDIF.
  CHECK sy-index MOD 2 = 0.
  show: sy-index.
ENDDO.
*> |4|
*> |6|

*# WHILE
DATA: a TYPE i VALUE 84, b TYPE i VALUE 36, rest TYPE i.
WHILE b <> 0.
  rest = a MOD b. a = b. b = rest.
  show: sy-index, a.
ENDWHILE.
*> |1|36|
*> |2|12|

*# a declaration in a loop is made once
DO 3 TIMES.
  DATA sum TYPE i VALUE 10.
  sum = sum + 1.
ENDDO.
show: sum.
*> |13|

*# an exception skips the rest of the TRY
DATA a TYPE i.
TRY.
    show: 'before'.
    a = 1 / a.
    show: 'after'.
  CATCH cx_root.
    show: 'caught'.
ENDTRY.
*> |before|
*> |caught|

*# an exception passes a CATCH of another class
DATA a TYPE i.
TRY.
    TRY. a = 1 / a. CATCH cx_sy_conversion_error. show: 'inner'. ENDTRY.
  CATCH cx_sy_arithmetic_error.
    show: 'outer'.
ENDTRY.
*> |outer|

*# an exception in a CATCH block goes outward
DATA a TYPE i.
TRY.
    TRY. a = 1 / a. CATCH cx_sy_zerodivide. a = 2 / a. ENDTRY.
  CATCH cx_sy_zerodivide.
    show: 'outer'.
ENDTRY.
*> |outer|

*# RAISE EXCEPTION
TRY.
    RAISE EXCEPTION TYPE cx_sy_zerodivide.
  CATCH cx_sy_conversion_error.
    show: 'conversion'.
  CATCH cx_sy_arithmetic_error.
    show: 'arithmetic'.
ENDTRY.
*> |arithmetic|

*# a loop goes on after a CATCH
DATA r TYPE i.
DO 3 TIMES.
  TRY. r = 6 / ( sy-index - 2 ). CATCH cx_sy_zerodivide. CONTINUE. ENDTRY.
  show: r.
ENDDO.
*> |-6|
*> |6|

*# a time and a shorter text
DATA t TYPE t VALUE '120000'.
show: xsdbool( t = '12' ), xsdbool( t = '1230' ).
*! A time is cut to the length of the text that it is compared with, if only zeros are lost.
*> |X||

*# a NUMC is blank
DATA n TYPE n LENGTH 3.
show: xsdbool( n = space ), xsdbool( n = '' ).
*! The comparison type of n and c is p, and blanks alone are zero.
*> |X|X|
