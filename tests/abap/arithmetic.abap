* Calculation types, operators, numeric functions, and arithmetic on dates, times and NUMC.

*# precedence
DATA: a TYPE i VALUE 2, r TYPE i.
r = a + 3 * 4. show: r.
r = ( a + 3 ) * 4. show: r.
r = 20 - a - 3. show: r.
*> |14|
*> |20|
*> |15|

*# an integer quotient is rounded
DATA: a TYPE i VALUE 7, r TYPE i.
r = a / 2. show: r.
r = a / 3. show: r.
r = - a / 2. show: r.
*> |4|
*> |2|
*> |-4|

*# each step of an integer calculation is rounded
DATA: a TYPE i VALUE 1, r TYPE i.
r = a / 3 + a / 3 + a / 3. show: r.
r = 10 / 4 * 4 * a. show: r.
*! With the calculation type i, each interim result is rounded to an integer.
*> |0|
*> |12|

*# a p target makes the calculation p
DATA: a TYPE i VALUE 10, p TYPE p DECIMALS 2.
p = a / 4. show: p.
p = a / 3 * 3. show: p.
*> |2.50|
*> |10.00|

*# a p operand makes the calculation p
DATA: a TYPE p VALUE 10, r TYPE i.
r = a / 4 * 4.
show: r.
*> |10|

*# a text operand makes the calculation p
DATA: a TYPE i VALUE 10, r TYPE i.
r = a * '0.26'.
show: r.
*> |3|

*# an f target makes the calculation f
DATA: a TYPE i VALUE 1, f TYPE f, p TYPE p DECIMALS 3.
f = a / 8. p = f.
show: p.
*> |0.125|

*# DIV and MOD of positive numbers
DATA: a TYPE i VALUE 17, b TYPE i VALUE 5.
show: a DIV b, a MOD b.
*> |3|2|

*# DIV and MOD of a negative dividend
DATA: a TYPE i VALUE -7, q TYPE i, r TYPE i.
q = a DIV 3. r = a MOD 3.
show: q, r.
*> |-3|2|

*# DIV and MOD by a negative divisor
DATA: a TYPE i VALUE 7, b TYPE i VALUE -3, q TYPE i, r TYPE i.
q = a DIV b. r = a MOD b. show: q, r.
a = -7. q = a DIV b. r = a MOD b. show: q, r.
*> |-2|1|
*> |3|2|

*# DIV and MOD with decimals
DATA: a TYPE p DECIMALS 2 VALUE '7.50', q TYPE p DECIMALS 2, r TYPE p DECIMALS 2.
q = a DIV 2. r = a MOD 2.
show: q, r.
*! DIV times the divisor, plus MOD, is the dividend.
*> |3.00|1.50|

*# DIV and MOD of f
DATA: a TYPE f VALUE '-7.5', q TYPE p DECIMALS 1, r TYPE p DECIMALS 1.
q = a DIV 2. r = a MOD 2.
show: q, r.
*> |-4.0|0.5|

*# zero by zero is zero
DATA: a TYPE i, r TYPE i VALUE 9, p TYPE p DECIMALS 1.
r = a / a. show: r.
r = a DIV a. show: r.
r = a MOD a. show: r.
p = p / p. show: p.
*> |0|
*> |0|
*> |0|
*> |0.0|

*# division by zero
DATA: a TYPE i, r TYPE i VALUE 9.
TRY. r = 1 / a. CATCH cx_sy_zerodivide. show: 'quotient', r. ENDTRY.
TRY. r = 1 DIV a. CATCH cx_sy_zerodivide. show: 'div'. ENDTRY.
TRY. r = 1 MOD a. CATCH cx_sy_zerodivide. show: 'mod'. ENDTRY.
*> |quotient|9|
*> |div|
*> |mod|

