// One grammar for Snowflake's pipes, StreamSQL's streams and wildcard rules, and PostgreSQL's operators.
//
// It is written for a process that parses one script and exits. The rules that every expression passes
// through are LL(1), so ANTLR compiles them to switches with no prediction to warm up; and no rule is
// left-recursive, so a long chain of operators is a list rather than a deep tree.
//
// Rules named refused… take SQL that Penstock does not run, so that it can be refused by name.
// Whole statements of that kind are known by their first words: see parser/tree/foreign_statements.cpp.
parser grammar SqlParser;

options { tokenVocab = SqlLexer; }

// parser/tokens/context.cpp gives tokens these types where their neighbours call for it.
tokens { ARGUMENT_NAME, LAMBDA_PARAMETER, STAR_ILIKE, POSITION_IN, INTERVAL_UNIT }

// Entry points. A script is split at its semicolons first, and each becomes an EOF.

wholeStatement  : statement EOF;
wholeExpression : expression EOF;
wholeQuery      : query EOF;

// Statements.

statement
  : queryChain | create | alterTable | alterPipe | insert | update | deleteRows | truncate | drop
  | describe | show | use | setSession
  ;

create
  : CREATE (OR (REPLACE | ALTER))? modifier*
    (createTable | createPipe | createFunction | createDatabase | createSchema | createStream)
  ;
modifier    : TRANSIENT | TEMPORARY | TEMP | VOLATILE | LOCAL | GLOBAL | SECURE | PUBLIC | ICEBERG | INTERACTIVE;
createdName : (IF NOT EXISTS)? qualifiedName;
alteredName : (IF EXISTS)? qualifiedName;
objectKind  : TABLE | PIPE | FUNCTION | STREAM | SCHEMA | DATABASE;

option      : qualifiedName '=' optionValue;
optionValue : scalar | '(' (option | scalar | ',')* ')';
scalar      : '-'? NUMBER | STRING | TRUE | FALSE | NULL_ | qualifiedName;
property    : option | CLUSTER BY LINEAR? skipped | COPY GRANTS | WITH MANAGED ACCESS | WITH? rowPolicy | remark | ',';
rowPolicy   : ROW ACCESS POLICY qualifiedName (ON skipped)?;
remark      : COMMENT STRING | WITH? TAG skipped;
setOptions  : SET TAG? option (','? option)* | UNSET TAG? qualifiedName (',' qualifiedName)*;

createTable
  : TABLE createdName property* ('(' tableElement (',' tableElement)* ')' property* (AS query)?
                                | AS query | (LIKE | CLONE) qualifiedName property*)
  ;
tableElement     : tableConstraint | columnDefinition;
tableConstraint
  : (CONSTRAINT identifier)? (PRIMARY KEY names | UNIQUE names | FOREIGN KEY names references | CHECK skipped)
    (enforcement | remark)*
  ;
columnDefinition : identifier typeName columnProperty*;
columnProperty
  : NOT? NULL_ | DEFAULT arithmetic | (CONSTRAINT identifier)? (PRIMARY KEY | UNIQUE | (FOREIGN KEY)? references)
  | enforcement | remark | WITH? MASKING POLICY qualifiedName (USING names)? | numbering | refusedProperty
  ;
numbering       : (AUTOINCREMENT | IDENTITY) (skipped | START '-'? NUMBER INCREMENT '-'? NUMBER)? (ORDER | NOORDER)?;
refusedProperty : COLLATE STRING | (CHECK | AS) skipped;
references  : REFERENCES qualifiedName names? (ON (DELETE | UPDATE) (CASCADE | RESTRICT | SET NULL_ | NO ACTION))*;
enforcement
  : RELY | NORELY | NOT? (ENFORCED | DEFERRABLE) | INITIALLY (DEFERRED | IMMEDIATE)
  | ENABLE | DISABLE | VALIDATE | NOVALIDATE
  ;

alterTable
  : ALTER TABLE alteredName
    ( refusedAlteration
    | idleAlteration
    | ADD (tableConstraint | COLUMN? (addedColumns | '(' addedColumns ')'))
    | DROP (constraintName | COLUMN? identifier (',' identifier)*)
    | (ALTER | MODIFY) constraintName enforcement+
    | RENAME TO qualifiedName
    | setOptions
    | refusedColumnChange
    )
  ;
