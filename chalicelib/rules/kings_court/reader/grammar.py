"""The patterns of a record: PGN's import format, and the looser forms that people type.

A pattern that runs over a whole line must not backtrack, so that reading takes linear time.
"""

import re


def _rule(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


_LETTER = r"[^\W\d_]"
_SQUARE = r"[a-h][1-8](?![0-9])"
_SIDE = r"black | white"
_TAG_NAME = rf"{_SIDE} | game | position | fen | event | site | round | date | result | winner | termination"
_LINK = r"https?://[!-~]+"
_SCORE = r"""
    (?<![\w/.:-]) (?: 1 [ ]?[-:][ ]? 0 | 0 [ ]?[-:][ ]? 1 | 0 [ ]?-[ ]? 0
                    | 1/2 [ ]?[-:][ ]? 1/2 | 0[.,]5 [ ]?[-:][ ]? 0[.,]5 ) (?![\w/-])
"""

SQUARE = _rule(_SQUARE)
SQUARE_LIKE = _rule(rf"{_LETTER} [0-9]")  # as in a mistyped move
SQUARES = _rule(rf"(?<![^\W_]) [0-9]*+ x*+ (?: {_SQUARE} x*+ )++ (?![^\W_])")  # as in a move, and not in C3PO
LONE_SQUARE = _rule(rf"x? {_SQUARE} [x×]?")
SCORE = _rule(_SCORE)
LINK = _rule(_LINK)
PLAIN_WORD = _rule(rf"\b {_LETTER}{{2,}}+ \b")

# ---- The text as it came, since a tag's value and a comment may hold anything

LINE_END = _rule(r"\r\n | [\r\v\f\x85\u2028\u2029]")
_VERBATIM = rf"""
      \[ \s*+ (?P<name> [a-z0-9_]++ ) \s*+ " (?P<value> (?: [^"\\\n] | \\. )*+ ) " \s*+ \]      # [Black "Ada"]
    | \[ [ ]? (?P<loose_name> {_TAG_NAME} ) \b (?P<loose_value> [^\[\]\n]*+ ) \]                # [Black Ada]
    | \{{ (?P<comment> [^}}]*+ ) (?P<closed> \}}? )                                             # {{too loose}}
    | (?<![^\n]) % (?P<escaped> .* )                                                            # PGN's escape
    | (?: \b (?: position | fen ) [\W_]{{1,6}}? )?
      (?P<position> (?<![\w/]) [bw0-9]++ (?: / [bw0-9]++ ){{5,}}+    # the ranks, or near enough to be refused
          (?: [^\S\n]++ [bw] \b (?: [^\S\n]++ [0-9]++ (?![\w.)]) )? )? )
    | (?: (?<!\S) ; (?![^\s;]*+;) | ;[ ] ) .*       # nothing in PGN's other kind of comment is a tag or a brace
"""
VERBATIM = _rule(_VERBATIM)
ESCAPE = _rule(r'\\ (["\\])')
# A tag or comment may run over several lines of the file, and so may a quoted cell under a spreadsheet's heading.
_UNNAMED = re.sub(r"\(\?P<\w+>", "(?:", _VERBATIM)
LINE = _rule(rf"(?: {_UNNAMED} | . )*+")
ROW = _rule(rf'(?: (?<![^\n\t,;]) " (?: [^"] | "" )*+ " (?![^\n\t,;]) | {_UNNAMED} | . )*+')

# ---- A line with no moves

LONGEST_HEADER_LINE = 2000
FIELD = _rule(rf"""                                     # each begins a value, and a line may have several
      (?<!\w) (?P<label> {_TAG_NAME} ) (?: [ ]player | [ ]name )? [*_"]{{0,2}} [ ]? [:=]         # Black: Ada
    | (?<!\w) (?<!\w[ ]) (?P<cell> {_TAG_NAME} ) (?: [ ]player | [ ]name )? [*_"]{{0,2}}
      (?: [ ]? [\t;|] | , (?![ ](?-i:[a-z])) | [ ]-+[ ] )                                       # Black,Ada
""")
PLAYER_WITH_SIDE = _rule(rf"""
      (?P<name> [^():]{{1,60}}? ) [ ]? (?: \( | [ ] (?: plays | played | as ) [ ] ) (?P<side> {_SIDE} ) \)?
    | (?P<first> {_SIDE} ) [ ]? \( (?P<second> [^()]{{1,60}} ) \)                   # Ada (Black), or Black (Ada)
""")
AGAINST = _rule(r"[ ] (?: vs?\.? | versus | against | and | - ) [ ] | [,;\t]")
_NAME = rf"(?-i: [A-ZÀ-Þ] ) {_LETTER}{{1,30}}+"
_FULL_NAME = rf"{_NAME} (?: [ ] {_NAME} ){{0,2}}+"
GAME_TITLE = _rule(r"(?: game | round | board ) [ ] \#? (?: [0-9]+ \b .* | \w+ ) | \w+ [ ] game")
PAIRING = _rule(rf"""
    .{{1,60}} [ ] (?: vs?\.? | versus ) [ ] .{{1,60}} | {_FULL_NAME} [ ] (?: - | against ) [ ] {_FULL_NAME} \b .*
    | (?! {_SIDE} \b ) {_FULL_NAME} (?: [ ] and [ ] | [ ]? [&/] [ ]? ) {_FULL_NAME}
""")
OF_PLAYERS = _rule(rf"""
    \b (?: {_SIDE} | vs? | versus | against | players ) \b
    | ^ [| ]*+ (?: \# | n[or]\.? | move ) (?: [ ]? [\t,;|] [ ]? {_FULL_NAME} ){{2}} [ \t,;|]*+ $      # No,Ada,Bo
""")

# ---- A spreadsheet

CELLS = {
    delimiter: re.compile(rf'(?:^|(?<=[{delimiter}]))(?: *+"(?:[^"]|"")*+")?(?:\{{[^{{}}]*+\}}|[^{delimiter}])*+')
    for delimiter in "\t;|,"
}
# The groups stand in the order in which a row's cells are read.
COLUMN = _rule(r"""
      (?P<tag>    position | fen | event | site | round | date )
    | (?P<number> \# | n[or]?\.? | (?: move[ _]? )? (?: no\.? | number | \# ) | turn | ply )
    | (?P<mover>  player | name | who | side | colou?r )
    | (?P<black>  black (?: '?s )? (?: [ _]move )? )
    | (?P<white>  white (?: '?s )? (?: [ _]move )? )
    | (?P<move>   moves? | from )
    | (?P<reply>  reply | to )
    | (?P<note>   notes? | comments? | remarks? | annotations? )
    | (?P<result> result | winner | termination )
    | (?P<other>  (?s: .* ) )
""")

# ---- A line of moves

SIGNS_OR_COMMENT = _rule(r"[\W\d_]*+ | ; (?: [ ] .* | [^;]* )")
BULLET = _rule(r"^ [\s>]*+ (?: [-*+] [ ] (?=\S) )?")
NUMBERED = _rule(r"\W*+ (?P<number> [0-9]{1,4} ) (?: \.(?![0-9]) | [)\t,;|] ) \W*+ \w")  # 1. pass
MOVER = _rule(rf"""                                     # Ada: c1xc3
    (?<!\w) (?!moves?\b) (?P<name> {_LETTER} [^:(){{}};\#/]{{0,60}}+ (?: \( \w++ \) )? ) : (?!//)
""")
DECORATION = " \t,.:;|\"'`*_>•→/\\-[]"
MOVE_TEXT = _rule(rf"""
      (?P<score>     {_SCORE} | (?<!\S) \* (?!\S) )
    | (?P<mark>      [!?]{{1,2}}+ (?![!?]) | \$ [0-9]{{1,3}} (?![0-9]) )
    | (?: \bmove [ ]? | \( (?= [0-9]+ \) ) )? (?P<number> [0-9]{{1,4}}+ ) (?: \.0 )?      # 12.  12)  (12)  Move 12:
      (?: [ ]* [.):] (?![0-9]) | (?= [\W_]{{0,9}} (?: {_SQUARE} | {_SIDE} ) ) )
    | ^ \W{{0,9}}? (?!{_SCORE}) (?P<row> [0-9]{{1,3}} ) (?: \.0 )? (?= [\s,;|] | $ )         # a row's own number
    | (?P<comment>   {_LINK} | (?<!\S) [:;] -? [()] | [0-9]++ (?: [.:/-] [0-9]++ )*+ (?!\w) )  # a smiley, a figure
    | (?: (?<!\S) \# | // ) (?P<rest> .* )
    | (?P<semicolon> ; )
    | (?P<bracketed> \( [^()]*+ \) | \[ [^\[\]]*+ \] )                                    # a remark, or moves
    | (?P<open>      \( )
    | (?P<close>     \) )
    | (?P<label>     moves? \b )
    | (?P<mover>     (?: {_SIDE} ) \b )
    | (?P<move>      [^\W_] (?: [-:>→]*+ (?!{_SCORE}) (?: [^\W_] | × ) )*+ | × )
    | (?P<signs>     [!?]++ | [^\w\s(),;|] [^\w\s(),;|$!?\[]*+ )                          # +- or ±
""")
RULE = _rule(r"([-=~]) \1 \1")  # a line drawn with signs
MARKS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}