*# division of p and f by zero
DATA: p TYPE p DECIMALS 2, f TYPE f.
TRY. p = 5 / p. CATCH cx_sy_zerodivide. show: 'p'. ENDTRY.
TRY. f = 5 / f. CATCH cx_sy_arithmetic_error. show: 'f'. ENDTRY.
*> |p|
*> |f|

*# a sum overflows i
DATA a TYPE i VALUE 2147483647.
TRY. a = a + 1. show: a. CATCH cx_sy_arithmetic_overflow. show: 'overflow'. ENDTRY.
*! An interim result outside the calculation type raises CX_SY_ARITHMETIC_OVERFLOW.
*> |overflow|

*# an int8 target holds a large product
DATA: a TYPE i VALUE 2000000000, r TYPE int8.
r = a * 4.
show: r.
*> |8000000000|

*# int8 keeps all its digits
DATA a TYPE int8 VALUE '9007199254740993'.
a = a + 2. show: a.
a = a DIV 10. show: a.
*> |9007199254740995|
*> |900719925474099|

*# int8 overflows
DATA a TYPE int8 VALUE '9223372036854775807'.
TRY. a = a + 1. show: a. CATCH cx_sy_arithmetic_overflow. show: 'overflow'. ENDTRY.
*! An interim result outside the calculation type raises CX_SY_ARITHMETIC_OVERFLOW.
*> |overflow|

*# an int8 quotient is rounded
DATA: a TYPE int8 VALUE 11, b TYPE int8 VALUE 4.
a = a / b.
show: a.
*> |3|

*# a result too large for its p target
DATA: p TYPE p LENGTH 2 VALUE 999.
TRY. p = p + 1. show: p. CATCH cx_sy_arithmetic_overflow cx_sy_conversion_overflow. show: 'overflow'. ENDTRY.
*> |overflow|

*# tenths add up exactly in p
DATA p TYPE p DECIMALS 2.
DO 10 TIMES. p = p + '0.1'. ENDDO.
show: p.
*> |1.00|

*# a price with tax
DATA: net TYPE p DECIMALS 2 VALUE '19.99', rate TYPE p DECIMALS 3 VALUE '0.190', gross TYPE p DECIMALS 2.
gross = net * ( 1 + rate ).
show: gross.
*> |23.79|

*# a share in percent
DATA: part TYPE p DECIMALS 2 VALUE '33.33', whole TYPE p DECIMALS 2 VALUE '271.80', share TYPE p DECIMALS 4.
share = part / whole * 100.
show: share.
*> |12.2627|

*# the last share takes the rest
DATA: total TYPE p DECIMALS 2 VALUE 1000, share TYPE p DECIMALS 2, rest TYPE p DECIMALS 2.
share = total / 12. rest = total - 11 * share.
show: share, rest.
*> |83.33|83.37|

*# a product of wide p fields
DATA: a TYPE p LENGTH 16 DECIMALS 14 VALUE '1.5', b TYPE p LENGTH 16 DECIMALS 14 VALUE '2.25', r TYPE p DECIMALS 4.
r = a * b * a * b.
show: r.
*> |11.3906|

*# a quotient with 14 decimals
DATA: a TYPE p VALUE 2, r TYPE p LENGTH 16 DECIMALS 14.
r = a / 3.
show: r.
*> |0.66666666666667|

*# decfloat34 is exact
DATA: a TYPE decfloat34 VALUE '0.1', r TYPE decfloat34.
r = a + a + a.
show: r.
*> |0.3|

*# a decfloat34 quotient
DATA: a TYPE decfloat34 VALUE 1, r TYPE decfloat34.
r = a / 8. show: r.
r = a / 3. show: r.
*> |0.125|
*> |0.3333333333333333333333333333333333|

*# powers
DATA: a TYPE i VALUE 2, r TYPE i, p TYPE p DECIMALS 3.
r = a ** 10. show: r.
p = a ** -2. show: p.
*> |1024|
*> |0.250|