addedColumns   : columnDefinition (',' COLUMN? columnDefinition)*;
constraintName : CONSTRAINT identifier | PRIMARY KEY names?;
// These mean nothing locally.
idleAlteration
  : CLUSTER BY LINEAR? skipped | DROP CLUSTERING KEY | (ADD | DROP) rowPolicy
  | (ALTER | MODIFY) COLUMN? identifier (COMMENT STRING | (SET | UNSET) (TAG | MASKING) anything)
  ;
refusedAlteration   : (ADD COLUMN? IF NOT EXISTS | DROP COLUMN? IF EXISTS | SWAP WITH) anything;
refusedColumnChange : (ALTER | MODIFY | RENAME) COLUMN anything;

createPipe : PIPE createdName option* AS (copy | '(' copy ')');
copy       : COPY INTO qualifiedName names? FROM source alias? (option ','?)*;
alterPipe  : ALTER PIPE alteredName (setOptions | REFRESH option* | redefinition=(AS | COPY) anything);

createFunction
  : FUNCTION createdName '(' (parameter (',' parameter)*)? ')' (COPY GRANTS)?
    RETURNS (TABLE skipped | typeName) functionProperty* (AS STRING functionProperty*)?
  ;
parameter : field (DEFAULT expression)?;
functionProperty
  : LANGUAGE identifier | NOT? NULL_ | (CALLED | RETURNS NULL_) ON NULL_ INPUT | STRICT
  | IMMUTABLE | STABLE | VOLATILE | MEMOIZABLE | option
  ;

createDatabase : DATABASE createdName property*;
createSchema   : SCHEMA createdName (typeName (EXTENDS qualifiedName (',' qualifiedName)*)? | property*);
createStream
  : (INPUT | OUTPUT)? STREAM createdName
    (typeName? (WITH PARAMETERS skipped | WITH OUTPUT PREDICATE expression)* (AS query)? | ON anything)
  ;

insert     : INSERT OVERWRITE? INTO qualifiedName names? query;
update     : UPDATE qualifiedName alias? SET assignment (',' assignment)* (WHERE expression)?;
assignment : qualifiedName '=' expression;
deleteRows : DELETE FROM qualifiedName alias? (WHERE expression)?;
truncate   : TRUNCATE TABLE? (IF EXISTS)? (ERROR_TABLE '(' qualifiedName ')' | qualifiedName);
drop       : DROP objectKind alteredName signature? (CASCADE | RESTRICT)?;
signature  : '(' (typeName (',' typeName)*)? ')';
describe   : (DESCRIBE | DESC) objectKind? qualifiedName signature?;
show
  : SHOW (TERSE | USER)? kind=(TABLES | PIPES | FUNCTIONS | STREAMS | SCHEMAS | DATABASES) (LIKE STRING)?
    (IN (ACCOUNT | (DATABASE | SCHEMA) qualifiedName? | qualifiedName))?
  ;
use        : USE (DATABASE | SCHEMA)? qualifiedName;
setSession : ALTER SESSION setOptions | SET (TIME ZONE | identifier ('=' | TO)) scalar;

// Queries.

queryChain : query ('=>' query)* ('=>' CREATE PUBLIC? createStream)?;
query      : refusedWith? queryTerm clause*;
queryTerm  : select | values | '(' query ')';
select
  : SELECT (DISTINCT (ON skipped)? | ALL)? (TOP NUMBER)? items+=selectItem (',' items+=selectItem)*
    (','? FROM tableReference join*)? (WHERE expression)?
  ;
selectItem : expression ((AS targets+=target)+ | bareName)?;
values     : VALUES rows+=row (',' rows+=row)*;
row        : '(' items+=expression (',' items+=expression)* ')';

clause : limit | INTO qualifiedName | refusedClause;
limit  : LIMIT (NUMBER | NULL_ | ALL) | FETCH (FIRST | NEXT)? NUMBER (ROW | ROWS)? ONLY?;

