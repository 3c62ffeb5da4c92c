result = |{ source_fields-recordmode }{ source_fields-amount }|.
