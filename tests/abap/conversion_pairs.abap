* Each elementary type is assigned to each other, but for d and t, which ABAP does not convert.

*# c to c
DATA: source TYPE c LENGTH 10, target TYPE c LENGTH 4.
source = 'abcdefgh'. target = source. show: target.
source = ' a b'. target = source. show: target.
source = 'ab  '. target = source. show: target.
*> |abcd|
*> | a b|
*> |ab|

*# c to n
DATA: source TYPE c LENGTH 10, target TYPE n LENGTH 6.
source = '4711'. target = source. show: target.
source = '12345678'. target = source. show: target.
source = ''. target = source. show: target.
*> |004711|
*> |345678|
*> |000000|

*# c to d
DATA: source TYPE c LENGTH 10, target TYPE d.
source = '20240229'. target = source. show: target.
source = '1999123199'. target = source. show: target.
*> |20240229|
*> |19991231|

*# c to t
DATA: source TYPE c LENGTH 10, target TYPE t.
source = '235959'. target = source. show: target.
source = '08150099'. target = source. show: target.
*> |235959|
*> |081500|

*# c to string
DATA: source TYPE c LENGTH 10, target TYPE string.
source = 'abc  '. target = source. show: target.
source = '  x'. target = source. show: target.
source = ''. target = source. show: target.
*> |abc|
*> |  x|
*> ||

*# c to i
DATA: source TYPE c LENGTH 10, target TYPE i.
source = '42'. target = source. show: target.
source = ' 17 '. target = source. show: target.
source = '-8'. target = source. show: target.
source = '8-'. target = source. show: target.
source = ''. target = source. show: target.
*! A text may be in commercial notation, which has the sign last, and blanks alone are zero.
*> |42|
*> |17|
*> |-8|
*> |-8|
*> |0|

*# c to int8
DATA: source TYPE c LENGTH 10, target TYPE int8.
source = '9876543210'. target = source. show: target.
source = '-5'. target = source. show: target.
source = ''. target = source. show: target.
*> |9876543210|
*> |-5|
*> |0|

*# c to p
DATA: source TYPE c LENGTH 10, target TYPE p LENGTH 8 DECIMALS 2.
source = '12.345'. target = source. show: target.
source = '-0.5'. target = source. show: target.
source = '7.25-'. target = source. show: target.
source = ' 3'. target = source. show: target.
*! A text may be in commercial notation, which has the sign last, and blanks alone are zero.
*> |12.35|
*> |-0.50|
*> |-7.25|
*> |3.00|

*# c to f
DATA: source TYPE c LENGTH 10, target TYPE f.
source = '0.25'. target = source. show: CONV decfloat34( target ).
source = '-1.5E2'. target = source. show: CONV decfloat34( target ).
source = '3'. target = source. show: CONV decfloat34( target ).
*> |0.25|
*> |-150|
*> |3|

*# c to decfloat34
DATA: source TYPE c LENGTH 10, target TYPE decfloat34.
source = '1.25'. target = source. show: target.
source = '-0.125'. target = source. show: target.
source = '300'. target = source. show: target.
*> |1.25|
*> |-0.125|
*> |300|

*# n to c
DATA: source TYPE n LENGTH 6, target TYPE c LENGTH 10.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |000042|
*> |987654|
*> |000000|

*# n to n
DATA: source TYPE n LENGTH 6, target TYPE n LENGTH 3.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |042|
*> |654|
*> |000|

*# n to d
DATA: source TYPE n LENGTH 8, target TYPE d.
source = '20231105'. target = source. show: target.
*> |20231105|

*# n to t
DATA: source TYPE n LENGTH 6, target TYPE t.
source = '134501'. target = source. show: target.
*> |134501|

*# n to string
DATA: source TYPE n LENGTH 6, target TYPE string.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |000042|
*> |987654|
*> |000000|

*# n to i
DATA: source TYPE n LENGTH 6, target TYPE i.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |42|
*> |987654|
*> |0|

*# n to int8
DATA: source TYPE n LENGTH 6, target TYPE int8.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |42|
*> |987654|
*> |0|

