LOOP AT result_package ASSIGNING FIELD-SYMBOL(<r>).
  CASE <r>-kind.
    WHEN 'print'.
      <r>-text = |{ <r>-text }\t|.
      REPLACE ALL OCCURRENCES OF REGEX '[^[:print:]]|#' IN <r>-text WITH ''.
    WHEN 'words'.
      REPLACE ALL OCCURRENCES OF REGEX '\w+' IN <r>-text WITH 'w'.
    WHEN 'cases'.
      REPLACE ALL OCCURRENCES OF REGEX '\l' IN <r>-text WITH 'x'.
      REPLACE ALL OCCURRENCES OF REGEX '[[:upper:]]' IN <r>-text WITH 'X'.
    WHEN 'longest'.
      REPLACE REGEX 'a|ab' IN <r>-text WITH '-'.
    WHEN 'first'.
      REPLACE PCRE 'a|ab' IN <r>-text WITH '-'.
    WHEN 'blanks'.
      REPLACE PCRE 'a b # both letters' IN <r>-text WITH '1'.
      REPLACE PCRE '(?-x)a b' IN <r>-text WITH '2'.
    WHEN 'lines'.
      REPLACE ',' IN <r>-text WITH |\n|.
      REPLACE ALL OCCURRENCES OF REGEX '^.' IN <r>-text WITH '>$0'.
      REPLACE |\n| IN <r>-text WITH ','.
    WHEN 'zeros'.
      SHIFT <r>-material LEFT DELETING LEADING '0'.
      <r>-text = <r>-material.
  ENDCASE.
ENDLOOP.
