"""Every limit on student code. docs/security.md states them."""

MEGABYTE = 2**20

# With the judge and the warm process, a full worker still fits in Gradescope's 768 MB.
MEMORY_BYTES = 400 * MEGABYTE
MEMORY_MESSAGE = f"ran out of memory (the limit is {MEMORY_BYTES // MEGABYTE} MB)"
SCRATCH_BYTES = 16 * MEGABYTE
SCRATCH_ENTRIES = 500
OPEN_FILES = 32
THREADS = 64
THREAD_STACK_BYTES = 8 * MEGABYTE

MESSAGE_BYTES = 48 * MEGABYTE
VALUE_DEPTH = 16
VALUE_ENTRIES = 200_000
# In all the NumPy arrays of one returned value.
ARRAY_ENTRIES = 4_000_000
# For each call, and for the whole top level.
PRINTED_BYTES = 4000
TEXT_CHARACTERS = 500
TRACEBACK_FRAMES = 8
LOAD_PROBLEMS = 200
HELPERS_SHOWN = 5

SECONDS_A_POINT = 0.0002
STATEMENT_SECONDS = 3.0
# One load, plus those that had to be stopped. Beyond it, experiments that only might matter are
# left out.
LOADING_SECONDS = 5.0
# Summed over loads that had to be stopped. Beyond either, the file counts as not loadable.
WASTED_SECONDS = 20.0
WASTED_LOADS = 50

# A wait this long, plus a multiple of the student's allowance, is the machine's fault.
BACKSTOP_SECONDS = 60.0
BACKSTOP_FACTOR = 20.0
