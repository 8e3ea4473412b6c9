def water(node, litres):
    if litres < 0:
        raise ValueError("litres must not be negative")
    if isinstance(node, str):
        return {node: litres}
    share, extra = divmod(litres, len(node))
    fields = {}
    for index, branch in enumerate(node):
        amount = share + 1 if index < extra else share
        for name, received in water(branch, amount).items():
            fields[name] = fields.get(name, 0) + received
    return fields
