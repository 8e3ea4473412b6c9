import sys

# Read the log from sys.stdin and print the report.
