// One statement of the ABAP that routines may use, after chains have been expanded and without its period.
//
// ABAP reserves no word and tells `a-b` from `a - b` by the blanks, so a name with its components, offset and length is
// one token. compiler/syntax/abap/parse.cpp lists a statement's keywords and operands in their order; only the rules
// for expressions make a tree.
grammar Abap;

options { caseInsensitive = true; }

entry: statement EOF;

statement
  : operand ('=' | '+=' | '-=' | '*=' | '/=' | '&&=') (operand '=')* expression
  | declaration | control | movement | text | table | select | call
  | ('call' 'method')? invocation
  ;

declaration
  : ('data' | 'types' | 'constants' | 'statics' | 'class-data')
    ( 'begin' 'of' name ('occurs' NUMBER)? | 'end' 'of' name
    | name typing? ('length' atom | 'decimals' atom)* ('value' ('is' 'initial' | atom))? ('occurs' NUMBER)?
      ('with' 'header' 'line')?
    )
  | 'include' ('type' | 'structure') name
  | 'field-symbols' name typing?
  | 'ranges' name 'for' name
  ;

typing
  : ('type' | 'like')
    ( ('line' 'of' | 'range' 'of' | 'ref' 'to') name ('initial' 'size' atom)?
    | ('standard' | 'sorted' | 'hashed' | 'any' | 'index')? 'table' ('of' name tableKey? ('initial' 'size' atom)?)?
    | name
    )
  ;

tableKey: 'with' ('unique' | 'non-unique')? ('default' 'key' | 'empty' 'key' | 'key' name+?);

control
  : ('if' | 'elseif' | 'while' | 'check' | 'assert' | 'case') expression
  | 'when' ('others' | operand ('or' operand)*)
  | 'do' (expression 'times')?
  | 'at' ('first' | 'last' | 'new' name | 'end' 'of' name)
  | 'catch' name+? ('into' operand)?
  | 'raise' 'exception' 'type' name
  | 'break-point' | 'break' name
  | 'else' | 'endif' | 'endcase' | 'enddo' | 'endwhile' | 'endloop' | 'endat' | 'endselect' | 'try' | 'endtry'
  | 'exit' | 'continue' | 'return'
  ;

movement
  : 'compute' operand '=' expression
  | ('move' | 'move-corresponding' | 'add' | 'unpack') operand 'to' operand
  | 'subtract' operand 'from' operand
  | ('multiply' | 'divide') operand 'by' operand
  | ('clear' | 'refresh' | 'free' | 'unassign') operand
  | 'assign' ('component' operand 'of' 'structure')? operand 'to' operand
  ;

text
  : 'concatenate' ('lines' 'of' operand | operand operand+?) 'into' operand characterMode?
    ('separated' 'by' operand)? ('respecting' 'blanks')?
  | 'split' operand 'at' operand 'into' ('table' operand | operand+?) characterMode?
  | 'condense' operand 'no-gaps'?
  | 'translate' operand ('to' ('upper' | 'lower') 'case' | 'using' operand)
  | 'shift' operand
    ( 'left' 'deleting' 'leading' operand | 'right' 'deleting' 'trailing' operand | 'up' 'to' operand 'left'?
    | ('by' operand 'places' | 'left' | 'right' | 'circular')*
    ) characterMode?
  | 'replace' search 'with' operand characterMode? caseMode? ('replacement' 'count' operand)?
  | 'replace' operand 'with' operand 'into' operand
  | 'find' search characterMode? caseMode? ('match' ('offset' | 'length' | 'count') operand)* ('submatches' operand+)?
  ;

search: ('all' 'occurrences' 'of' | 'first' 'occurrence' 'of')? ('regex' | 'pcre' | 'substring')? operand 'in' operand;
characterMode: 'in' 'character' 'mode';
caseMode: ('ignoring' | 'respecting') 'case';

table
  : 'append' (lines 'to')? operand ('assigning' operand)?
  | 'insert' (lines 'into')? ('table' operand | operand ('index' expression)?) ('assigning' operand)?
  | 'collect' (operand 'into')? operand
  | 'modify' 'table'? operand ('from' operand | 'index' expression | transporting)* where?
  | 'delete' 'adjacent' 'duplicates' 'from' operand ('comparing' ('all' 'fields' | name+))?
  | 'delete' 'table' operand ('from' operand | 'with' 'table' 'key' pair+)
  | 'delete' operand ('index' expression | bounds where?)
  | 'sort' operand ('ascending' | 'descending' | 'stable')* ('by' (name ('ascending' | 'descending')?)+)?
  | 'read' 'table' operand
    (destination | 'index' expression | 'from' operand | 'with' 'table'? 'key' pair+ | 'binary' 'search' | transporting)+
  | 'loop' 'at' operand (destination | 'transporting' 'no' 'fields')? bounds where? destination?
  | 'describe' 'table' operand ('lines' operand)?
  ;

lines: 'initial' 'line' | 'lines' 'of' operand bounds | expression;
bounds: ('from' expression)? ('to' expression)?;
destination: ('into' | 'assigning') operand;
transporting: 'transporting' ('no' 'fields' | name+?);
where: 'where' expression;

