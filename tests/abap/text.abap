* Statements, functions, offsets and templates for text.

*# CONCATENATE drops the trailing blanks of fields
DATA: a TYPE c LENGTH 5 VALUE 'ab', b TYPE string VALUE `cd `, s TYPE string.
CONCATENATE a b a INTO s.
show: s.
*> |abcd ab|

*# CONCATENATE with a separator
DATA s TYPE string.
CONCATENATE 'a' 'b' 'c' INTO s SEPARATED BY space. show: s.
CONCATENATE 'a' '' 'c' INTO s SEPARATED BY '-'. show: s.
*> |a b c|
*> |a--c|

*# CONCATENATE RESPECTING BLANKS
DATA: a TYPE c LENGTH 4 VALUE 'ab', s TYPE string.
CONCATENATE a a INTO s RESPECTING BLANKS.
show: s.
*> |ab  ab  |

*# CONCATENATE into a short field
DATA c TYPE c LENGTH 4.
CONCATENATE 'abc' 'def' INTO c. show: c, sy-subrc.
CONCATENATE 'a' 'd' INTO c. show: c, sy-subrc.
*> |abcd|4|
*> |ad|0|

*# CONCATENATE makes a date
DATA: year TYPE n LENGTH 4 VALUE 2024, month TYPE n LENGTH 2 VALUE 3, d TYPE d.
CONCATENATE year month '01' INTO d.
d = d - 1.
show: d.
*> |20240229|

*# CONCATENATE makes a fiscal period
DATA: d TYPE d VALUE '20240815', period TYPE n LENGTH 7.
CONCATENATE d(4) '0' d+4(2) INTO period.
show: period.
*> |2024008|

*# CONCATENATE LINES OF
DATA: words TYPE TABLE OF string, s TYPE string.
APPEND `x` TO words. APPEND `y` TO words.
CONCATENATE LINES OF words INTO s SEPARATED BY ';'.
show: s.
*> |x;y|

*# &&
DATA: c TYPE c LENGTH 5 VALUE 'ab', n TYPE n LENGTH 3 VALUE 7, s TYPE string.
s = c && ` ` && n && ' ' && 'z'. show: s.
s &&= '!'. show: s.
*> |ab 007z|
*> |ab 007z!|

*# && with a number
DATA: i TYPE i VALUE 5, s TYPE string.
s = 'a' && i && 'b'. show: s.
i = -5. s = 'a' && i && 'b'. show: s.
*> |a5b|
*> |a-5b|

*# & joins literals
DATA s TYPE string.
s = |one | & |two|. show: s.
s = 'ab' & 'cd'. show: s.
*> |one two|
*> |abcd|

