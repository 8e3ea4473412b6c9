principal, rate, payment = map(int, input().split())

# TODO: print the repayment table.