select
  : 'select' 'single'? 'distinct'? (columns selectClause* 'from' name | 'from' name 'fields' columns) selectClause*
  ;

columns: '*' | column (','? column)*?;
column: (invocation | atom) ('as' name)?;

selectClause
  : ('into' | 'appending') ('corresponding' 'fields' 'of')? 'table'? (operand | list)
  | 'up' 'to' operand 'rows'
  | 'for' 'all' 'entries' 'in' operand
  | where
  | 'order' 'by' ('primary' 'key' | name ('ascending' | 'descending')? (','? name ('ascending' | 'descending')?)*?)
  ;

call
  : 'call' 'function' TEXT parameters
  | 'call' 'method' name parameters
  ;

parameters: ('exporting' pair+)? ('importing' pair+)? ('exceptions' pair+)?;

// Expressions and conditions, from the loosest binding to the tightest

expression: conjunction ('or' conjunction)*;
conjunction: negation ('and' negation)*;
negation: 'not' negation | comparison;

comparison
  : concatenation
    ( ('=' | '<>' | '><' | '<' | '<=' | '=<' | '>' | '>=' | '=>' | 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge'
      | 'co' | 'cn' | 'ca' | 'na' | 'cs' | 'ns' | 'cp' | 'np') concatenation
    | 'is' 'not'? ('initial' | 'assigned')
    | 'not'? ('between' concatenation 'and' concatenation | 'like' concatenation | 'in' (list | operand))
    )?
  ;

concatenation: sum ('&&' sum)*;
sum: product (('+' | '-') product)*;
product: power (('*' | '/' | 'div' | 'mod') power)*;
power: signed ('**' power)?;
signed: ('-' | '+')* (operand | '(' expression ')');

operand: constructor | invocation | tableLine | template | atom;
atom: NUMBER | TEXT ('&' TEXT)* | STRING ('&' STRING)* | name;
list: '(' operand (',' operand)* ')';
pair: name '=' concatenation;

invocation: CALL_OPEN (pair+ | '*' | expression | parameters) ')';
tableLine: INDEX_OPEN (pair+ | expression) INDEX_CLOSE;

constructor
  : 'value' CALL_OPEN (('base' operand)? iteration? (pair | row)* | operand ('optional' | 'default' expression)) ')'
  | 'corresponding' CALL_OPEN ('base' '(' operand ')')? operand ('mapping' pair+)? ('except' name+)? ')'
  | 'conv' CALL_OPEN expression ')'
  | 'cond' CALL_OPEN ('when' expression 'then' expression)+ ('else' expression)? ')'
  | 'switch' CALL_OPEN expression ('when' operand ('or' operand)* 'then' expression)+ ('else' expression)? ')'
  ;

iteration
  : 'for' name 'in' operand ('where' '(' expression ')')?
  | 'for' pair ('then' expression)? ('until' | 'while') expression
  ;

row: '(' (pair+ | 'lines' 'of' operand | expression)? ')';

template: templatePiece ('&' templatePiece)*;
templatePiece: TEMPLATE | TEMPLATE_BEGIN embedded (TEMPLATE_MIDDLE embedded)* TEMPLATE_END;
embedded: concatenation pair*;

name
  : ~( NUMBER | TEXT | STRING | CALL_OPEN | INDEX_OPEN | INDEX_CLOSE | TEMPLATE | TEMPLATE_BEGIN | TEMPLATE_MIDDLE
     | TEMPLATE_END | STRAY | '(' | ')' | ',' | '=' | '+=' | '-=' | '*=' | '/=' | '&&=' | '<>' | '><' | '<' | '<=' | '=<'
     | '>' | '>=' | '=>' | '&' | '&&' | '+' | '-' | '*' | '/' | '**' | 'not' | 'and' | 'or'
     )
  ;

LINE_COMMENT: '*' {getCharPositionInLine() == 1}? ~[\r\n]*;
COMMENT: ('"' ~[\r\n]* | '##' [a-z0-9_]+ ('[' ~[\]\r\n]* ']')*) -> skip;
BLANK: [ \t\r\n\f]+ -> skip;
PERIOD: '.';
COLON: ':';

NUMBER: [+-]? [0-9]+;
TEXT: '\'' (~['\r\n] | '\'\'')* '\'' ('(' [a-z0-9] [a-z0-9] [a-z0-9] ')')?;
STRING: '`' (~[`\r\n] | '``')* '`';
TEMPLATE: '|' LITERAL '|';
TEMPLATE_BEGIN: '|' LITERAL '{';
TEMPLATE_MIDDLE: '}' LITERAL '{';
TEMPLATE_END: '}' LITERAL '|';

WORD: '@'? PATH ('[]' | ('+' (PATH | [0-9]+))? ('(' (PATH | [0-9]+ | '*') ')')?);
CALL_OPEN: (PATH | '#') '(';
INDEX_OPEN: PATH '[';
INDEX_CLOSE: ']' ('-' PART)*;
STRAY: .;

fragment LITERAL: (~[|{}\\\r\n] | '\\' ~[\r\n])*;
fragment PATH: (PART | '<' PART '>') (('-' | '->' | '=>' | '~') PART)*;
fragment PART: ('/' [a-z0-9_]+ '/')? [a-z0-9_%$]+;
