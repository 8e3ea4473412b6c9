import pytest
from tienda import reponer, vender


def test_reponer():
    inventario = {"pan": 3}
    reponer(inventario, "pan", 4)
    reponer(inventario, "leche", 2)
    assert inventario == {"pan": 7, "leche": 2}


def test_vender_hasta_agotar():
    inventario = {"pan": 3, "sal": 1}
    vender(inventario, "pan", 2)
    assert inventario == {"pan": 1, "sal": 1}
    vender(inventario, "pan", 1)
    assert inventario == {"pan": 0, "sal": 1}


@pytest.mark.parametrize("producto, unidades, error", [
    ("leche", 1, KeyError), ("pan", 4, ValueError), ("sal", 1, ValueError),
])
def test_venta_imposible(producto, unidades, error):
    inventario = {"pan": 3, "sal": 0}
    with pytest.raises(error):
        vender(inventario, producto, unidades)
    assert inventario == {"pan": 3, "sal": 0}
