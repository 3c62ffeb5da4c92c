TYPES: BEGIN OF ty_pair, name TYPE c LENGTH 1, other TYPE c LENGTH 1, END OF ty_pair.
DATA: lt_sorted TYPE SORTED TABLE OF ty_pair WITH UNIQUE KEY name,
      lt_hashed TYPE HASHED TABLE OF ty_pair WITH UNIQUE KEY name.
lt_sorted = VALUE #( ( name = 'A' ) ).
lt_hashed = lt_sorted.
CASE source_fields-way.
  WHEN 1.
    lt_sorted[ 1 ]-name = 'Z'.
  WHEN 2.
    LOOP AT lt_hashed ASSIGNING FIELD-SYMBOL(<pair>).
      <pair>-name = 'Z'.
    ENDLOOP.
  WHEN 3.
    MODIFY lt_sorted FROM VALUE #( name = 'Z' ) INDEX 1.
  WHEN 4.
    MODIFY lt_sorted FROM VALUE #( name = 'A' other = 'Z' ) INDEX 1.
ENDCASE.
result = lt_sorted[ 1 ]-other.