refusedWith : WITH RECURSIVE? identifier names? AS skipped (',' identifier names? AS skipped)*;
refusedClause
  : GROUP BY (ALL | GROUPING SETS skipped | expression (',' expression)*)
  | ORDER BY (ALL | sortKey (',' sortKey)*)
  | (HAVING | QUALIFY) expression
  | WINDOW identifier AS skipped (',' identifier AS skipped)*
  | OFFSET NUMBER (ROW | ROWS)?
  | (UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? queryTerm
  | ERROR INTO qualifiedName
  ;
sortKey : expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

join
  : ',' tableReference
  | joinKind tableReference (ON expression | USING names)?
  | lateralView
  | FOREACH expression AS identifier
  ;
joinKind    : (NATURAL | ASOF)? (INNER | CROSS | (LEFT | RIGHT | FULL) OUTER?)? JOIN;
lateralView : LATERAL VIEW OUTER? functionCall bareName? (AS identifier (',' identifier)*)?;

tableReference : LATERAL? source (WITH ORDINALITY)? refusedSuffix* (alias names? refusedSuffix*)?;
source
  : values | TABLE '(' functionCall ')' | functionCall | qualifiedName | STRING | STAGE skipped? | '(' query ')'
  ;
functionCall : qualifiedName arguments;
alias        : AS identifier | bareName;
refusedSuffix
  : '[' ~']'* ']'
  | (AT | PIVOT | UNPIVOT | MATCH_RECOGNIZE | MATCH_CONDITION | (SAMPLE | TABLESAMPLE) identifier?) skipped
  ;

// Expressions, from the loosest binding to the tightest. Within `expression` AND binds tighter than OR.
// Within `arithmetic` the levels are * / %, then + -, then || and the JSON arrows.

named      : expression (AS targets+=target)*;
expression : operands+=predicate (operators+=(AND | OR) operands+=predicate)*;
predicate  : negations+=NOT* value=arithmetic tests+=test*;
test
  : comparison=('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=') arithmetic
  | IS NOT? (NULL_ | TRUE | FALSE | DISTINCT FROM arithmetic)
  | NOT? ( BETWEEN arithmetic AND arithmetic
         | IN '(' (named (',' named)* | refusedSubquery) ')'
         | (LIKE | ILIKE) arithmetic (ESCAPE arithmetic)?
         | (RLIKE | REGEXP) arithmetic
         )
  | (COLLATE | AT TIME ZONE) arithmetic
  ;
arithmetic
  : operands+=operand (operators+=('*' | '/' | '%' | '+' | '-' | '||' | '->' | '->>' | '#>' | '#>>') operands+=operand)*
  ;
operand : signs+=('-' | '+')* (name=reference | value=primary members+=member*) steps+=step*;
step    : (':' identifier | '[' expression ']' | '::' typeName) members+=member*;
member  : '.' (identifier | '*');

// A column, a qualified wildcard, a function call, or a typed literal such as DATE '2024-01-01'.
reference : parts+=identifier ('.' (parts+=identifier | stars+=star))* (call members+=member* | STRING)?;

primary
  : literal=(NUMBER | STRING | BINARY | TRUE | FALSE | NULL_)
  | star | parenthesized | cast | caseExpression | array | object | interval
  | (LIKE | ILIKE) call
  ;
parenthesized  : '(' (named (',' named)* | refusedSubquery) ')';
cast           : (CAST | TRY_CAST) '(' expression AS typeName ')';
caseExpression : CASE expression? (WHEN expression THEN expression)+ (ELSE expression)? END;
array          : ARRAY? '[' (named (',' named)*)? ']';
object         : '{' (STRING ':' expression (',' STRING ':' expression)* | (identifier '.')* star)? '}';
interval       : INTERVAL (STRING | NUMBER) INTERVAL_UNIT?;

call : arguments refusedCallSuffix*;
// FROM, IN and FOR are for the standard's forms of EXTRACT, POSITION, SUBSTRING and TRIM.
arguments
  : '(' ( refusedSubquery
        | DISTINCT? side=(LEADING | TRAILING | BOTH)? (items+=argument (',' items+=argument)*)?
          (separator=(FROM | POSITION_IN) expression (FOR expression)?)?
        ) ')'
  ;
argument          : name=ARGUMENT_NAME '=>' expression | name=LAMBDA_PARAMETER typeName? '->' expression | value=named;
refusedCallSuffix : OVER (identifier | skipped) | (FILTER | WITHIN GROUP) skipped | (IGNORE | RESPECT) NULLS;
refusedSubquery   : (SELECT | WITH) anything;

// Where an operand is due, * is a wildcard; after an operand it multiplies; after AS it is part of the target.
star
  : '*' (STAR_ILIKE STRING | EXCLUDE (identifier | names))?
    (REPLACE '(' replacement (',' replacement)* ')')?
    (RENAME (renaming | '(' renaming (',' renaming)* ')'))?
  ;
replacement : expression AS identifier;
renaming    : identifier AS? identifier;
target      : (identifier | '*' piece?) ('*' piece?)*;
piece       : bareName | NUMBER;

// Types.

typeName
  : ( (TUPLE | OBJECT) fields
    | identifier (PRECISION | VARYING)? ('(' (NUMBER (',' NUMBER)* | typeName (',' typeName)*) ')')? timeZone?
    | fields
    ) ('[' ']')*
  ;
timeZone : (WITH LOCAL? | WITHOUT) TIME ZONE;
fields   : '(' field (',' field)* ')';
field    : identifier typeName;

// Text whose meaning does not matter.

skipped  : '(' anything ')';
anything : (~('(' | ')') | skipped)*;

// Names. A keyword that the last two rules do not list is reserved, unless context.cpp says otherwise.

qualifiedName : identifier ('.' identifier)*;
names         : '(' identifier (',' identifier)* ')';

// The keywords here can follow an expression or a table, so as an alias they need AS.
identifier
  : bareName
  | ASOF | AT | COLLATE | CROSS | END | ERROR | ESCAPE | EXCEPT | EXCLUDE | FETCH | FILTER | FOR | FOREACH
  | FULL | GROUP | HAVING | IGNORE | INNER | INTERSECT | LEFT | LIMIT | MATCH_CONDITION | MATCH_RECOGNIZE
  | MINUS | NATURAL | OFFSET | ORDER | OUTER | OVER | PIVOT | QUALIFY | REGEXP | RENAME | REPLACE
  | RESPECT | RIGHT | RLIKE | SAMPLE | SET | TABLESAMPLE | UNPIVOT | USING | VALUES | WINDOW | WITHIN
  ;

bareName
  : WORD | QUOTED_NAME
  | ACCESS | ACCOUNT | ACTION | ADD | ALTER | ASC | AUTOINCREMENT | BY | CALLED | CASCADE | CHECK | CLONE
  | CLUSTER | CLUSTERING | COLUMN | COMMENT | CONSTRAINT | COPY | DATABASE | DATABASES | DEFAULT
  | DEFERRABLE | DEFERRED | DELETE | DESC | DESCRIBE | DISABLE | DROP | ENABLE | ENFORCED | ERROR_TABLE
  | EXISTS | EXTENDS | FIRST | FOREIGN | FUNCTION | FUNCTIONS | GLOBAL | GRANTS | GROUPING | ICEBERG
  | IDENTITY | IF | IMMEDIATE | IMMUTABLE | INCREMENT | INITIALLY | INPUT | INSERT | INTERACTIVE | KEY
  | LANGUAGE | LAST | LINEAR | LOCAL | MANAGED | MASKING | MEMOIZABLE | MODIFY | NEXT | NO | NOORDER
  | NORELY | NOVALIDATE | NULLS | OBJECT | ONLY | ORDINALITY | OUTPUT | OVERWRITE | PARAMETERS | PIPE
  | PIPES | POLICY | PREDICATE | PRIMARY | PUBLIC | RECURSIVE | REFERENCES | REFRESH | RELY | RESTRICT
  | RETURNS | ROW | ROWS | SCHEMA | SCHEMAS | SECURE | SESSION | SETS | SHOW | STABLE | START | STREAM
  | STREAMS | STRICT | SWAP | TABLES | TAG | TEMP | TEMPORARY | TERSE | TIME | TO | TRANSIENT | TRUNCATE
  | TUPLE | UNIQUE | UNSET | UPDATE | USE | USER | VALIDATE | VOLATILE | WITHOUT | ZONE
  ;
