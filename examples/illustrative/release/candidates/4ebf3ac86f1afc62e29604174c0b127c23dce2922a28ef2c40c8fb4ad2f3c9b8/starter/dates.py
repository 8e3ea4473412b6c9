def is_valid_date(day, month, year):
    pass  # Write your code here.
