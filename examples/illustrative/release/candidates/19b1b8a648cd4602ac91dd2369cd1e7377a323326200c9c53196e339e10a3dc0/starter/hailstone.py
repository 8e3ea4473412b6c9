def steps(n):
    pass  # Write your code here.


def peak(n):
    pass  # Write your code here.
