def find_givers(offers, gardener, wishes):
    wanted = {wish.lower() for wish in wishes}
    givers = {}
    for name, packets in offers.items():
        if name == gardener:
            continue
        for variety in {packet.lower() for packet in packets}:
            if variety in wanted:
                givers.setdefault(variety, []).append(name)
    return givers