*# quotes within literals
DATA s TYPE string.
s = 'it''s'. show: s.
s = `a``b`. show: s.
*> |it's|
*> |a`b|

*# SPLIT
DATA: s TYPE string VALUE `a-b-c`, x TYPE string, y TYPE string, z TYPE string.
SPLIT s AT '-' INTO x y z.
show: x, y, z.
*> |a|b|c|

*# SPLIT leaves the rest in its last target
DATA: s TYPE string VALUE `a-b-c-d`, x TYPE string, y TYPE string.
SPLIT s AT '-' INTO x y.
show: x, y.
*> |a|b-c-d|

*# SPLIT clears targets that are left over
DATA: x TYPE string, y TYPE string VALUE `old`.
SPLIT 'a' AT '-' INTO x y.
show: x, y.
*> |a||

*# SPLIT into short fields
DATA: x TYPE c LENGTH 2, y TYPE c LENGTH 2.
SPLIT 'abc/d' AT '/' INTO x y.
show: x, y, sy-subrc.
*! If a segment is cut, sy-subrc is 4.
*> |ab|d|4|

*# SPLIT into a table
DATA: parts TYPE TABLE OF string, part TYPE string.
SPLIT `;a;;b;` AT ';' INTO TABLE parts.
LOOP AT parts INTO part. show: part. ENDLOOP.
*> ||
*> |a|
*> ||
*> |b|

*# SPLIT with inline declarations
SPLIT `one two` AT space INTO DATA(x) DATA(y).
SPLIT `1::2::3` AT '::' INTO TABLE DATA(parts).
show: x, y, lines( parts ).
*> |one|two|3|

*# CONDENSE
DATA c TYPE c LENGTH 20 VALUE '  a   b  c'.
CONDENSE c. show: c.
CONDENSE c NO-GAPS. show: c.
*> |a b c|
*> |abc|

*# CONDENSE of a number in a string
DATA: s TYPE string, i TYPE i VALUE 42.
s = i. CONDENSE s.
show: s.
*> |42|

*# TRANSLATE to a case
DATA s TYPE string VALUE `Äpfel 1a`.
TRANSLATE s TO UPPER CASE. show: s.
TRANSLATE s TO LOWER CASE. show: s.
*> |ÄPFEL 1A|
*> |äpfel 1a|

*# TRANSLATE USING
DATA s TYPE string VALUE `a.b/c`.
TRANSLATE s USING '._/ '.
show: s.
*! Trailing blanks of the mask count.
*> |a_b c|

*# TRANSLATE USING swaps
DATA s TYPE string VALUE `1.234,5`.
TRANSLATE s USING '.,,.'.
show: s.
*> |1,234.5|

*# SHIFT
DATA s TYPE string VALUE `abcdef`.
SHIFT s. show: s.
SHIFT s BY 2 PLACES LEFT. show: s.
*> |bcdef|
*> |def|

*# SHIFT RIGHT
DATA: c TYPE c LENGTH 5 VALUE 'abcde', s TYPE string VALUE `abcde`.
SHIFT c BY 2 PLACES RIGHT. SHIFT s BY 2 PLACES RIGHT.
show: c, s.
*> |  abc|  abcde|

*# SHIFT CIRCULAR
DATA s TYPE string VALUE `abcde`.
SHIFT s CIRCULAR.
show: s.
*> |bcdea|

*# SHIFT deletes leading zeros
DATA c TYPE c LENGTH 10 VALUE '0000047110'.
SHIFT c LEFT DELETING LEADING '0'.
show: c.
*> |47110|

*# SHIFT deletes leading blanks
DATA c TYPE c LENGTH 8 VALUE '   ab'.
SHIFT c LEFT DELETING LEADING space.
show: c.
*> |ab|

*# SHIFT aligns to the right
DATA c TYPE c LENGTH 6 VALUE '42'.
SHIFT c RIGHT DELETING TRAILING space. show: c.
TRANSLATE c USING ' 0'. show: c.
*> |    42|
*> |000042|

*# SHIFT UP TO
DATA s TYPE string VALUE `key=value`.
SHIFT s UP TO '='.
show: s.
*> |=value|

*# REPLACE the first
DATA s TYPE string VALUE `a-b-c`.
REPLACE '-' IN s WITH '+'. show: s, sy-subrc.
REPLACE FIRST OCCURRENCE OF 'x' IN s WITH '+'. show: s, sy-subrc.
*> |a+b-c|0|
*> |a+b-c|4|

*# REPLACE all
DATA s TYPE string VALUE `a b c`.
REPLACE ALL OCCURRENCES OF ` ` IN s WITH ``.
show: s.
*> |abc|

*# REPLACE IGNORING CASE
DATA s TYPE string VALUE `Gmbh and GMBH`.
REPLACE ALL OCCURRENCES OF 'gmbh' IN s WITH 'Ltd' IGNORING CASE.
show: s.
*> |Ltd and Ltd|

*# REPLACE with groups
DATA s TYPE string VALUE `31.12.2024`.
REPLACE REGEX '(\d+)\.(\d+)\.(\d+)' IN s WITH '$3$2$1'.
show: s.
*> |20241231|

*# REPLACE a class of characters
DATA s TYPE string VALUE `+49 (30) 12-34`.
REPLACE ALL OCCURRENCES OF REGEX '[^0-9]' IN s WITH ''.
show: s.
*> |49301234|

*# REPLACE overfills a field
DATA c TYPE c LENGTH 4 VALUE 'abcd'.
REPLACE 'b' IN c WITH 'xyz'.
show: c, sy-subrc.
*! If the result is cut, sy-subrc is 2.
*> |axyz|2|

*# REPLACE in its old form
DATA c TYPE c LENGTH 8 VALUE 'a&c'.
REPLACE '&' WITH 'b' INTO c.
show: c.
*> |abc|

*# REPLACE counts
DATA: s TYPE string VALUE `a.b.c`, count TYPE i.
REPLACE ALL OCCURRENCES OF '.' IN s WITH '' REPLACEMENT COUNT count.
show: s, count.
*> |abc|2|

*# FIND
DATA: s TYPE string VALUE `hello world`, offset TYPE i, length TYPE i.
FIND 'wor' IN s MATCH OFFSET offset MATCH LENGTH length. show: sy-subrc, offset, length.
FIND 'WOR' IN s. show: sy-subrc.
FIND 'WOR' IN s IGNORING CASE. show: sy-subrc.
*> |0|6|3|
*> |4|
*> |0|

*# FIND counts
DATA count TYPE i.
FIND ALL OCCURRENCES OF 'an' IN `banana` MATCH COUNT count.
show: count.
*> |2|

*# FIND REGEX
FIND REGEX '[0-9]+' IN `item 4711 of` MATCH OFFSET DATA(offset) MATCH LENGTH DATA(length).
show: offset, length.
*> |5|4|

*# FIND with submatches
DATA: name TYPE string, number TYPE string.
FIND REGEX '([A-Z]+)-(\d+)' IN `see DE-42.` SUBMATCHES name number.
show: name, number, sy-subrc.
*> |DE|42|0|

*# offsets and lengths
DATA c TYPE c LENGTH 8 VALUE 'abcdefgh'.
show: c(3), c+2(2), c+5.
*> |abc|cd|fgh|

*# an offset in a variable
DATA: s TYPE string VALUE `abcdef`, offset TYPE i, length TYPE i VALUE 2.
offset = strlen( s ) - length.
show: s+offset(length), s(length), s+offset.
*> |ef|ab|ef|

*# a part beyond the content of a field
DATA c TYPE c LENGTH 8 VALUE 'ab'.
show: c+4(2), xsdbool( c+4(2) IS INITIAL ).
*> ||X|

*# a part beyond the end of a string
DATA: s TYPE string VALUE `ab`, part TYPE string.
TRY. part = s+1(3). CATCH cx_sy_range_out_of_bounds. show: 'outside'. ENDTRY.
*> |outside|

*# a part is written
DATA c TYPE c LENGTH 8 VALUE 'abcdefgh'.
c+2(3) = 'X'. show: c.
c+6 = '123'. show: c.
*> |abX  fgh|
*> |abX  f12|

*# a part is written behind the content
DATA c TYPE c LENGTH 8 VALUE 'a'.
c+4(2) = 'zz'.
show: c.
*> |a   zz|

*# a part is cleared
DATA c TYPE c LENGTH 6 VALUE 'abcdef'.
CLEAR c+1(2).
show: c.
*! The transpiler fails here. A part of a c field is a c field of that length.
*> |a  def|

*# parts of a date and a time
DATA: d TYPE d VALUE '20240315', t TYPE t VALUE '081530'.
show: d(4), d+4(2), d+6, t(2), t+2(2).
*> |2024|03|15|08|15|

*# a date is put together from parts
DATA: c TYPE c LENGTH 10 VALUE '15.03.2024', d TYPE d.
d(4) = c+6(4). d+4(2) = c+3(2). d+6(2) = c(2).
show: d.
*> |20240315|

*# a part of n is written
DATA n TYPE n LENGTH 7 VALUE '2024000'.
n+4(3) = 7.
show: n.
*! A part of an n field is an n field of that length.
*> |2024007|

*# characters are walked
DATA: s TYPE string VALUE `a1b22`, digits TYPE string, at TYPE i.
DO strlen( s ) TIMES.
  at = sy-index - 1.
  IF s+at(1) CO '0123456789'. digits = digits && s+at(1). ENDIF.
ENDDO.
show: digits.
*> |122|

*# a part of varying length has no trailing blanks
DATA: c TYPE c LENGTH 6 VALUE 'ab', length TYPE i VALUE 4, s TYPE string.
s = c(length).
show: s, xsdbool( c(length) = 'ab' ).
*> |ab|X|

*# offsets count characters
DATA s TYPE string VALUE `größe`.
show: s+2(2), strlen( s ).
*> |öß|5|

*# strlen and numofchar
DATA: s TYPE string VALUE ` ab  `, c TYPE c LENGTH 9 VALUE ' ab'.
show: strlen( s ), numofchar( s ), strlen( c ).
*> |5|3|3|

*# to_upper and to_lower
DATA s TYPE string VALUE `MiXed`.
show: to_upper( s ), to_lower( s ).
*> |MIXED|mixed|

*# substring
DATA s TYPE string VALUE `abcdef`.
show: substring( val = s off = 1 len = 3 ), substring( val = s off = 4 ), substring( val = s len = 2 ).
*> |bcd|ef|ab|

*# substring_before and substring_after
DATA s TYPE string VALUE `name@example.org`.
show: substring_before( val = s sub = '@' ), substring_after( val = s sub = '@' ), substring_after( val = s sub = '#' ).
*> |name|example.org||

*# substring_from and substring_to
DATA s TYPE string VALUE `ab:cd`.
show: substring_from( val = s sub = ':' ), substring_to( val = s sub = ':' ).
*! The transpiler fails here. Both results include what was found.
*> |:cd|ab:|

*# substring_after the last occurrence
DATA s TYPE string VALUE `a/b/c`.
show: substring_after( val = s sub = '/' occ = -1 ), substring_before( val = s sub = '/' occ = 2 ).
*> |c|a/b|

*# find
DATA s TYPE string VALUE `abcabc`.
show: find( val = s sub = 'c' ), find( val = s sub = 'c' off = 3 ), find( val = s sub = 'x' ).
*> |2|5|-1|

*# find an occurrence
DATA s TYPE string VALUE `abcabc`.
show: find( val = s sub = 'b' occ = 2 ), find( val = s sub = 'a' occ = -1 ), find( val = s sub = 'a' occ = 3 ).
*> |4|3|-1|

*# count
DATA s TYPE string VALUE `a1b22c333`.
show: count( val = s sub = '3' ), count( val = s regex = '\d+' ).
*> |3|3|

*# replace
DATA s TYPE string VALUE `a-b-c`.
show: replace( val = s sub = '-' with = '+' ), replace( val = s sub = '-' with = `` occ = 0 ).
*> |a+b-c|abc|

*# replace a part
DATA s TYPE string VALUE `abcdef`.
show: replace( val = s off = 1 len = 2 with = '_' ).
*> |a_def|

*# contains and matches
DATA s TYPE string VALUE `DE123`.
show: xsdbool( contains( val = s sub = 'E1' ) ), xsdbool( contains( val = s start = 'E' ) ).
show: xsdbool( matches( val = s regex = '[A-Z]{2}\d+' ) ), xsdbool( matches( val = s regex = '\d+' ) ).
*> |X||
*> |X||

*# condense
DATA s TYPE string VALUE `  a   b `.
show: condense( s ).
*> |a b|

*# condense with other characters
DATA s TYPE string VALUE `00a  b0`.
show: condense( val = s del = '0' ), condense( val = s from = ` ` to = `` ).
*> |a b|00ab0|

*# shift_left and shift_right
DATA s TYPE string VALUE `abcde`.
show: shift_left( val = s places = 2 ), shift_left( val = `  x` ), shift_right( val = `x  ` ).
*> |cde|x|x|

*# shift_left by a substring
DATA s TYPE string VALUE `000120`.
show: shift_left( val = s sub = '0' ), shift_right( val = s sub = '0' ).
*> |120|00012|

*# repeat and reverse
DATA s TYPE string VALUE `ab`.
show: repeat( val = s occ = 3 ), repeat( val = s occ = 0 ), reverse( s ).
*> |ababab||ba|

*# segment
DATA s TYPE string VALUE `a;b;c`.
show: segment( val = s index = 2 sep = ';' ), segment( val = s index = -1 sep = ';' ).
*> |b|c|

*# insert
DATA s TYPE string VALUE `2024001`.
show: insert( val = s sub = '/' off = 4 ).
*> |2024/001|

*# concat_lines_of
DATA words TYPE TABLE OF string.
words = VALUE #( ( `a` ) ( `b` ) ( `c` ) ).
show: concat_lines_of( table = words sep = `-` ), concat_lines_of( words ).
*> |a-b-c|abc|

*# a template of several types
DATA: i TYPE i VALUE -3, p TYPE p DECIMALS 2 VALUE '-1.5', n TYPE n LENGTH 3 VALUE 4, c TYPE c LENGTH 5 VALUE 'x'.
DATA(s) = |{ i } { p } { n } { c }.|.
show: s.
*> |-3 -1.50 004 x.|

*# escapes in a template
DATA(s) = |a\{b\}\\|.
show: s, strlen( |\n\t| ).
*> |a{b}\|2|

*# WIDTH, ALIGN and PAD
DATA i TYPE i VALUE 42.
show: |{ i WIDTH = 5 }|, |{ i WIDTH = 5 ALIGN = RIGHT }|, |{ i WIDTH = 5 ALIGN = RIGHT PAD = '0' }|.
*! ALIGN = RIGHT fills on the left.
*> |42   |   42|00042|

*# WIDTH cuts nothing
DATA s TYPE string VALUE `abcdef`.
show: |{ s WIDTH = 3 }|.
*> |abcdef|

*# ALIGN = CENTER
DATA s TYPE string VALUE `ab`.
show: |{ s WIDTH = 6 ALIGN = CENTER PAD = '*' }|.
*! ALIGN = CENTER fills on both sides.
*> |**ab**|

*# a blank as PAD
DATA s TYPE string VALUE `ab`.
show: |{ s WIDTH = 4 PAD = ` ` }|.
*> |ab  |

*# DECIMALS
DATA p TYPE p DECIMALS 3 VALUE '2.346'.
show: |{ p DECIMALS = 2 }|, |{ p DECIMALS = 0 }|, |{ p DECIMALS = 5 }|.
*> |2.35|2|2.34600|

*# CASE in a template
DATA s TYPE string VALUE `aB`.
show: |{ s CASE = UPPER }|, |{ s CASE = LOWER }|.
*! CASE gives the letters that case.
*> |AB|ab|

*# SIGN
DATA: up TYPE i VALUE 5, down TYPE i VALUE -5.
show: |{ up SIGN = LEFTPLUS }|, |{ down SIGN = RIGHT }|, |{ up SIGN = RIGHTSPACE }|.
*! LEFTPLUS shows a plus, RIGHT puts a minus last, and RIGHTSPACE puts a blank last for a plus.
*> |+5|5-|5 |

*# ISO dates and times
DATA: d TYPE d VALUE '20240305', t TYPE t VALUE '070809'.
show: |{ d DATE = ISO }|, |{ t TIME = ISO }|.
*> |2024-03-05|07:08:09|

*# ALPHA = IN
DATA c TYPE c LENGTH 8 VALUE '4711'.
c = |{ c ALPHA = IN }|. show: c.
c = 'A12'. c = |{ c ALPHA = IN }|. show: c.
*> |00004711|
*> |A12|

*# ALPHA = OUT
DATA c TYPE c LENGTH 8 VALUE '00004711'.
c = |{ c ALPHA = OUT }|.
show: c.
*> |4711|

*# ALPHA takes the length of its target
DATA: s TYPE string VALUE `12`, c TYPE c LENGTH 6.
c = |{ s ALPHA = IN }|.
show: c.
*> |000012|

*# f in a template
DATA f TYPE f VALUE '1.5'.
show: f.
*! A template shows an f without trailing zeros.
*> |1.5|

*# a large and a small f in a template
DATA: large TYPE f VALUE '1E20', small TYPE f VALUE '0.0000152587890625'.
show: large, small.
*> |100000000000000000000|0.0000152587890625|

*# a field is its own source
DATA c TYPE c LENGTH 8 VALUE 'abcdef'.
c = c+2. show: c.
c+2 = c(2). show: c.
CONCATENATE c+1 c(1) INTO c. show: c.
*> |cdef|
*> |cdcd|
*> |dcdc|

*# SPLIT into its own source
DATA: s TYPE string VALUE `a,b,c`, head TYPE string.
WHILE s IS NOT INITIAL.
  SPLIT s AT ',' INTO head s.
  show: head.
ENDWHILE.
*> |a|
*> |b|
*> |c|

*# SPLIT into a table of fields
TYPES word TYPE c LENGTH 3.
DATA words TYPE TABLE OF word.
SPLIT 'ab cdefg' AT space INTO TABLE words.
show: words[ 1 ], words[ 2 ].
*> |ab|cde|

*# SPLIT into NUMC
DATA: month TYPE n LENGTH 2, year TYPE n LENGTH 4.
SPLIT '03.2024' AT '.' INTO month year.
show: year, month.
*> |2024|03|

*# a sign is moved to the front
DATA: c TYPE c LENGTH 12, p TYPE p DECIMALS 2 VALUE '-12.34', s TYPE string.
s = p.
IF s CA '-'. TRANSLATE s USING '- '. CONDENSE s NO-GAPS. CONCATENATE '-' s INTO c. ENDIF.
show: c.
*> |-12.34|

*# a number from a German text
DATA: s TYPE string VALUE `1.234,56`, p TYPE p DECIMALS 2.
REPLACE ALL OCCURRENCES OF '.' IN s WITH ''.
REPLACE ',' IN s WITH '.'.
p = s.
show: p.
*> |1234.56|

*# a text is cut at sy-fdpos
DATA c TYPE c LENGTH 12 VALUE 'Smith, John'.
IF c CS ','. c = c(sy-fdpos). ENDIF.
show: c.
*> |Smith|

*# characters outside a list are blanked
DATA: c TYPE c LENGTH 8 VALUE 'a#b!c', at TYPE i.
DO 8 TIMES.
  at = sy-index - 1.
  IF c+at(1) CN 'abc'. c+at(1) = space. ENDIF.
ENDDO.
show: c.
*> |a b c|

*# a part of a component
DATA: BEGIN OF row, code TYPE c LENGTH 6 VALUE 'DE0815', END OF row.
row-code+2(2) = '47'.
show: row-code(2), row-code+2.
*> |DE|4715|

*# a part of a date is compared
DATA d TYPE d VALUE '20241205'.
show: xsdbool( d+4(2) = '12' ), xsdbool( d+6(2) < 10 ), xsdbool( d(4) > '2023' ).
*> |X|X|X|

*# CASE on a part of a date
DATA d TYPE d VALUE '20240505'.
CASE d+4(2).
  WHEN '01' OR '02' OR '03'. show: 'first'.
  WHEN '04' OR '05' OR '06'. show: 'second'.
ENDCASE.
*> |second|

*# a date from a template
DATA: year TYPE i VALUE 2024, d TYPE d.
d = |{ year }1231|. d = d + 1.
show: d.
*> |20250101|

*# a string grows in a loop
DATA s TYPE string.
DO 2000 TIMES. s = s && 'ab'. ENDDO.
show: strlen( s ).
*> |4000|

*# functions within functions
DATA s TYPE string VALUE `  ab-cd `.
show: to_upper( substring_after( val = condense( s ) sub = '-' ) ).
*> |CD|

*# a regular expression in replace
DATA s TYPE string VALUE `000120`.
show: replace( val = s regex = '^0+' with = `` ), replace( val = s regex = '[12]' with = '#' occ = 0 ).
*> |120|000##0|

*# a text function in a statement
DATA: s TYPE string VALUE `a;b`, x TYPE string, y TYPE string.
SPLIT to_upper( s ) AT ';' INTO x y.
show: x, y.
*> |A|B|

*# SHIFT past the end
DATA: c TYPE c LENGTH 4 VALUE 'abcd', s TYPE string VALUE `ab`.
SHIFT c BY 9 PLACES. SHIFT s BY 9 PLACES.
show: c, s.
*> |||

*# DECIMALS of other types
DATA: i TYPE i VALUE 3, x TYPE decfloat34 VALUE '0.125'.
show: |{ i DECIMALS = 2 }|, |{ x DECIMALS = 2 }|.
*> |3.00|0.13|

*# submatches of a later match
DATA: key TYPE c LENGTH 3, value TYPE i.
FIND REGEX '([a-z]+)=(\d+)' IN `A, Size=12, b=3` IGNORING CASE SUBMATCHES key value.
show: key, value.
*> |Siz|12|

*# SHIFT UP TO finds nothing
DATA s TYPE string VALUE `abc`.
SHIFT s UP TO 'x'.
show: s.
*> |abc|

*# condense with signs of a regular expression
DATA s TYPE string VALUE `a^]-b`.
show: condense( val = s from = '^]-' to = '$' ).
*! Each run of the characters in `from` becomes the first character of `to`.
*> |a$b|

*# a segment that is not there
DATA s TYPE string VALUE `a;b`.
TRY. s = segment( val = s index = 3 sep = ';' ). CATCH cx_sy_strg_par_val. show: 'none'. ENDTRY.
*> |none|

*# a template goes on in the next line
DATA(i) = 1.
DATA(s) = |a{ i }| &
          |b{ i + 1 }|.
show: s.
*> |a1b2|

*# a blank c field is replaced by nothing
DATA s TYPE string VALUE `a-b`.
REPLACE '-' IN s WITH space.
show: s.
*> |ab|

*# SHIFT of a number in a c field
DATA: c TYPE c LENGTH 10, p TYPE p DECIMALS 1 VALUE '-2.5'.
c = p. SHIFT c LEFT DELETING LEADING space.
show: c.
*! An integer or p goes to a c field flush right, with its decimals, and the last place is the sign's.
*> |2.5-|

*# leading zeros are taken off a NUMC
DATA: n TYPE n LENGTH 6 VALUE 420, c TYPE c LENGTH 6.
c = n. SHIFT c LEFT DELETING LEADING '0'.
show: c, strlen( n ).
*> |420|6|

*# ALPHA of a NUMC
DATA: n TYPE n LENGTH 6 VALUE 420, c TYPE c LENGTH 10.
c = |{ n ALPHA = OUT }|. show: c.
*> |420|

*# CO on a part that ends with the content
DATA: c TYPE c LENGTH 10 VALUE '123', length TYPE i.
length = strlen( c ).
show: xsdbool( c(length) CO '0123456789' ).
length = 5. show: xsdbool( c(length) CO '0123456789' ).
*> |X|
*> ||

*# a number in a text with leading blanks to NUMC
DATA: c TYPE c LENGTH 8 VALUE '   12', n TYPE n LENGTH 4.
n = c.
show: n.
*> |0012|

*# an f of many decimals
DATA f TYPE f.
f = -2 / 3.
show: f.
*! A template shows an f with 17 digits.
*> |-0.66666666666666663|

*# a c field with blanks as a date
DATA: c TYPE c LENGTH 8, d TYPE d.
d = c.
show: xsdbool( d IS INITIAL ), xsdbool( d = space ).
*> ||X|
