"""The facts of typesetting that several stages share.

A name ends in its unit, here and in each stage's own thresholds: PT is points, EM is multiples
of the font's size, and RATIO is a share of whatever its comment names. Other numbers are counts.
"""

# Sizes of type
SAME_SIZE_PT = 0.45  # two sizes that differ by less are one
OTHER_SIZE_PT = 0.7  # a difference that a reader sees
SCRIPT_RATIO = 0.87  # of its line's size: anything smaller may be a subscript or a mark
SMALL_PRINT_RATIO = 0.75  # of the body's size: anything smaller is no running text
LARGE_PRINT_RATIO = 1.25  # nor is anything larger
UNSIZED_PT = 2.0  # the most that a bitmap font claims, whatever its real size

# Across the page
FLUSH_PT = 1.5  # two edges that were set at one place
MARGIN_PT = 3.5  # the end of a line at its column's edge, which punctuation may overhang
CENTRED_PT = 4.0  # off the middle
ROUGHLY_CENTRED_PT = 12.0  # as a heading is, whose number may hang to its left
KERN_EM = 0.1  # a gap or a rise that means nothing
WIDE_SPACE_EM = 0.45  # more than a space between words
QUAD_EM = 0.75  # the space after a label or a run-in heading
CELL_GAP_EM = 1.6  # more than justifying a line makes of a space
INDENT_EM = 2.6  # the deepest for a paragraph or an item

# Down the page
ASCENT_EM = 0.76
DESCENT_EM = 0.24
AXIS_EM = 0.26  # from the baseline up to the bar of a fraction
SAME_LINE_EM = 0.66  # the most that a part of a line stands off its baseline
NEXT_LINE_EM = 1.45  # the longest step between two lines of a single-spaced paragraph
TALL_MATHS_EM = 0.6  # what tall maths adds to that step

# Drawings
RULE_THICKNESS_PT = 2.2  # the thickest
RULE_LENGTH_PT = 2.5  # the shortest
FRACTION_BAR_PT = 50.0  # a longer rule belongs to a table or a frame

# Words of three or more letters
PHRASE_WORDS = 3  # a line with more of them reads as text
