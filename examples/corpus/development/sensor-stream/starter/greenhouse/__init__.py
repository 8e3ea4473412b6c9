"""Tools for greenhouse sensors."""
