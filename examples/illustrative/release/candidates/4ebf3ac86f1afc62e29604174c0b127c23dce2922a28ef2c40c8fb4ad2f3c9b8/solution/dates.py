def is_valid_date(day, month, year):
    if year < 1 or month < 1 or month > 12 or day < 1:
        return False
    if month == 2:
        if year % 400 == 0 or (year % 4 == 0 and year % 100 != 0):
            return day <= 29
        else:
            return day <= 28
    elif month == 4 or month == 6 or month == 9 or month == 11:
        return day <= 30
    else:
        return day <= 31