*# n to p
DATA: source TYPE n LENGTH 6, target TYPE p LENGTH 8 DECIMALS 2.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |42.00|
*> |987654.00|
*> |0.00|

*# n to f
DATA: source TYPE n LENGTH 6, target TYPE f.
source = '000042'. target = source. show: CONV decfloat34( target ).
source = '987654'. target = source. show: CONV decfloat34( target ).
source = '000000'. target = source. show: CONV decfloat34( target ).
*> |42|
*> |987654|
*> |0|

*# n to decfloat34
DATA: source TYPE n LENGTH 6, target TYPE decfloat34.
source = '000042'. target = source. show: target.
source = '987654'. target = source. show: target.
source = '000000'. target = source. show: target.
*> |42|
*> |987654|
*> |0|

*# d to c
DATA: source TYPE d, target TYPE c LENGTH 10.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |20240229|
*> |19700101|
*> |99991231|

*# d to n
DATA: source TYPE d, target TYPE n LENGTH 8.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |20240229|
*> |19700101|
*> |99991231|

*# d to d
DATA: source TYPE d, target TYPE d.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |20240229|
*> |19700101|
*> |99991231|

*# d to string
DATA: source TYPE d, target TYPE string.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |20240229|
*> |19700101|
*> |99991231|

*# d to i
DATA: source TYPE d, target TYPE i.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |738946|
*> |719164|
*> |3652060|

*# d to int8
DATA: source TYPE d, target TYPE int8.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |738946|
*> |719164|
*> |3652060|

*# d to p
DATA: source TYPE d, target TYPE p LENGTH 8 DECIMALS 2.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |738946.00|
*> |719164.00|
*> |3652060.00|

*# d to f
DATA: source TYPE d, target TYPE f.
source = '20240229'. target = source. show: CONV decfloat34( target ).
source = '19700101'. target = source. show: CONV decfloat34( target ).
source = '99991231'. target = source. show: CONV decfloat34( target ).
*> |738946|
*> |719164|
*> |3652060|

*# d to decfloat34
DATA: source TYPE d, target TYPE decfloat34.
source = '20240229'. target = source. show: target.
source = '19700101'. target = source. show: target.
source = '99991231'. target = source. show: target.
*> |738946|
*> |719164|
*> |3652060|

*# t to c
DATA: source TYPE t, target TYPE c LENGTH 10.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |000001|
*> |123456|
*> |235959|

*# t to n
DATA: source TYPE t, target TYPE n LENGTH 6.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |000001|
*> |123456|
*> |235959|

*# t to t
DATA: source TYPE t, target TYPE t.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |000001|
*> |123456|
*> |235959|

*# t to string
DATA: source TYPE t, target TYPE string.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |000001|
*> |123456|
*> |235959|

*# t to i
DATA: source TYPE t, target TYPE i.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |1|
*> |45296|
*> |86399|

*# t to int8
DATA: source TYPE t, target TYPE int8.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |1|
*> |45296|
*> |86399|

*# t to p
DATA: source TYPE t, target TYPE p LENGTH 8 DECIMALS 2.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |1.00|
*> |45296.00|
*> |86399.00|

*# t to f
DATA: source TYPE t, target TYPE f.
source = '000001'. target = source. show: CONV decfloat34( target ).
source = '123456'. target = source. show: CONV decfloat34( target ).
source = '235959'. target = source. show: CONV decfloat34( target ).
*> |1|
*> |45296|
*> |86399|

*# t to decfloat34
DATA: source TYPE t, target TYPE decfloat34.
source = '000001'. target = source. show: target.
source = '123456'. target = source. show: target.
source = '235959'. target = source. show: target.
*> |1|
*> |45296|
*> |86399|

*# string to c
DATA: source TYPE string, target TYPE c LENGTH 10.
source = `abcdefgh`. target = source. show: target.
source = ` a b`. target = source. show: target.
source = `ab  `. target = source. show: target.
*> |abcdefgh|
*> | a b|
*> |ab|

*# string to n
DATA: source TYPE string, target TYPE n LENGTH 6.
source = `4711`. target = source. show: target.
source = `12345678`. target = source. show: target.
source = ``. target = source. show: target.
*> |004711|
*> |345678|
*> |000000|

