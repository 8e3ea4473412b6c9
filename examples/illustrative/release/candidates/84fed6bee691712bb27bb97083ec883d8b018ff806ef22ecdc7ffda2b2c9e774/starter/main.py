import sys

width = int(sys.stdin.readline())
# TODO: read the text and print it justified.
