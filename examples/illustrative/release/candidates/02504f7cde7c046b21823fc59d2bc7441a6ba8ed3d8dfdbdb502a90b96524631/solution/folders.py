def _files(folder, prefix=""):
    found = {}
    for name, item in folder.items():
        if isinstance(item, dict):
            found.update(_files(item, prefix + name + "/"))
        else:
            found[prefix + name] = item
    return found


def total_size(folder):
    return sum(_files(folder).values())


def largest_file(folder):
    files = _files(folder)
    return max(files, key=files.get, default=None)