*# string to d
DATA: source TYPE string, target TYPE d.
source = `20240229`. target = source. show: target.
source = `1999123199`. target = source. show: target.
*> |20240229|
*> |19991231|

*# string to t
DATA: source TYPE string, target TYPE t.
source = `235959`. target = source. show: target.
source = `08150099`. target = source. show: target.
*> |235959|
*> |081500|

*# string to string
DATA: source TYPE string, target TYPE string.
source = `abc  `. target = source. show: target.
source = `  x`. target = source. show: target.
source = ``. target = source. show: target.
*> |abc  |
*> |  x|
*> ||

*# string to i
DATA: source TYPE string, target TYPE i.
source = `42`. target = source. show: target.
source = ` 17 `. target = source. show: target.
source = `-8`. target = source. show: target.
source = `8-`. target = source. show: target.
source = ``. target = source. show: target.
*> |42|
*> |17|
*> |-8|
*> |-8|
*> |0|

*# string to int8
DATA: source TYPE string, target TYPE int8.
source = `9876543210`. target = source. show: target.
source = `-5`. target = source. show: target.
source = ``. target = source. show: target.
*> |9876543210|
*> |-5|
*> |0|

*# string to p
DATA: source TYPE string, target TYPE p LENGTH 8 DECIMALS 2.
source = `12.345`. target = source. show: target.
source = `-0.5`. target = source. show: target.
source = `7.25-`. target = source. show: target.
source = ` 3`. target = source. show: target.
*! A text may be in commercial notation, which has the sign last, and blanks alone are zero.
*> |12.35|
*> |-0.50|
*> |-7.25|
*> |3.00|

*# string to f
DATA: source TYPE string, target TYPE f.
source = `0.25`. target = source. show: CONV decfloat34( target ).
source = `-1.5E2`. target = source. show: CONV decfloat34( target ).
source = `3`. target = source. show: CONV decfloat34( target ).
*> |0.25|
*> |-150|
*> |3|

*# string to decfloat34
DATA: source TYPE string, target TYPE decfloat34.
source = `1.25`. target = source. show: target.
source = `-0.125`. target = source. show: target.
source = `300`. target = source. show: target.
*> |1.25|
*> |-0.125|
*> |300|

*# i to c
DATA: source TYPE i, target TYPE c LENGTH 10.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*> |        7|
*> |     4711-|
*> |        0|

*# i to n
DATA: source TYPE i, target TYPE n LENGTH 6.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*! A number is rounded, and its absolute value goes to an n field.
*> |000007|
*> |004711|
*> |000000|

*# i to d
DATA: source TYPE i, target TYPE d.
source = 738946. target = source. show: target.
source = 730120. target = source. show: target.
source = 0. target = source. show: target.
*> |20240229|
*> |19991231|
*> |00000000|

*# i to t
DATA: source TYPE i, target TYPE t.
source = 45296. target = source. show: target.
source = 86399. target = source. show: target.
source = 0. target = source. show: target.
*> |123456|
*> |235959|
*> |000000|

*# i to string
DATA: source TYPE i, target TYPE string.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*> |7 |
*> |4711-|
*> |0 |

*# i to i
DATA: source TYPE i, target TYPE i.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*> |7|
*> |-4711|
*> |0|

*# i to int8
DATA: source TYPE i, target TYPE int8.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*> |7|
*> |-4711|
*> |0|

*# i to p
DATA: source TYPE i, target TYPE p LENGTH 8 DECIMALS 2.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*> |7.00|
*> |-4711.00|
*> |0.00|

*# i to f
DATA: source TYPE i, target TYPE f.
source = 7. target = source. show: CONV decfloat34( target ).
source = -4711. target = source. show: CONV decfloat34( target ).
source = 0. target = source. show: CONV decfloat34( target ).
*> |7|
*> |-4711|
*> |0|

*# i to decfloat34
DATA: source TYPE i, target TYPE decfloat34.
source = 7. target = source. show: target.
source = -4711. target = source. show: target.
source = 0. target = source. show: target.
*> |7|
*> |-4711|
*> |0|

