// The words and signs of a script. The lexer reads the bytes of valid UTF-8, so its positions are byte offsets.
lexer grammar BwChainLexer;

options { caseInsensitive = true; }

// Reserved words. compiler/syntax/token.h knows this group, and the next, by its first and last member.
AND: 'and';
OR: 'or';
NOT: 'not';
IN: 'in';
BETWEEN: 'between';
LIKE: 'like';
AT: 'at';
IF: 'if';
THEN: 'then';
ELSE: 'else';
TRUE: 'true';
FALSE: 'false';
SELECT: 'select';
LET: 'let';
VAR: 'var';
FOR: 'for';
WHILE: 'while';
MATCH: 'match';
BREAK: 'break';
CONTINUE: 'continue';
RETURN: 'return';

// Words that mean something in one place and are names everywhere else.
ABAP: 'abap';
AFTER: 'after';
ALL: 'all';
ALPHA: 'alpha';
AS: 'as';
ASC: 'asc';
ASSUME: 'assume';
BY: 'by';
CHAIN: 'chain';
CHARACTERISTIC: 'characteristic';
CONST: 'const';
CUBE: 'cube';
DATASOURCE: 'datasource';
DATASTORE: 'datastore';
DEDUPE: 'dedupe';
DESC: 'desc';
DIV: 'div';
DTP: 'dtp';
END: 'end';
ERROR: 'error';
EXPECT: 'expect';
EXPERT: 'expert';
EXTRACTOR: 'extractor';
FROM: 'from';
FUNCTION: 'function';
GROUP: 'group';
HAVING: 'having';
IMPORT: 'import';
INFOSOURCE: 'infosource';
JOIN: 'join';
KEY: 'key';
KEYFIGURE: 'keyfigure';
LEFT: 'left';
LIMIT: 'limit';
MOD: 'mod';
ON: 'on';
OPENHUB: 'openhub';
ORDER: 'order';
PARAMETER: 'parameter';
ROUTINE: 'routine';
SORT: 'sort';
STABLE: 'stable';
START: 'start';
STEP: 'step';
SYSTEM: 'system';
TABLE: 'table';
TEST: 'test';
TRANSFORMATION: 'transformation';
UNION: 'union';
VIEW: 'view';
VIRTUAL: 'virtual';
WAREHOUSE: 'warehouse';
WHEN: 'when';
WHERE: 'where';

OPEN_PAREN: '(';
CLOSE_PAREN: ')';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
OPEN_BRACE: '{';
CLOSE_BRACE: '}';
COMMA: ',';
COLON: ':';
SEMICOLON: ';';
DOT: '.';

// A line goes on after any sign of this group, which token.h also knows by its ends.
ASSIGN: '=';
PLUS_ASSIGN: '+=';
MINUS_ASSIGN: '-=';
ARROW: '->';
FAT_ARROW: '=>';
RANGE: '..';
EQUAL: '==';
NOT_EQUAL: '!=';
LESS: '<';
LESS_EQUAL: '<=';
GREATER: '>';
GREATER_EQUAL: '>=';
PLUS: '+';
MINUS: '-';
STAR: '*';
SLASH: '/';

// A name may start with a digit, so only digits alone make a number.
NUMBER: [0-9]+ ('.' [0-9]+)?;
NAME: ([a-z0-9_] | BEYOND_ASCII)+;
QUOTED_NAME: '`' ~[`\n]+ '`';
TEXT: '"' TEXT_PART* '"';
RAW_TEXT: '\'' ~['\n]* '\'';
TABLE_ROW: '|' ~'\n'* '|';

NEWLINE: '\n';
BLANKS: [ \t\r]+ -> skip;
COMMENT: '#' ~'\n'* -> skip;

// No parser rule takes these two; they let a mistake be named exactly.
UNCLOSED_QUOTE: '"' TEXT_PART* | '\'' ~['\n]* | '`' ~[`\n]*;
STRAY: '<>' | '&&' | '//' | ':=' | '``' | .;

fragment TEXT_PART: ~["\\\n] | '\\' ~'\n';

// Whether these bytes spell letters is checked afterwards, which spares every run the loading of Unicode's tables.
fragment BEYOND_ASCII: ~[\u0000-\u007E];
