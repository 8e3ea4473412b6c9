def firing_minutes(segments):
    temperature = 20
    total = 0
    for target, rate, hold in segments:
        if rate <= 0:
            raise ValueError("rate must be positive")
        if target > 1300:
            raise ValueError("target is too hot")
        change = abs(target - temperature)
        total += (change * 60 + rate - 1) // rate + hold
        temperature = target
    return total
