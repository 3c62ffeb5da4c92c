* Truncation, rounding, signs and overflow in assignments.

*# initial values
DATA: c TYPE c LENGTH 3, n TYPE n LENGTH 3, d TYPE d, t TYPE t, s TYPE string, i TYPE i, p TYPE p DECIMALS 2.
show: c, n, d, t, s, i, p.
*> ||000|00000000|000000||0|0.00|

*# lengths in the old spelling
DATA: c(3), n(4) TYPE n, p(3) TYPE p DECIMALS 1, one.
c = 'abcdef'. n = 12. p = '3.14'. one = 'xyz'.
show: c, n, p, one.
*> |abc|0012|3.1|x|

*# text is rounded half up to i
DATA i TYPE i.
i = '0.5'. show: i.
i = '1.49'. show: i.
i = '2.5'. show: i.
*> |1|
*> |1|
*> |3|

*# negative text is rounded away from zero
DATA i TYPE i.
i = '-0.5'. show: i.
i = '2.5-'. show: i.
*> |-1|
*> |-3|

*# p is rounded to fewer decimals
DATA: wide TYPE p DECIMALS 4, narrow TYPE p DECIMALS 2.
wide = '1.0050'. narrow = wide. show: narrow.
wide = '-1.0050'. narrow = wide. show: narrow.
wide = '9.9999'. narrow = wide. show: narrow.
*> |1.01|
*> |-1.01|
*> |10.00|

*# p without decimals
DATA p TYPE p.
p = '2.5'. show: p.
p = '-7.49'. show: p.
*> |3|
*> |-7|

*# p keeps 31 digits
DATA p TYPE p LENGTH 16 DECIMALS 4.
p = '123456789012345678901234567.8912'.
show: p.
*> |123456789012345678901234567.8912|

*# a small negative p rounds to zero
DATA p TYPE p DECIMALS 1.
p = '-0.04'.
show: p.
*> |0.0|

*# a plus sign
DATA: i TYPE i, p TYPE p DECIMALS 1.
i = '+12'. p = '+1.5'.
show: i, p.
*> |12|1.5|

*# a point with no digit before it
DATA p TYPE p DECIMALS 2.
p = '.5'.
show: p.
*> |0.50|

*# letters are no number
DATA: i TYPE i VALUE 3, c TYPE c LENGTH 5 VALUE 'abc'.
TRY. i = c. CATCH cx_sy_conversion_no_number. show: 'no number'. ENDTRY.
*> |no number|

*# a decimal comma is no number
DATA: p TYPE p DECIMALS 2, s TYPE string VALUE `1,50`.
TRY. p = s. CATCH cx_sy_conversion_no_number. show: 'no number'. ENDTRY.
*> |no number|

*# a blank between digits is no number
DATA: i TYPE i, s TYPE string VALUE `1 000`.
TRY. i = s. show: i. CATCH cx_sy_conversion_error. show: 'no number'. ENDTRY.
*> |no number|

*# text overflows i
DATA: i TYPE i, s TYPE string VALUE `2147483648`.
TRY. i = s. show: i. CATCH cx_sy_conversion_overflow. show: 'overflow'. ENDTRY.
*! A number outside the target's range raises CX_SY_CONVERSION_OVERFLOW.
*> |overflow|

*# int8 overflows i
DATA: i TYPE i, big TYPE int8 VALUE 2147483647.
i = big. show: i.
big = big + 1.
TRY. i = big. show: i. CATCH cx_sy_conversion_overflow. show: 'overflow'. ENDTRY.
*! A number outside the target's range raises CX_SY_CONVERSION_OVERFLOW.
*> |2147483647|
*> |overflow|

*# i overflows p
DATA: p TYPE p LENGTH 2, i TYPE i VALUE 999.
p = i. show: p.
i = 1000.
TRY. p = i. show: p. CATCH cx_sy_conversion_overflow. show: 'overflow'. ENDTRY.
*> |999|
*> |overflow|

*# rounding overflows p
DATA: p TYPE p LENGTH 2 DECIMALS 1, s TYPE string VALUE `99.95`.
TRY. p = s. show: p. CATCH cx_sy_conversion_overflow. show: 'overflow'. ENDTRY.
*> |overflow|

*# the ends of i and int8
DATA: i TYPE i, big TYPE int8.
i = -2147483648. big = '9223372036854775807'.
show: i, big.
*> |-2147483648|9223372036854775807|

*# a number fills a c field without its sign's place
DATA: c TYPE c LENGTH 3, i TYPE i VALUE 123.
c = i.
show: c.
*> |123|

*# a number too long for a c field
DATA: c TYPE c LENGTH 3, i TYPE i VALUE 12345.
c = i. show: c.
i = -123. c = i. show: c.
*! It is cut on the left, and the first place gets an asterisk.
*> |*45|
*> |*3-|

*# n keeps only digits
DATA n TYPE n LENGTH 6.
n = 'A1-B2 3'. show: n.
n = '-12.5'. show: n.
*! The digits of a text go to an n field, and all other characters are ignored.
*> |000123|
*> |000125|

*# n keeps the last digits of a number
DATA: n TYPE n LENGTH 2, i TYPE i VALUE 2024.
n = i.
show: n.
*> |24|

*# n to a shorter c keeps the first digits
DATA: n TYPE n LENGTH 6 VALUE '001234', c TYPE c LENGTH 4.
c = n.
show: c.
*> |0012|

