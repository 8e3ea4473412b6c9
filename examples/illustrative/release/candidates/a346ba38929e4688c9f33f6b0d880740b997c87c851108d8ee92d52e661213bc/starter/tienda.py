def reponer(inventario, producto, unidades):
    pass  # Escribe aquí tu código.


def vender(inventario, producto, unidades):
    pass  # Escribe aquí tu código.