*# powers bind from the right
DATA: a TYPE i VALUE 2, r TYPE i.
r = a ** 3 ** 2.
show: r.
*! ** is worked out from right to left.
*> |512|

*# ipow
DATA: a TYPE i VALUE 3, r TYPE i.
r = ipow( base = a exp = 4 ).
show: r.
*> |81|

*# roots and logarithms
DATA: f TYPE f VALUE 2, p TYPE p DECIMALS 4.
p = sqrt( f ). show: p.
p = log( f ). show: p.
p = exp( f ). show: p.
*> |1.4142|
*> |0.6931|
*> |7.3891|

*# log10 and trigonometry
DATA: f TYPE f VALUE 1000, p TYPE p DECIMALS 4.
p = log10( f ). show: p.
f = 1.
p = sin( f ). show: p.
p = cos( f ). show: p.
*> |3.0000|
*> |0.8415|
*> |0.5403|

*# the root of a negative number
DATA f TYPE f VALUE -1.
TRY. f = sqrt( f ). show: 'a root'. CATCH cx_sy_arg_out_of_domain. show: 'none'. ENDTRY.
*! An argument outside the function's domain raises CX_SY_ARG_OUT_OF_DOMAIN.
*> |none|

*# abs and sign
DATA: a TYPE i VALUE -4, p TYPE p DECIMALS 2 VALUE '-1.25', r TYPE i.
r = sign( p ). p = abs( p ).
show: abs( a ), sign( a ), r, p.
*> |4|-1|-1|1.25|

*# ceil, floor and trunc
DATA: p TYPE p DECIMALS 2 VALUE '-2.75', up TYPE i, down TYPE i, cut TYPE i.
up = ceil( p ). down = floor( p ). cut = trunc( p ).
show: up, down, cut.
*> |-2|-3|-2|

*# frac
DATA p TYPE p DECIMALS 2 VALUE '-2.75'.
p = frac( p ).
show: p.
*> |-0.75|

*# floor of an integer quotient
DATA: a TYPE i VALUE 7, r TYPE i.
r = floor( a / 2 ).
show: r.
*> |4|

*# a quarter by ceil
DATA: month TYPE n LENGTH 2 VALUE '04', quarter TYPE n LENGTH 1.
quarter = ceil( month / 3 ).
show: quarter.
*> |2|

*# round
DATA: p TYPE p DECIMALS 3 VALUE '2.345', r TYPE p DECIMALS 3.
r = round( val = p dec = 2 ). show: r.
r = round( val = p dec = 0 ). show: r.
*> |2.350|
*> |2.000|

*# round to hundreds
DATA: a TYPE i VALUE 1250, r TYPE i.
r = round( val = a dec = -2 ).
show: r.
*> |1300|

*# nmin and nmax
DATA: a TYPE i VALUE 4, b TYPE i VALUE -9.
show: nmin( val1 = a val2 = b ), nmax( val1 = a val2 = b val3 = 6 ).
*> |-9|6|

*# ADD, SUBTRACT, MULTIPLY and DIVIDE
DATA a TYPE i VALUE 10.
ADD 5 TO a. show: a.
SUBTRACT 2 FROM a. show: a.
MULTIPLY a BY 3. show: a.
DIVIDE a BY 2. show: a.
*> |15|
*> |13|
*> |39|
*> |20|

*# assignments that calculate
DATA p TYPE p DECIMALS 2 VALUE 10.
p += '0.5'. p -= 2. p *= 3. p /= 4.
show: p.
*> |6.38|

*# the right side of *= is one operand
DATA a TYPE i VALUE 3.
a *= a + 1.
show: a.
*> |12|

*# COMPUTE
DATA a TYPE i.
COMPUTE a = 6 * 7.
show: a.
*> |42|

*# a sign is turned
DATA p TYPE p DECIMALS 2 VALUE '4.20'.
p = p * -1. show: p.
p = - p. show: p.
*> |-4.20|
*> |4.20|