# ---- A result in words

RESULT_TAGS = ("result", "winner", "termination")
LONGEST_VERDICT = 200
VERDICT = _rule(r"""
    (?: (?: and | then | so | here | the | game | it | is | was | ends | ended | in | agreed | result ) :? [ ] )*+
    (?: (?: a[ ] )? (?P<draw> draw | drawn | tie | tied )
      | (?: a[ ] )? (?: win | won | victory ) [ ] (?: for | by ) [ ] (?P<winner> black | white )
      | (?: (?P<who> .{1,60}? ) :? [ ] (?: has[ ] )? )??
        (?: (?P<wins>  wins | won | win )
          | (?P<loses> resigns | resigned | resign | gives[ ]up | gave[ ]up | loses | lost | ran[ ]out[ ]of[ ]time )
        )
    )
    (?: [ ]? [,.;:!(-] .*                         # and how, but not "wins a disc" or "draw offered"
      | [ ] (?: by | on | in | after | at | as | with | because | agreed | here | the[ ]game ) \b .*
    )?
""")
REASON = _rule(r"(?P<resignation> resign | g[ai]ves?[ ]up ) | (?P<timeout> (?:on|of)[ ]time ) | (?P<agreement> agree )")
OF_A_RESULT = _rule(rf"\b (?: wins? | won | winner | resign\w* | drawn? | loses | lost | result ) \b | {_SCORE}")