*# int8 to c
DATA: source TYPE int8, target TYPE c LENGTH 10.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*! An integer or p goes to a c field flush right, with its decimals, and the last place is the sign's.
*> |   123456|
*> |        9-|
*> |        0|

*# int8 to n
DATA: source TYPE int8, target TYPE n LENGTH 6.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*! A number is rounded, and its absolute value goes to an n field.
*> |123456|
*> |000009|
*> |000000|

*# int8 to d
DATA: source TYPE int8, target TYPE d.
source = 738946. target = source. show: target.
source = 3652060. target = source. show: target.
*! An integer is a count of days since 00010101.
*> |20240229|
*> |99991231|

*# int8 to t
DATA: source TYPE int8, target TYPE t.
source = 3600. target = source. show: target.
source = 59. target = source. show: target.
*! An integer is a count of seconds since midnight.
*> |010000|
*> |000059|

*# int8 to string
DATA: source TYPE int8, target TYPE string.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*! An integer goes to a string in commercial notation: a minus or a blank comes last.
*> |123456 |
*> |9-|
*> |0 |

*# int8 to i
DATA: source TYPE int8, target TYPE i.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*> |123456|
*> |-9|
*> |0|

*# int8 to int8
DATA: source TYPE int8, target TYPE int8.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*> |123456|
*> |-9|
*> |0|

*# int8 to p
DATA: source TYPE int8, target TYPE p LENGTH 8 DECIMALS 2.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*> |123456.00|
*> |-9.00|
*> |0.00|

*# int8 to f
DATA: source TYPE int8, target TYPE f.
source = 123456. target = source. show: CONV decfloat34( target ).
source = -9. target = source. show: CONV decfloat34( target ).
source = 0. target = source. show: CONV decfloat34( target ).
*> |123456|
*> |-9|
*> |0|

*# int8 to decfloat34
DATA: source TYPE int8, target TYPE decfloat34.
source = 123456. target = source. show: target.
source = -9. target = source. show: target.
source = 0. target = source. show: target.
*> |123456|
*> |-9|
*> |0|

*# p to c
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE c LENGTH 10.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*! An integer or p goes to a c field flush right, with its decimals, and the last place is the sign's.
*> |    12.50|
*> |     3.49-|
*> |     0.05|

*# p to n
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE n LENGTH 6.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*! A number is rounded, and its absolute value goes to an n field.
*> |000013|
*> |000003|
*> |000000|

*# p to d
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE d.
source = '738946.25'. target = source. show: target.
source = '719164.75'. target = source. show: target.
*! A number is rounded to i, and is then a count of days or seconds.
*> |20240229|
*> |19700102|

*# p to t
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE t.
source = '45296.25'. target = source. show: target.
source = '59.75'. target = source. show: target.
*! A number is rounded to i, and is then a count of days or seconds.
*> |123456|
*> |000100|

*# p to string
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE string.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*> |12.50 |
*> |3.49-|
*> |0.05 |

*# p to i
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE i.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*> |13|
*> |-3|
*> |0|

*# p to int8
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE int8.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*> |13|
*> |-3|
*> |0|

*# p to p
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE p LENGTH 8 DECIMALS 1.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*> |12.5|
*> |-3.5|
*> |0.1|

*# p to f
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE f.
source = '12.50'. target = source. show: CONV decfloat34( target ).
source = '-3.49'. target = source. show: CONV decfloat34( target ).
source = '0.05'. target = source. show: CONV decfloat34( target ).
*> |12.5|
*> |-3.49|
*> |0.05|

*# p to decfloat34
DATA: source TYPE p LENGTH 8 DECIMALS 2, target TYPE decfloat34.
source = '12.50'. target = source. show: target.
source = '-3.49'. target = source. show: target.
source = '0.05'. target = source. show: target.
*> |12.5|
*> |-3.49|
*> |0.05|

*# f to c
DATA: source TYPE f, target TYPE c LENGTH 24.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*! An f goes to a c field flush right, in scientific notation with a point.
*> |  2.2500000000000000E+00|
*> | -7.5000000000000000E-01|
*> |  1.0240000000000000E+03|