*# the length of a text in a calculation
DATA: s TYPE string VALUE `abcde`, r TYPE i.
r = strlen( s ) * 2 - 1.
show: r.
*> |9|

*# texts as operands
DATA: c TYPE c LENGTH 5 VALUE ' 12', s TYPE string VALUE `30`, r TYPE i.
r = c + s.
show: r.
*> |42|

*# a c field as the target of a sum
DATA: c TYPE c LENGTH 5, a TYPE i VALUE 12.
c = a + 1.
show: c.
*> |  13|

*# a string as the target of a sum
DATA: s TYPE string, a TYPE i VALUE 12.
s = a + 1.
show: s.
*> |13 |

*# NUMC counts up
DATA n TYPE n LENGTH 3 VALUE '009'.
n = n + 1. show: n.
ADD 90 TO n. show: n.
*> |010|
*> |100|

*# NUMC wraps
DATA n TYPE n LENGTH 2 VALUE '99'.
n = n + 1.
show: n.
*> |00|

*# NUMC loses its sign
DATA n TYPE n LENGTH 3 VALUE '002'.
n = n - 5.
show: n.
*! A number is rounded, and its absolute value goes to an n field.
*> |003|

*# the month before, in NUMC
DATA month TYPE n LENGTH 6 VALUE '202401'.
IF month+4(2) = '01'. month = month - 89. ELSE. month = month - 1. ENDIF.
show: month.
*> |202312|

*# the quarter of a month
DATA: d TYPE d VALUE '20240815', quarter TYPE n LENGTH 1.
quarter = ( d+4(2) - 1 ) DIV 3 + 1.
show: quarter.
*> |3|

*# days are added over a leap day
DATA d TYPE d VALUE '20240228'.
d = d + 1. show: d.
d = d + 1. show: d.
*> |20240229|
*> |20240301|

*# 1900 has no leap day
DATA d TYPE d VALUE '19000228'.
d = d + 1.
show: d.
*> |19000301|

*# days are taken off over a year's end
DATA d TYPE d VALUE '20240105'.
SUBTRACT 10 FROM d.
show: d.
*> |20231226|

*# days between dates
DATA: a TYPE d VALUE '20240301', b TYPE d VALUE '20230301', days TYPE i.
days = a - b. show: days.
days = b - a. show: days.
*> |366|
*> |-366|

*# the last day of the month before
DATA d TYPE d VALUE '20240317'.
d+6(2) = '01'. d = d - 1.
show: d.
*> |20240229|

*# the last day of a month
DATA d TYPE d VALUE '20231105'.
d+6(2) = '28'. d = d + 4. d+6(2) = '01'. d = d - 1.
show: d.
*> |20231130|

*# the year before
DATA d TYPE d VALUE '20240229'.
d(4) = d(4) - 1.
show: d.
*> |20230229|

*# the day of the week
DATA: d TYPE d VALUE '20240101', monday TYPE d VALUE '19790101', day TYPE i.
day = ( d - monday ) MOD 7 + 1.
show: day.
*> |1|

*# past the last date
DATA d TYPE d VALUE '99991231'.
d = d + 1.
show: d.
*> |00000000|

*# years between dates
DATA: a TYPE d VALUE '20240630', b TYPE d VALUE '19900115', years TYPE p DECIMALS 1.
years = ( a - b ) / 365.
show: years.
*> |34.5|

*# seconds are added over midnight
DATA t TYPE t VALUE '235930'.
t = t + 45.
show: t.
*> |000015|

*# seconds between times
DATA: a TYPE t VALUE '170000', b TYPE t VALUE '083015', seconds TYPE i.
seconds = a - b.
show: seconds.
*> |30585|

*# seconds are taken off over midnight
DATA t TYPE t VALUE '000010'.
t = t - 20.
show: t.
*> |235950|

