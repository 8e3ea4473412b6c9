def euros(cents):
    return f"{cents // 100:,}.{cents % 100:02}".rjust(12)


balance, rate, payment = map(int, input().split())
rows = []
cost = 0
for month in range(1, 37):
    interest, rest = divmod(balance * rate, 120000)
    if rest > 60000 or (rest == 60000 and interest % 2 == 1):
        interest += 1
    fee = 250 if month % 6 == 0 else 0
    cost += interest + fee
    balance += interest + fee
    paid = min(payment, balance)
    balance -= paid
    rows.append(f"{month:2}{euros(interest)}{euros(paid)}{euros(balance)}")
    if balance == 0:
        break

if balance > 0:
    print("TOO LONG")
else:
    print("\n".join(rows))
    print("Total cost:" + euros(cost))
