"""Import a shop's actions. Rasa has them in a package named `actions`, which is the name of one of Candor's too."""

import builtins
import importlib
import inspect
import pkgutil
import runpy
import sys
import zlib
from collections.abc import Iterator, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

OURS = Path(__file__).parent.parent.resolve()


def classes_in(source: str) -> Iterator[type]:
    for names in _namespaces(source):
        yield from filter(inspect.isclass, names.values())


def _namespaces(source: str) -> list[dict[str, Any]]:
    path = Path(source).resolve()
    if source.endswith(".py"):
        if path.parent.name != OURS.name:
            return [runpy.run_path(source)]
        return [vars(importlib.import_module(f"{_alias(path.parent)}.{path.stem}".removesuffix(".__init__")))]
    first, dot, rest = source.partition(".")
    if first == OURS.name and (shadowed := _shadowed()):
        source = _alias(shadowed) + dot + rest
    elif "/" in source:
        if not path.is_dir():
            raise ValueError("there is no such folder")
        source = _alias(path)
    elif source == OURS.name:
        raise ValueError("there is no package of that name but Candor's own. Give the folder's whole path")
    return [vars(module) for module in _with_submodules(importlib.import_module(source))]


def _shadowed() -> Path | None:
    folders = ((Path(folder) / OURS.name).resolve() for folder in (".", *sys.path))
    places = (place for folder in folders for place in (folder, folder.with_suffix(".py")))
    return next((place for place in places if place != OURS and place.exists()), None)


def _with_submodules(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for each in pkgutil.iter_modules(getattr(module, "__path__", []), f"{module.__name__}."):
        if not each.name.endswith(".__main__"):
            yield from _with_submodules(importlib.import_module(each.name))


def _alias(place: Path) -> str:
    """The name under which the package there can be imported."""
    package = _Aliased(place)
    if package.alias not in sys.modules:
        sys.meta_path.insert(0, package)
    return package.alias


class _Aliased(MetaPathFinder):
    """A package under a name of its own, in whose modules its real name still means itself."""

    def __init__(self, place: Path) -> None:
        self.place, self.alias = place, f"shop_actions_{zlib.crc32(bytes(place)):08x}"

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name == self.alias:
            spec = self._root()
        elif name.startswith(f"{self.alias}."):
            spec = PathFinder.find_spec(name, path)
        else:
            return None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self)
        return spec

    def import_(self, name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0) -> ModuleType:
        first, dot, rest = name.partition(".")
        if level == 0 and first == self.place.stem and not self._leaves_to_candor(rest.partition(".")[0]):
            name = self.alias + dot + rest
        return builtins.__import__(name, scope, local, names, level)

    def _root(self) -> ModuleSpec | None:
        if self.place.is_file():
            return spec_from_file_location(self.alias, self.place)
        if (start := self.place / "__init__.py").exists():
            return spec_from_file_location(self.alias, start)
        spec = ModuleSpec(self.alias, None, is_package=True)
        spec.submodule_search_locations = [str(self.place)]
        return spec

    def _leaves_to_candor(self, module: str) -> bool:
        """So `from actions.stores import StoreDown` works, unless the shop has a module of that name."""
        return self.place.stem == OURS.name and _has(OURS, module) and not _has(self.place, module)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, package: _Aliased) -> None:
        super().__init__(name, path)
        self._package = package

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._package.import_}
        super().exec_module(module)


def _has(folder: Path, module: str) -> bool:
    return bool(module) and ((folder / module).is_dir() or (folder / f"{module}.py").exists())
