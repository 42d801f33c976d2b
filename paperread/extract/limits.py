"""How much time and memory one paper may take."""

PAGES = 200  # read for the outline
SEARCH_PAGES = 1000  # shown, and read for the transcript
CHARACTERS_PER_PAGE = 100_000
OBJECTS_PER_PAGE = 100_000
OBJECTS_PER_PICTURE = 20_000  # are looked at, in one that is included or in one figure
TEXTS_PER_FIGURE = 3_000
RUNS_PER_PAGE = 4_000
RUNS = 200_000
CAPTION_LINES = 60
DISPLAY_LINES = 150
LINES_FROM_NUMBER = 12  # on each side, are searched for an equation's rows
RULES_PER_PAGE = 400  # are tried as the bars of fractions or of tables
ORDERED_LINES = 1_000  # a page with more keeps the order in which it is drawn
FORMULA_GLYPHS = 3_000  # in one formula, or in displays that follow each other without text
FORMULA_RULES = 300
FORMULA_DEPTH = 12  # of scripts, fractions, roots and matrices within each other
LOST_GLYPHS = 1_000  # on a page, that pdfium's text layer lacks
FONT_BYTES = 4 * 2**20  # a larger font is not asked for its glyphs
GLYPHS_PER_FONT = 8_000
FONTS_KEPT = 128
RUNS_AHEAD = 150  # are searched for the line of a hanging sign
PICTURES = 400
PICTURE_SIDE = 2_000  # pixels

STEP_SECONDS = 10.0  # for one page or one picture
READ_SECONDS = 30.0
TRANSCRIPT_SECONDS = 60.0  # after which no further part of a long PDF is begun
DRAW_SECONDS = 20.0
STAGE_SECONDS = 15.0  # for each of: expanding the source, layout, matching, sentences
RESTARTS = 3  # after pdfium crashes or hangs
WORKER_MEMORY = 1024 * 2**20
WORKER_CPU_SECONDS = 60

ARCHIVE_BYTES = 256 * 2**20  # unpacked, pictures included
ARCHIVE_MEMBERS = 10_000
SOURCE_BYTES = 4 * 2**20  # of TeX
SOURCE_TOKENS = 1_500_000  # read, after expansion
MACRO_TOKENS = 50_000  # produced by one use of a macro
DISPLAYS = 1_500
INLINE_FORMULAS = 3_000  # different ones
TABLE_CELLS = 3_000
TABLE_TOKENS = 30_000
REFERENCE_CHARACTERS = 1_500
