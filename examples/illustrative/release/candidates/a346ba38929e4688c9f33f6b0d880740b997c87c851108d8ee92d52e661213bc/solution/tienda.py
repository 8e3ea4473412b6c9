def reponer(inventario, producto, unidades):
    inventario[producto] = inventario.get(producto, 0) + unidades


def vender(inventario, producto, unidades):
    if producto not in inventario:
        raise KeyError(producto)
    if unidades > inventario[producto]:
        raise ValueError("no hay unidades suficientes")
    inventario[producto] -= unidades
