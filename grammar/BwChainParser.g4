// The shape of a script. Verbs, settings, options and modifiers are plain names, which the checker looks up.
//
// The parser runs in SLL mode and a few tokens settle every choice. It sees tokens after compiler/syntax/layout.cpp,
// which has removed the line ends that end nothing and made a semicolon of each comma between the arms of a match.
parser grammar BwChainParser;

options { tokenVocab = BwChainLexer; }

// A script is a sequence of entries.
entry: (declaration | statement)? separator? EOF;

separator: NEWLINE | ';';

// Declarations

declaration
  : IMPORT (text | path)
  | WAREHOUSE expression
  | PARAMETER name ':' scalarType ('=' expression)?
  | CONST name (':' scalarType)? '=' expression
  | FUNCTION name '(' (parameter (',' parameter)*)? ')' '->' scalarType block
  | CHARACTERISTIC name ':' scalarType members?
  | KEYFIGURE name ':' scalarType modifier*
  | (DATASOURCE | DATASTORE | CUBE | INFOSOURCE | VIRTUAL | OPENHUB) name members
  | SYSTEM name '{' systemPart? (separator systemPart?)* '}'
  | VIEW name '=' query
  | DTP name ':' route ('{' setting? (separator setting?)* '}')?
  | TRANSFORMATION route block
  | CHAIN name block
  | TEST text block
  ;

systemPart: (TABLE | EXTRACTOR) name members;
route: path '->' path;
parameter: name ':' type ('=' expression)?;

members: '{' (setting | field)? (separator (setting | field)?)* '}';
setting: name '=' expression;
field: KEY? name (':' scalarType)? modifier*;
modifier: path | text;

type: tableType | scalarType;
tableType: TABLE '{' field? (separator field?)* '}';
scalarType: name ('(' NUMBER (',' NUMBER)* ')')? ALPHA?;

// Statements

block: '{' statement? (separator statement?)* '}';

statement
  : LET name ('=' tableType | (':' type)? '=' expression)                        # variable
  | VAR name ('=' tableType | ':' type ('=' expression)? | '=' expression)       # variable
  | path '=' routine                                                             # fieldRoutine
  | path sign = ('=' | '+=' | '-=') expression                                   # assignment
  | (START | END | EXPERT) routine                                               # packageRoutine
  | branch (ELSE branch)* (ELSE block)?                                          # ifStatement
  | MATCH expression '{' arm? (separator arm?)* '}'                              # matchStatement
  | FOR name IN (query | expression ('..' expression)?) block                    # forStatement
  | WHILE expression block                                                       # whileStatement
  | (BREAK | CONTINUE | RETURN expression?)                                      # jump
  | query                                                                        # selectStatement
  | (SORT | DEDUPE) path BY sortKeys                                             # reordering
  | ASSUME STABLE path (',' path)*                                               # assumption
  | STEP name (AFTER links = expression)? (WHEN guard = expression)? block       # step
  | EXPECT ERROR text block                                                      # expectedError
  | verb target? (',' option)* (tableLiteral | block)?                           # command
  ;

routine: ROUTINE (block | ABAP arguments);
branch: IF expression block;
arm: (ELSE | expression (',' expression)*) '=>' (block | statement);

verb: NAME | EXPECT | GROUP;
target: subject = expression ('->' destination = expression)? (WHERE condition = expression)?;
option: name ':' expression;
tableLiteral: '{' (TABLE_ROW NEWLINE?)+ '}';

// Queries

query: select (UNION ALL select)* (ORDER BY sortKeys)? (LIMIT expression)?;

select
  : SELECT column (',' column)* (FROM source join*)? (WHERE condition = expression)?
    (GROUP BY groups += expression (',' groups += expression)*)? (HAVING groupCondition = expression)?
  ;

column: (path '.')? '*' | expression (AS name)?;
source: (call | path | subquery) (AS name)?;
join: LEFT? JOIN source ON expression;
sortKeys: sortKey (',' sortKey)*;
sortKey: expression (ASC | DESC)?;
subquery: '(' query ')';

// Expressions, from the loosest binding to the tightest

expression: conjunction (OR conjunction)*;
conjunction: comparison (AND comparison)*;
comparison: NOT* sum relation?;

relation
  : sign = ('==' | '!=' | '<' | '<=' | '>' | '>=') sum
  | NOT? (sign = LIKE sum | sign = IN list | sign = BETWEEN sum AND sum)
  ;

sum: product (('+' | '-') product)*;
product: operand (('*' | '/' | DIV | MOD) operand)*;
operand: '-'* primary suffix*;
suffix: '.' name | '[' expression (',' expression)* (AT expression)? ']' | '[' AT expression ']';

primary: literal | text | call | name | list | subquery | '(' expression ')' | conditional;
literal: NUMBER | TRUE | FALSE;
text: TEXT | RAW_TEXT;
call: name arguments;
arguments: '(' (argument (',' argument)* ','?)? ')';
argument: option | expression | '*';
list: '[' (expression (',' expression)* ','?)? ']';
conditional: IF expression THEN expression ELSE expression;

path: name ('.' name)*;

name
  : NAME | QUOTED_NAME
  | ABAP | AFTER | ALL | ALPHA | AS | ASC | ASSUME | BY | CHAIN | CHARACTERISTIC | CONST | CUBE | DATASOURCE
  | DATASTORE | DEDUPE | DESC | DIV | DTP | END | ERROR | EXPECT | EXPERT | EXTRACTOR | FROM | FUNCTION | GROUP
  | HAVING | IMPORT | INFOSOURCE | JOIN | KEY | KEYFIGURE | LEFT | LIMIT | MOD | ON | OPENHUB | ORDER | PARAMETER
  | ROUTINE | SORT | STABLE | START | STEP | SYSTEM | TABLE | TEST | TRANSFORMATION | UNION | VIEW | VIRTUAL
  | WAREHOUSE | WHEN | WHERE
  ;