*# an inline declaration takes the calculation type
DATA: a TYPE i VALUE 7, b TYPE i VALUE 2.
DATA(r) = a / b.
show: r.
*> |4|

*# a calculation in a template
DATA: a TYPE i VALUE 7, b TYPE i VALUE 2.
show: a * b - 20, a / b.
*! In a template, the operands alone give the calculation type.
*> |-6|4|

*# an inline declaration of abs keeps the decimals
DATA p TYPE p DECIMALS 2 VALUE '-1.25'.
DATA(size) = abs( p ).
p = size.
show: p.
*> |1.25|

*# BETWEEN shares the calculation type
DATA: a TYPE i VALUE 1, b TYPE i VALUE 4, low TYPE p DECIMALS 1 VALUE '0.2', high TYPE p DECIMALS 1 VALUE '0.3'.
show: xsdbool( a / b BETWEEN low AND high ).
*> |X|

*# a quotient by a quotient
DATA: amount TYPE p DECIMALS 2 VALUE '100.00', price TYPE p DECIMALS 2 VALUE '7.00', unit TYPE p VALUE 3, r TYPE p DECIMALS 3.
r = amount / ( price / unit ).
show: r.
*> |42.857|

*# a product of large amounts
DATA: a TYPE p LENGTH 16 DECIMALS 2 VALUE '123456789012345.67', b TYPE p LENGTH 16 DECIMALS 5 VALUE '1000.00001', r TYPE p LENGTH 16 DECIMALS 2.
r = a * b.
show: r.
*! A calculation of type p has 31 places.
*> |123456790246913560.12|

*# a quotient is compared in its calculation type
DATA: a TYPE i VALUE 3, b TYPE i VALUE 2.
show: xsdbool( a / b > '1.6' ).
*> ||

*# a time stamp is taken apart
DATA: stamp TYPE p LENGTH 8 VALUE '20240315081530', digits TYPE n LENGTH 14, d TYPE d, t TYPE t.
digits = stamp. d = digits(8). t = digits+8.
show: d, t.
*> |20240315|081530|

*# months between two NUMC months
DATA: a TYPE n LENGTH 6 VALUE '202311', b TYPE n LENGTH 6 VALUE '202502', months TYPE i.
months = ( b(4) - a(4) ) * 12 + b+4(2) - a+4(2).
show: months.
*> |15|

*# the next month of a date, by its parts
DATA d TYPE d VALUE '20240131'.
d+6(2) = '01'. d+4(2) = d+4(2) + 1.
show: d.
*! A part of a date is an n field of that length.
*> |20240201|

*# days are added from a NUMC and a p
DATA: d TYPE d VALUE '20240101', n TYPE n LENGTH 3 VALUE 30, p TYPE p VALUE 2.
d = d + n + p.
show: d.
*> |20240202|

*# a calculation with the initial date
DATA: d TYPE d, other TYPE d VALUE '20240101', days TYPE i.
days = other - d.
show: days.
*> |738887|

*# nmax of p fields
DATA: a TYPE p DECIMALS 2 VALUE '-1.25', r TYPE p DECIMALS 2.
r = nmax( val1 = a val2 = 0 ). show: r.
r = nmin( val1 = a val2 = 0 ). show: r.
*> |0.00|
*> |-1.25|

*# a literal beyond i
DATA r TYPE p LENGTH 10.
r = 10000000000 * 3.
show: r.
*> |30000000000|

*# interest on interest
DATA: rate TYPE p DECIMALS 3 VALUE '0.035', r TYPE p DECIMALS 2.
r = 1000 * ( 1 + rate ) ** 10.
show: r.
*> |1410.60|

*# an i is overflowed by abs
DATA i TYPE i VALUE -2147483648.
TRY. i = abs( i ). show: i. CATCH cx_root. show: 'overflow'. ENDTRY.
*! An interim result outside the calculation type raises CX_SY_ARITHMETIC_OVERFLOW.
*> |overflow|