*# a long n
DATA: n TYPE n LENGTH 24, s TYPE string.
n = '12345678901234567890'. s = n.
show: s.
*! All digits of a text go to an n field.
*> |000012345678901234567890|

*# a date's month by a shorter c field
DATA: d TYPE d VALUE '20240315', month TYPE c LENGTH 6.
month = d.
show: month.
*> |202403|

*# a date's month by a shorter n field
DATA: d TYPE d VALUE '20240315', month TYPE n LENGTH 6.
month = d.
show: month.
*! A date or time goes to an n field flush left, and is cut or filled with zeros on the right.
*> |202403|

*# a time's hour by a shorter n field
DATA: t TYPE t VALUE '174501', hour TYPE n LENGTH 2.
hour = t.
show: hour.
*! A date or time goes to an n field flush left, and is cut or filled with zeros on the right.
*> |17|

*# a date holds any text
DATA d TYPE d.
d = '2024ABCD'. show: d.
d = '20240231'. show: d.
*> |2024ABCD|
*> |20240231|

*# an invalid date is the number 0
DATA: d TYPE d VALUE '20240231', i TYPE i.
i = d.
show: i.
*! An invalid date is converted to 0.
*> |0|

*# the initial date is the number 0
DATA: d TYPE d, i TYPE i VALUE 5.
i = d.
show: i.
*> |0|

*# the days that the Gregorian calendar left out
DATA: d TYPE d, i TYPE i VALUE 577736.
d = i. show: d.
i = i + 1. d = i. show: d.
*> |15821004|
*> |15821015|

*# a negative number is the initial date
DATA: d TYPE d VALUE '20240101', i TYPE i VALUE -5.
d = i.
show: d.
*> |00000000|

*# seconds beyond a day
DATA: t TYPE t, i TYPE i VALUE 90061.
t = i.
show: t.
*> |010101|

*# a short string to a time
DATA: t TYPE t, s TYPE string VALUE `12`.
t = s.
show: t.
*> |120000|

*# an empty string to a date and a time
DATA: d TYPE d VALUE '20240101', t TYPE t VALUE '101010', s TYPE string.
d = s. t = s.
show: d, t.
*> |00000000|000000|

*# a string keeps trailing blanks and a c field does not
DATA: c TYPE c LENGTH 5, s TYPE string VALUE `ab  `.
c = s. show: strlen( s ), strlen( c ).
s = c. show: strlen( s ).
*> |4|2|
*> |2|

*# f is rounded to p
DATA: f TYPE f, p TYPE p DECIMALS 2.
f = '0.1'. p = f. show: p.
f = '1234.5678'. p = f. show: p.
*> |0.10|
*> |1234.57|

*# f is rounded half up to i
DATA: f TYPE f, i TYPE i.
f = '2.5'. i = f. show: i.
f = '-2.5'. i = f. show: i.
*> |3|
*> |-3|

*# scientific notation to decfloat34
DATA: x TYPE decfloat34, s TYPE string VALUE `1.5E3`.
x = s. show: x.
s = `25E-2`. x = s. show: x.
*> |1500|
*> |0.25|

*# a chain of assignments converts at each step
DATA: c TYPE c LENGTH 4 VALUE '3.7', i TYPE i, p TYPE p DECIMALS 1.
p = i = c.
show: i, p.
*> |4|4.0|

*# MOVE
DATA: n TYPE n LENGTH 4, s TYPE string.
MOVE 42 TO n. MOVE n TO s.
show: n, s.
*> |0042|0042|

*# UNPACK
DATA: c TYPE c LENGTH 8, from TYPE c LENGTH 5 VALUE '123'.
UNPACK from TO c.
show: c.
*> |00000123|

*# CLEAR
DATA: n TYPE n LENGTH 2 VALUE 7, d TYPE d VALUE '20200101', t TYPE t VALUE '120000', p TYPE p DECIMALS 1 VALUE '1.5'.
CLEAR: n, d, t, p.
show: n, d, t, p.
*> |00|00000000|000000|0.0|

*# constants are converted once
CONSTANTS: rate TYPE p DECIMALS 2 VALUE '0.195', code TYPE n LENGTH 3 VALUE 5, word TYPE c LENGTH 2 VALUE 'abc'.
show: rate, code, word.
*> |0.20|005|ab|

*# LIKE takes the type and not the value
DATA first TYPE p DECIMALS 3 VALUE '1.5'.
DATA second LIKE first.
show: first, second.
*> |1.500|0.000|

*# a date to a longer n field
DATA: d TYPE d VALUE '20240315', n TYPE n LENGTH 10.
n = d.
show: n.
*! A date or time goes to an n field flush left, and is cut or filled with zeros on the right.
*> |2024031500|

*# a decfloat34 too long for an n field
DATA: x TYPE decfloat34 VALUE 1234, n TYPE n LENGTH 3.
TRY. n = x. show: n. CATCH cx_sy_conversion_overflow. show: 'overflow'. ENDTRY.
*! A decfloat34 that does not fit an n field raises CX_SY_CONVERSION_OVERFLOW.
*> |overflow|

*# a blank ends the text of an f
DATA: f TYPE f, p TYPE p DECIMALS 1, s TYPE string VALUE `1.5 kg`.
f = s. p = f.
show: p.
*! The first blank behind a number ends it, for an f.
*> |1.5|