*# f to n
DATA: source TYPE f, target TYPE n LENGTH 6.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*! A number is rounded, and its absolute value goes to an n field.
*> |000002|
*> |000001|
*> |001024|

*# f to d
DATA: source TYPE f, target TYPE d.
source = '738946.25'. target = source. show: target.
source = '719164.75'. target = source. show: target.
*> |20240229|
*> |19700102|

*# f to t
DATA: source TYPE f, target TYPE t.
source = '45296.25'. target = source. show: target.
source = '59.75'. target = source. show: target.
*> |123456|
*> |000100|

*# f to string
DATA: source TYPE f, target TYPE string.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*> |2.2500000000000000E+00|
*> |-7.5000000000000000E-01|
*> |1.0240000000000000E+03|

*# f to i
DATA: source TYPE f, target TYPE i.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*> |2|
*> |-1|
*> |1024|

*# f to int8
DATA: source TYPE f, target TYPE int8.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*> |2|
*> |-1|
*> |1024|

*# f to p
DATA: source TYPE f, target TYPE p LENGTH 8 DECIMALS 2.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*> |2.25|
*> |-0.75|
*> |1024.00|

*# f to f
DATA: source TYPE f, target TYPE f.
source = '2.25'. target = source. show: CONV decfloat34( target ).
source = '-0.75'. target = source. show: CONV decfloat34( target ).
source = '1024'. target = source. show: CONV decfloat34( target ).
*> |2.25|
*> |-0.75|
*> |1024|

*# f to decfloat34
DATA: source TYPE f, target TYPE decfloat34.
source = '2.25'. target = source. show: target.
source = '-0.75'. target = source. show: target.
source = '1024'. target = source. show: target.
*> |2.25|
*> |-0.75|
*> |1024|

*# decfloat34 to c
DATA: source TYPE decfloat34, target TYPE c LENGTH 10.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*! A decfloat34 goes to a c field flush right, in mathematical notation.
*> |     2.125|
*> |     -17.6|
*> |         5|

*# decfloat34 to n
DATA: source TYPE decfloat34, target TYPE n LENGTH 6.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*! A number is rounded, and its absolute value goes to an n field.
*> |000002|
*> |000018|
*> |000005|

*# decfloat34 to d
DATA: source TYPE decfloat34, target TYPE d.
source = '738946.25'. target = source. show: target.
source = '719164.75'. target = source. show: target.
*! A number is rounded to i, and is then a count of days or seconds.
*> |20240229|
*> |19700102|

*# decfloat34 to t
DATA: source TYPE decfloat34, target TYPE t.
source = '45296.25'. target = source. show: target.
source = '59.75'. target = source. show: target.
*! A number is rounded to i, and is then a count of days or seconds.
*> |123456|
*> |000100|

*# decfloat34 to string
DATA: source TYPE decfloat34, target TYPE string.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*! Mathematical notation has a point, not a comma.
*> |2.125|
*> |-17.6|
*> |5|

*# decfloat34 to i
DATA: source TYPE decfloat34, target TYPE i.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*> |2|
*> |-18|
*> |5|

*# decfloat34 to int8
DATA: source TYPE decfloat34, target TYPE int8.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*> |2|
*> |-18|
*> |5|

*# decfloat34 to p
DATA: source TYPE decfloat34, target TYPE p LENGTH 8 DECIMALS 2.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*> |2.13|
*> |-17.60|
*> |5.00|

*# decfloat34 to f
DATA: source TYPE decfloat34, target TYPE f.
source = '2.125'. target = source. show: CONV decfloat34( target ).
source = '-17.6'. target = source. show: CONV decfloat34( target ).
source = '5'. target = source. show: CONV decfloat34( target ).
*> |2.125|
*> |-17.6|
*> |5|

*# decfloat34 to decfloat34
DATA: source TYPE decfloat34, target TYPE decfloat34.
source = '2.125'. target = source. show: target.
source = '-17.6'. target = source. show: target.
source = '5'. target = source. show: target.
*> |2.125|
*> |-17.6|
*> |5|
